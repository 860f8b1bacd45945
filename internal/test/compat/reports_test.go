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
		reports[command] = report
	}
	return reports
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
