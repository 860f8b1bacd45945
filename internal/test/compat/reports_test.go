package compat

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

// readReports returns leaderboards and profiles, by the command that prints them.
func readReports(t *testing.T, server *host.Host) map[string]any {
	t.Helper()
	reports := map[string]any{}
	for _, command := range []string{"top tanks", "top tanks --week", "top tanks --bots", "stats ada", "stats bob", "stats Zoë", "stats rusty"} {
		result := terminal.SSH{Addr: server.SSH, User: "nokey"}.Run(t, command, "--json")
		var report any
		if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil || !strings.Contains(result.Stdout, `"rating"`) {
			t.Fatalf("%s: %v, from %+v", command, err, result)
		}
		if board, isBoard := report.([]any); isBoard {
			leaveOutDeathsToBots(t, server, board, strings.HasSuffix(command, "--week"))
		}
		reports[command] = report
	}
	return reports
}

// leaveOutDeathsToBots makes the board of a release that counted them into what it must be after the upgrade.
func leaveOutDeathsToBots(t *testing.T, server *host.Host, board []any, week bool) {
	t.Helper()
	db := server.DB()
	defer func() { check(t, db.Close()) }()
	for _, each := range board {
		row := each.(map[string]any)
		var toBots float64
		check(t, db.QueryRow(`
			SELECT count(*) FROM kill_log
			WHERE victim = ?1 AND game = 'tanks' AND public AND killer_bot AND (NOT victim_bot OR killer IS NULL)
				AND (NOT ?2 OR time >= date('now', '-6 days', 'weekday 1'))
				AND NOT EXISTS (SELECT 1 FROM pragma_table_info('player_stats') WHERE name = 'bot_deaths')`, row["name"], week).Scan(&toBots))
		row["deaths"] = row["deaths"].(float64) - toBots
	}
}

// keeps reports whether two JSON values are the same, but for new fields in now.
func keeps(now, released any) bool {
	switch released := released.(type) {
	case map[string]any:
		object, _ := now.(map[string]any)
		for name, field := range released {
			if !keeps(object[name], field) {
				return false
			}
		}
		return object != nil
	case []any:
		array, ok := now.([]any)
		return ok && slices.EqualFunc(array, released, keeps)
	}
	return now == released
}
