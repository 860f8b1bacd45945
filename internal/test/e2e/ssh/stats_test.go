package ssh

import (
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/hook"
	"github.com/hovershell/hovershell/internal/test/host"
)

func TestTheHostNamesTheServerAndAsksWhoCame(t *testing.T) {
	t.Parallel()
	const name = "Zoë's <Den> $1"
	channel := hook.Start(t)
	h, admin := startWithAdmin(t, "--name", name, "--webhook", channel.Address, "--webhook-events", "summary")
	person(t, h, "ada").Open(t).WaitFor(name, "What is your name?")
	page := fetch(t, h.URL("/"))
	if escaped := "Zoë&#39;s &lt;Den&gt; $1"; !strings.Contains(page, "<title>"+escaped+"</title>") || !strings.Contains(page, escaped+"</em></h1>") {
		t.Errorf("the page is %.2000s", page)
	}

	host.Eventually(t, "the visit to be counted", func() bool { return h.Count(`SELECT count(*) FROM visits_by_day`) > 0 })
	expect(t, admin.Run(t, "sql", "SELECT client, new_visits FROM visits_by_day WHERE visits > 0 AND client <> 'a  b' -- so far", "--csv"), 0, "client,new_visits\r\nssh,1\r\n")
	expect(t, admin.Run(t, "sql SELECT * FROM devices"), 1, "Only the views can be read")

	// There is a visit on each of the days around the last week, whenever the test runs.
	h.Stop()
	_, err := h.DB().Exec(`INSERT OR IGNORE INTO visit_sums
		WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 15) SELECT date('now', -i || ' days'), 0, 'web', 1, 0, 0, 0, 1, 0, 0, 0 FROM n`)
	check(t, err)
	h.Restart()
	if post := channel.Next("summary"); !strings.Contains(post.Text, "Visits: ") {
		t.Errorf("the summary is %+v", post)
	}
}
