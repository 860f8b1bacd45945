package store

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/sim"
)

func databasePage(t *testing.T) string {
	page, err := os.ReadFile("../docs/database.md")
	check(t, err)
	return string(page)
}

func TestTheShellRunsTheDocumentedQueriesOnTheLiveFile(t *testing.T) {
	t.Parallel()
	shell := need.Program(t, "sqlite3")
	f := newFixture(t)
	ada, bob := f.person("ada"), f.person("bob")
	shot, played := kill(1, 1, ada, bob), match(1, ada, bob)
	shot.Weapon, shot.Bounced, played.Standings[0].Figures = "shell", true, []sim.Figure{{Name: "accuracy", Value: "42%"}}
	f.RecordKill(shot)
	f.RecordResult(played, nil)
	for _, player := range []Party{ada, bob, ada, guest} {
		f.CountVisit(VisitCount{Began: played.Started.Add(-time.Hour), Client: "ssh", Arrived: true, Player: player.ID, Met: player == bob})
	}
	f.RecordResult(match(2, builtIn, builtIn), nil)
	f.impose(Sanction{Player: bob.ID, Reason: "spam"})
	f.settle()
	_, err := f.admin.Exec(`INSERT INTO admin_log (time, admin, action, target, detail)
		VALUES (1, 'cy', 'ban', 'bob', ''), (2, 'cy', 'unban', 'bob', ''), (3, 'cy', 'ban', 'ada', ''), (4, 'cy', 'unban', 'ada', '')`)
	check(t, err)
	f.LogAdmin(AdminLine{Admin: "ada", Action: "ban", Target: "bob", Detail: "spam"})
	f.settle()
	f.lock() // a reader waits for no writer

	query := func(sql string) string {
		out, err := exec.CommandContext(t.Context(), shell, "-init", os.DevNull, filepath.Join(f.dir, databaseFile), "\n"+sql).CombinedOutput()
		if err != nil || len(out) == 0 {
			t.Errorf("%s\ngave %q, %v", sql, out, err)
		}
		return string(out)
	}
	examples := regexp.MustCompile("(?s)```sql\n(.*?)```").FindAllStringSubmatch(databasePage(t), -1)
	const moment = `[\d-]+ [\d:]+`
	answers := []string{
		`2\|2\|4\|25`, `ada\|1\|1\nbob\|0\|1`, `shell\|1\|1`, `ada\|42.0\|1`, `tanks\|ffa\|yard\|2\|6`, `ada\|1\|0`,
		`ada\|1004\|1.0\nbob\|984\|0.0`, moment + `\|tanks\|yard\|1\|0\|4`, `ada\|bob\|1`, `[\d-]+\|1\|2`, `bob\|\|spam\|` + moment + `\|ada`,
	}
	if len(examples) != len(answers) {
		t.Fatalf("the page has %d examples", len(examples))
	}
	for i, example := range examples {
		if got := query(example[1]); !regexp.MustCompile(`^` + answers[i] + `\n$`).MatchString(got) {
			t.Errorf("%s\ngave %q", example[1], got)
		}
		if table, err := f.Query(t.Context(), example[1]); err != nil || len(table.Rows) != 1+strings.Count(answers[i], `\n`) {
			t.Errorf("as an admin's query, %s\ngave %v, %v", example[1], table, err)
		}
	}
	want := regexp.MustCompile(`^ada\|tanks\|1\|1\|1\|0\|0\|1004\|\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\|0\nbob\|`)
	if got := query(`select * from player_stats order by name`); !want.MatchString(got) {
		t.Errorf("player_stats is\n%s", got)
	}
}

func TestThePageListsEveryTableAndTheColumnsOfEveryView(t *testing.T) {
	t.Parallel()
	f, page := newFixture(t), databasePage(t)
	entries, err := list(t.Context(), f.admin, func(s *string) []any { return []any{s} }, `
		SELECT '| ' || char(96) || s.name || char(96) || ' | '
			|| iif(s.type = 'view', char(96) || (SELECT group_concat(name, ', ') FROM pragma_table_info(s.name)) || char(96), '')
		FROM sqlite_schema s WHERE s.type IN ('table', 'view') AND s.name NOT LIKE 'sqlite%'`)
	check(t, err)
	for _, entry := range entries {
		if !strings.Contains(page, entry) {
			t.Errorf("docs/database.md lacks the row %s", entry)
		}
	}
}
