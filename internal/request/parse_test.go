package request

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

var games = []sim.Game{tanks.Game(), snakes.Game()}

func TestWordsAndOptions(t *testing.T) {
	type options = map[string]string
	for _, c := range []struct {
		line, name string
		args       []string
		options    options
	}{
		{" \t", "menu", nil, options{}},
		{"--help", "help", nil, options{}},
		{"tanks --help", "help", nil, options{}},
		{"Tanks --bots off den --seats=2", "tanks", []string{"den"}, options{"bots": "off", "seats": "2"}},
		{"tanks den.", "tanks", []string{"den"}, options{}},
		{"snakes!", "snakes", nil, options{}},
		{"tanks den --mode teams).", "tanks", []string{"den"}, options{"mode": "teams"}},
		{"watch cup.3。", "watch", []string{"cup.3"}, options{}},
		{"tournament play cup,", "tournament play", []string{"cup"}, options{}},
		{"join ???", "join", []string{"???"}, options{}},
		{"announce back soon.", "announce", []string{"back", "soon."}, options{}},
		{"top --bots snakes\r\n", "top", []string{"snakes"}, options{"bots": "on"}},
		{"stats -- --json", "stats", []string{"--json"}, options{}},
		{"stats o'neil", "stats", []string{"o'neil"}, options{}},
		{"ban bob --reason won't stop, can't stop --for 2d", "ban", []string{"bob"}, options{"reason": "won't stop, can't stop", "for": "2d"}},
		{"ban bob --reason=very rude", "ban", []string{"bob"}, options{"reason": "very rude"}},
		{`ban --reason "said --for ever" --json 'bob'`, "ban", []string{"bob"}, options{"reason": "said --for ever", "json": "on"}},
		{"announce --json try --bots off -- now", "announce", []string{"try", "--bots", "off", "--", "now"}, options{"json": "on"}},
	} {
		var call Call
		if err := call.parseSSH(commands(games, SSH), c.line, true); err != nil {
			t.Errorf("%q: %v", c.line, err)
		} else if call.row.Name != c.name || !reflect.DeepEqual(call.args, c.args) || !reflect.DeepEqual(call.options, c.options) {
			t.Errorf("%q is %s with %q and %v", c.line, call.row.Name, call.args, call.options)
		}
	}
}

func startOf(line string) (*room.Request, error) {
	call := Call{arcade: &arcade.Arcade{Config: arcade.Config{Hub: hub.New(engine.New(engine.Config{Games: games}))}}}
	if err := call.parseSSH(commands(games, SSH), line, false); err != nil || !call.NeedsScreen() {
		return nil, err
	}
	start, err := call.Screen()
	return start.Join, err
}

func TestRoomOptions(t *testing.T) {
	got, err := startOf("tanks den --mode Teams --map canyon --bots insane --seats 4 --time 1m30s")
	want := room.Request{Room: "den", Queue: true, Options: spec.Options{Game: "tanks", Mode: "teams", Map: "canyon", Bots: sim.Insane, Seats: 4, RoundTime: 90 * time.Second}}
	if err != nil || *got != want {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestMistakesNameTheChoices(t *testing.T) {
	for line, want := range map[string]string{
		"chess":               `no game or command "chess". Choose from: menu, tanks, snakes, practice, join, watch, top, daily, records, bests, share, stats, rooms, results, online, replay, replays, gif, wait, accept, goals, link, export, erase, help, tournament.`,
		"tanks --speed 2":     "tanks has no option \"--speed\".\nUsage: tanks [ROOM] [--mode M]",
		"tanks --mode":        "--mode needs a value",
		"tanks --mode --time": "--mode needs a value",
		"tanks --mode race":   "ffa, teams",
		"tanks --bots hard":   "easy, normal, insane, off",
		"tanks --seats 0":     `seats takes a number from 1 to 8, not "0"`,
		"tanks --seats 9":     `from 1 to 8, not "9"`,
		"tanks --time 3":      "such as 90s, 3m",
		"tanks --time -1d":    "such as 90s, 3m",
		"tanks --time 99999w": "such as 90s, 3m",
		"tanks --time 1d":     "from 1s to 1h",
		"tanks a b":           `"b" is one word too many`,
		"tanks a_b":           "letters, digits and hyphens",
		"top --json=no":       "--json takes no value",
		"tournament dance":    `"tournament dance". Choose from: list, play, enter, watch, show,`,
		"'a b'":               "Choose from: menu, tanks,",
		"link":                "CODE is missing",
	} {
		if _, err := startOf(line); err == nil || !strings.Contains(err.Error(), want) || ExitCode(err) != 2 {
			t.Errorf("%q gave %v, want a usage error with %q", line, err, want)
		}
	}
}

func TestColumnsLineUpWideNames(t *testing.T) {
	table := heading("NAME", "WINS")
	table.add("戦車乗り", 1)
	table.add("ada", 20)
	if got, want := table.or(""), "NAME      WINS\n戦車乗り  1\nada       20\n"; got != want {
		t.Errorf("got\n%s", got)
	}
}
