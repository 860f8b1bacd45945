package server

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/options"
)

func parse(t *testing.T, args ...string) (*commandLine, error) {
	t.Helper()
	parser, err := newParser(nil)
	if err != nil {
		t.Fatal(err)
	}
	_, err = parser.Parse(args)
	return parser.Model.Target.Addr().Interface().(*commandLine), err
}

func TestEveryLengthOfTimeTakesDays(t *testing.T) {
	const day = 24 * time.Hour
	t.Setenv("HOVERSHELL_DRAIN", "1d")
	if got, err := parse(t, "--keep", "90d"); err != nil || got.Serve.Keep != 90*day || got.Serve.Drain != day {
		t.Errorf("got %+v, %v", got.Serve, err)
	}
	if got, err := parse(t, "bench", "--time", "1w"); err != nil || got.Bench.Time != 7*day {
		t.Errorf("got %+v, %v", got.Bench, err)
	}
	if _, err := parse(t, "--keep", "90"); err == nil || !strings.Contains(err.Error(), `--keep: "90" is not a length of time`) {
		t.Errorf("got %v", err)
	}
}

func TestAnEmptyVariableMeansTheDefault(t *testing.T) {
	want, err := parse(t)
	if err != nil {
		t.Fatal(err)
	}
	parser, err := newParser(nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, command := range parser.Model.Children {
		for _, flag := range command.Flags {
			for _, name := range flag.Envs {
				t.Setenv(name, "")
			}
		}
	}
	if got, err := parse(t); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
	if _, err := parse(t, "init", "gems"); err == nil || !strings.Contains(err.Error(), "--engine") {
		t.Errorf("an empty variable stood for a required flag: %v", err)
	}
}

func TestNoGameMayNameAnOptionAfterAFlagOfDuel(t *testing.T) {
	parser, err := newParser(nil)
	if err != nil {
		t.Fatal(err)
	}
	command, err := parser.Parse([]string{"duel", "tanks", "easy", "easy"})
	if err != nil {
		t.Fatal(err)
	}
	for _, flag := range command.Flags() {
		if !options.IsReserved(flag.Name) {
			t.Errorf("--%s is not among the reserved names of package options", flag.Name)
		}
	}
}
