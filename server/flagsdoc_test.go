package server

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

var updateFlagsPage = flag.Bool("update-flags", false, "rewrite the tables of docs/flags.md")

// The tables come from the model that --help prints.
func TestTheFlagsPageIsInStepWithHelp(t *testing.T) {
	const path = "../docs/flags.md"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	parser, err := newParser([]sim.Game{tanks.Game(), snakes.Game()})
	if err != nil {
		t.Fatal(err)
	}
	want, _, _ := strings.Cut(string(page), "\n## ")
	for _, command := range parser.Model.Children {
		if !command.Hidden {
			want += describeCommand(command)
		}
	}
	if *updateFlagsPage {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(page) != want {
		t.Error("docs/flags.md is stale: go test ./server -run FlagsPage -update-flags")
	}
}

func describeCommand(command *kong.Node) string {
	literal := regexp.MustCompile(`--[a-z-]+|https?://[a-z./]*[a-z/]`)
	var rows strings.Builder
	row := func(name, variable, help string) {
		fmt.Fprintf(&rows, "| `%s` | %s | %s |\n", strings.ReplaceAll(name, "|", `\|`), variable, literal.ReplaceAllString(help, "`$0`"))
	}
	for _, argument := range command.Positional {
		row(strings.ToUpper(argument.Name), "", argument.Help)
	}
	for _, f := range command.Flags {
		if f.Hidden {
			continue
		}
		variable := ""
		if len(f.Envs) > 0 && f.Envs[0] != "-" {
			variable = "`" + f.Envs[0] + "`"
		}
		row(f.String(), variable, f.Help)
	}
	section := fmt.Sprintf("\n## hovershell %s\n\n%s\n", command.Name, command.Help)
	if rows.Len() > 0 {
		section += "\n| flag | variable | meaning (default) |\n| --- | --- | --- |\n" + rows.String()
	}
	return section
}
