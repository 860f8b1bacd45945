package request

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/protocol"
)

var update = flag.Bool("update", false, "rewrite the table of costs in docs/limits.md")

func TestEveryActionHasARow(t *testing.T) {
	for _, action := range protocol.Actions() {
		if _, isInput := action.New().(*protocol.Input); !action.FromServer && !isInput && byAction[action.Index] == nil {
			t.Errorf("%s has no row in the table", action.Name)
		}
	}
	for _, verb := range spec.Verbs {
		if !slices.ContainsFunc(called(table, string(verb)), func(row *Row) bool { return row.InRoom }) {
			t.Errorf("a room's order %s has no command", verb)
		}
	}
}

func TestEveryRowIsWhole(t *testing.T) {
	slight := []string{"Pong", "Ready", "Leave"}
	for _, row := range append(commands(games, SSH), table...) {
		name := strings.Join(append(row.labels(), row.Also), " ")
		switch {
		case row.Cost == limits.Cost{} && (row.On != Chat || row.InRoom || row.serve != nil) && !slices.Contains(slight, row.Action.Name):
			t.Errorf("%s has no cost", name)
		case (row.command != nil || row.screen != nil) != (row.On != 0), (row.On != 0) != (row.Name != "" && row.Summary != ""):
			t.Errorf("%s: a command needs a name, a summary, a surface and a handler", name)
		case row.screen != nil && row.On != SSH, row.Raw && row.screen != nil:
			t.Errorf("%s: screens are only for SSH, and take no raw words", name)
		case row.On&SSH != 0 && len(called(commands(games, SSH), row.Name)) > 1:
			t.Errorf("two commands are called %s", row.Name)
		case slices.ContainsFunc(row.Options, func(option string) bool { return placeholders[option] == "" }):
			t.Errorf("%s has an option with no placeholder", name)
		}
	}
}

// labels are what the manual calls a row.
func (r *Row) labels() (labels []string) {
	if r.serve != nil {
		labels = append(labels, "`"+r.Action.Name+"`")
	}
	switch {
	case r.On == Chat:
		labels = append(labels, "`/"+r.Name+"`")
	case r.On != 0:
		labels = append(labels, "`"+r.Name+"`")
	}
	return labels
}

func costTable() string {
	var costs []limits.Cost
	names, others := map[limits.Cost][]string{}, map[limits.Cost][]string{}
	for _, row := range table {
		if row.Cost == (limits.Cost{}) {
			continue
		}
		if !slices.Contains(costs, row.Cost) {
			costs = append(costs, row.Cost)
		}
		names[row.Cost] = append(names[row.Cost], row.labels()...)
		if row.Also != "" {
			others[row.Cost] = append(others[row.Cost], row.Also)
		}
	}
	text := "| request | cost | budget |\n| --- | --- | --- |\n"
	for _, cost := range costs {
		amount, unit := cost.Amount()
		cell := strings.Join(append([]string{strings.Join(names[cost], ", ")}, others[cost]...), "; ")
		text += fmt.Sprintf("| %s | %d | %s |\n", strings.TrimPrefix(cell, "; "), amount, unit)
	}
	return text
}

func TestTheManualListsEveryCost(t *testing.T) {
	const path = "../../docs/limits.md"
	manual, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	listed, want := regexp.MustCompile(`(?m)^\| request \| cost .*\n(\|.*\n)*`), costTable()
	switch found := listed.Find(manual); {
	case string(found) == want:
	case *update && found != nil:
		if err := os.WriteFile(path, listed.ReplaceAllLiteral(manual, []byte(want)), 0o644); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("run go generate ./internal/request, since docs/limits.md must have this table:\n%s", want)
	}
}

func TestNoGameMayNameAnOptionAfterAnotherFlag(t *testing.T) {
	for _, row := range commands(games, SSH|Chat) {
		for _, name := range slices.Concat(row.Options, row.Switches) {
			if row.flags != nil && !options.IsReserved(name) {
				t.Errorf("--%s of %s is not among the reserved names of package options", name, row.Name)
			}
		}
	}
}
