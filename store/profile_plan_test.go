package store

import (
	"fmt"
	"strings"
	"testing"
)

func TestAProfileReadsOnlyItsLastMatches(t *testing.T) {
	t.Parallel()
	plan, err := list(t.Context(), newFixture(t).admin, func(step *string) []any { return []any{new(int), new(int), new(int), step} },
		"EXPLAIN QUERY PLAN "+matchesQuery(""), 1, 2, recentMatches)
	if steps := fmt.Sprint(plan); err != nil || strings.Count(steps, "entries_by_player") != 1 || strings.Contains(steps, "TEMP B-TREE") || strings.Contains(steps, "SCAN") {
		t.Errorf("the plan is %s, %v", steps, err)
	}
}
