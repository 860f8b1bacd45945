package request_test

import (
	"strings"
	"testing"
	"testing/synctest"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestAQueryRunsToTheEndOfTheLineAndItsTextStaysText(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := site.Open(t, arcade.Config{})
		s.Player("ada")
		run := func(line string) string {
			call, err := request.Parse(t.Context(), s.Arcade, accounts.Caller{Arrival: site.ByKey("boss")}, "boss", line)
			site.Must(t, err)
			output, err := call.Run()
			if err != nil {
				return err.Error()
			}
			return output
		}
		cases := map[string]string{
			`sql select name, null AS "no  one" from accounts`:           "name  no  one\nada   NULL\n",
			"SQL\nselect 'it''s  --csv ' a -- why --csv not\n, 2 b;":     "a            b\nit's  --csv  2\n",
			`sql "select 1 --help"`:                                      "1 --help\n1\n",
			`sql select char(27) || '[2Jx' || char(10, 155) AS "a	b"`:    "a b\nx\n",
			`sql select 1 where 0`:                                       "No rows.\n",
			`sql select 1 where 0 --json`:                                "[]\n",
			`sql --json select 1 z, 'x' a`:                               "[\n  {\n    \"z\": 1,\n    \"a\": \"x\"\n  }\n]\n",
			`sql select '=1+1' "@a", -2 b, 'x,"y"' c -- a comment --csv`: "\ufeff'@a,b,c\r\n'=1+1,-2,\"x,\"\"y\"\"\"\r\n",
			`sql select null a --csv`:                                    "\ufeffa\r\n\"\"\r\n",
			`sql select nope`:                                            "no such column: nope",
		}
		for line, want := range cases {
			site.Want(t, line, run(line), want)
		}
		site.Must(t, s.Store.Flush(t.Context()))
		site.Want(t, "lines in the log", s.Count(`SELECT count(*) FROM admin_actions WHERE action = 'sql'`), len(cases))

		site.Want(t, "both switches", run(`sql --json select 1 --csv`), "Choose one of --csv and --json.")
		if views := run("sql"); !strings.Contains(views, "visits_by_day") || !strings.Contains(views, "killer, killer_bot") {
			t.Errorf("the views are listed as %s", views)
		}
		long := `sql with recursive n(i) as (select 1 union all select i + 1 from n limit 1000) select iif(i = 1, hex(zeroblob(50000)), ''), i from n`
		if size := len(run(long)); size > 300_000 {
			t.Errorf("one wide cell made a table of %d bytes", size)
		}

		boss := s.Player("boss")
		site.Must(t, s.Say(boss, "/sql select count(*) || ' --' AS n from accounts"))
		site.Want(t, "the answer in the chat", site.Heard(boss, "2 --"), true)

		actions, err := s.Boss().Log(t.Context(), false)
		site.Must(t, err)
		site.Want(t, "queries among the admins' actions", len(actions), 0)
	})
}
