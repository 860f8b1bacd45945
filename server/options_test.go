package server_test

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

func TestAGameWithABadOptionDoesNotStart(t *testing.T) {
	for says, spoil := range map[string]func(*sim.Option){
		`game "snakes": the option "time" has the name of a built-in option`: func(o *sim.Option) { o.Name = "time" },
		`the option "seed" has the name of a flag of duel`:                   func(o *sim.Option) { o.Name = "seed" },
		`has the Default "99", but takes a number from 1 to 50`:              func(o *sim.Option) { o.Default = "99" },
	} {
		game := snakes.Game()
		spoil(&game.Options[0])
		if err := tryToStart(t, []sim.Game{game}); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func TestADuelTakesAGamesOwnOption(t *testing.T) {
	duel := func(line string) (string, error) {
		var out strings.Builder
		err := server.New(tanks.Game(), snakes.Game()).Run(t.Context(), strings.Fields("duel "+line), &out, io.Discard)
		return out.String(), err
	}
	out, err := duel("snakes insane easy --apples 3 --rounds 1 --json")
	var report struct {
		Options map[string]string
		Players []struct{ Points int }
	}
	if err != nil || json.Unmarshal([]byte(out), &report) != nil || report.Options["apples"] != "3" || report.Players[0].Points != 3 {
		t.Errorf("got %v: %s", err, out)
	}
	if _, err := duel("tanks easy easy --apples 3"); err == nil || !strings.Contains(err.Error(), `tanks has no option "apples"`) {
		t.Errorf("got %v", err)
	}
}
