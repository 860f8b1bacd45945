package options_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
)

// rally has an option of each kind.
func rally() sim.Game {
	return sim.Game{
		Name: "rally", Seats: 8, RoundTime: 3 * time.Minute, Maps: []sim.Map{{Name: "coast"}, {Name: "hills"}},
		Modes: []sim.Mode{{Name: "race", Goal: "Drive {laps}."}, {Name: "derby", Seats: 4, RoundTime: time.Minute}},
		Options: []sim.Option{
			{Name: "laps", Label: "Laps", Kind: sim.Number, Min: 1, Max: 500, Default: "3", Unit: "lap", Mode: "race"},
			{Name: "road", Label: "Road", Kind: sim.Choice, Choices: []string{"dry", "wet"}, Default: "dry"},
			{Name: "damage", Label: "Damage", Kind: sim.Switch, Default: "on"},
			{Name: "pit-stop", Label: "Pit stop", Kind: sim.Duration, Max: 120, Default: "1m"},
		},
	}
}

var (
	games = []sim.Game{rally(), {Name: "chess", Seats: 2, Modes: []sim.Mode{{Name: "plain"}}}}
	game  = &games[0]
	usual = spec.Defaults(game)
)

func set(t *testing.T, o spec.Options, words string) spec.Options {
	t.Helper()
	o, err := options.Set(o, strings.Fields(words), games)
	if err != nil {
		t.Fatalf("%s: %v", words, err)
	}
	return o
}

func TestEachSettingBuildsOnTheLast(t *testing.T) {
	o := usual
	for _, step := range [][2]string{
		{"bots 3", "rally race, any map, 8 seats, 3 normal bots, 3:00"},
		{"bots EASY", "rally race, any map, 8 seats, 3 easy bots, 3:00"},
		{"bots 0", "rally race, any map, 8 seats, no bots, 3:00"},
		{"bots 1", "rally race, any map, 8 seats, 1 normal bot, 3:00"},
		{"bots auto bots insane", "rally race, any map, 8 seats, insane bots, 3:00"},
		{"Road WET laps 05 map hills", "rally race, map hills, 8 seats, insane bots, 3:00, laps 5, road wet"},
		{"mode derby", "rally derby, map hills, 4 seats, insane bots, 1:00, road wet"},
		{"seats 2 seconds 90 road dry map any", "rally derby, any map, 2 seats, insane bots, 1:30"},
		{"laps 1 mode race", "rally race, any map, 2 seats, insane bots, 1:30, laps 1"},
		{"laps 3 pit-stop 60s damage off", "rally race, any map, 2 seats, insane bots, 1:30, damage off"},
		{"game chess", "chess plain, any map, 2 seats, insane bots, no clock"},
		{"time 5m", "chess plain, any map, 2 seats, insane bots, 5:00"},
		{"time none", "chess plain, any map, 2 seats, insane bots, no clock"},
	} {
		o = set(t, o, step[0])
		if o.String() != step[1] {
			t.Fatalf("after %s: %v", step[0], o)
		}
	}
}

func TestARefusalNamesTheCause(t *testing.T) {
	for words, want := range map[string]string{
		"laps 0":             `The option laps takes a number from 1 to 500, not "0".`,
		"laps many":          `from 1 to 500, not "many"`,
		"road icy":           `There is no road "icy". Choose from: dry, wet.`,
		"damage 1":           "Choose from: off, on.",
		"pit-stop 3m":        "a length of time from 0s to 2m",
		"time none":          "from 1s to 1h",
		"mode derby laps 5":  "The option laps is only for the mode race.",
		"mode derby seats 5": "from 1 to 4",
		"game chess laps 5":  `chess has no option "laps". Choose from: game, mode, map, seats, bots, bot-count, time.`,
		"game chess map a":   "no maps",
		"game go":            "Choose from: rally, chess.",
		"laps":               "time, laps, road, damage, pit-stop.",

		strings.Repeat("laps 5 ", 65): "at most 64",
	} {
		if _, err := options.Set(usual, strings.Fields(words), games); refusal.Code(err) == "" || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", words, err, want)
		}
	}
}

func TestARequestForADefaultIsNotOneThatLeavesItOpen(t *testing.T) {
	long := set(t, usual, "laps 9 road wet")
	for laps, want := range map[string][2]bool{"3": {true, false}, "9": {false, true}} {
		asked, err := options.Ask(spec.Options{}, []options.Setting{{Name: "laps", Value: laps}}, games)
		if got := [2]bool{usual.Satisfies(asked), long.Satisfies(asked)}; err != nil || got != want {
			t.Errorf("%s laps fit %v of the usual room and the long one: %v", laps, got, err)
		}
		if asked.Complete(game).Standard(game) != want[0] {
			t.Errorf("%s laps make the room %v", laps, asked.Complete(game))
		}
	}
	if !long.Satisfies(spec.Options{}) {
		t.Error("a request with no options does not fit")
	}
}

func TestStoredOptionsLoseOnlyWhatTheGameNoLongerAllows(t *testing.T) {
	stored := set(t, usual, "seats 3 map hills laps 9 road wet damage off pit-stop 5s")
	later := rally()
	later.Maps, later.Options = later.Maps[:1], later.Options[:3]
	later.Options[0].Max, later.Options[2].Default = 5, "off"
	if options.Check(stored, &later) == nil {
		t.Error("the stored options pass")
	}
	if got := options.Fit(stored, []sim.Game{later}); got.String() != "rally race, any map, 3 seats, normal bots, 3:00, road wet" {
		t.Errorf("got %v", got)
	}
	if got := options.Fit(stored, games[1:]); got != spec.Defaults(&games[1]) {
		t.Errorf("without its game: %v", got)
	}
}

func TestAMatchReadsTypedValues(t *testing.T) {
	own := game.Options
	read := func(s sim.Settings) []any {
		return []any{s.Int(own[0]), s.Choice(own[1]), s.Bool(own[2]), s.Duration(own[3]), game.Goal(game.Modes[0], s.Options)}
	}
	if got := read(sim.Settings{}); !slices.Equal(got, []any{3, "dry", true, time.Minute, "Drive 3 laps."}) {
		t.Errorf("the defaults are %v", got)
	}
	changed := set(t, usual, "laps 1 road wet damage off pit-stop 0s")
	if got := read(sim.Settings{Options: changed.Extra}); !slices.Equal(got, []any{1, "wet", false, time.Duration(0), "Drive 1 lap."}) {
		t.Errorf("got %v", got)
	}
}

func TestEveryValueThatAFormOffersCanBeChosen(t *testing.T) {
	for _, o := range []spec.Options{usual, set(t, usual, "laps 77 time 95s"), set(t, usual, "mode derby bots off"), spec.Defaults(&games[1])} {
		table, _ := options.Form(o, games)
		for _, option := range table {
			offered := option.Offered(option.Value(o))
			if len(offered) > 55 || !slices.Contains(offered, option.Value(o)) || !slices.Contains(offered, option.Default) {
				t.Errorf("%s offers %v", option.Name, offered)
			}
			for _, value := range offered {
				if got := option.Value(set(t, o, option.Name+" "+value)); got != value {
					t.Errorf("%s %s gave %s", option.Name, value, got)
				}
			}
		}
	}
}

// A program may take a built-in game and give it other modes.
func TestAnOptionOfAModeThatWasTakenOutIsLeftOut(t *testing.T) {
	variant := rally()
	variant.Options[0].Mode = "golf"
	if err := options.CheckDeclared(&variant); err != nil {
		t.Fatal(err)
	}
	own := variant.Options[0]
	if _, err := options.Set(spec.Defaults(&variant), []string{own.Name, own.Default}, []sim.Game{variant}); err == nil {
		t.Errorf("%s can be set", own.Name)
	}
}

func TestABadDeclarationIsRefusedWithItsCause(t *testing.T) {
	if err := options.CheckDeclared(game); err != nil {
		t.Fatal(err)
	}
	for want, spoil := range map[string]func(*sim.Option){
		`"time" has the name of a built-in option`:                  func(o *sim.Option) { o.Name = "time" },
		`"seconds" has the name of a built-in option`:               func(o *sim.Option) { o.Name = "seconds" },
		`"side" has the name of a flag of the SSH commands`:         func(o *sim.Option) { o.Name = "side" },
		`"seed" has the name of a flag of duel`:                     func(o *sim.Option) { o.Name = "seed" },
		`"watch" has the name of a parameter of the page's address`: func(o *sim.Option) { o.Name = "watch" },
		`has the Default "0", but takes a number from 1 to 500`:     func(o *sim.Option) { o.Default = "0" },
		"declared twice":    func(o *sim.Option) { o.Name = "road" },
		"needs a Name":      func(o *sim.Option) { o.Name = "two words" },
		"needs a Label":     func(o *sim.Option) { o.Label = "\x1b[2J" },
		`the Kind ""`:       func(o *sim.Option) { o.Kind = "" },
		"Min 1 and Max 0":   func(o *sim.Option) { o.Max = 0 },
		"0 Choices":         func(o *sim.Option) { o.Kind = sim.Choice },
		`the choice "900"`:  func(o *sim.Option) { o.Choices = []string{"900"} },
		"one lower-case wo": func(o *sim.Option) { o.Kind, o.Choices = sim.Choice, []string{"a b"} },
	} {
		bad := rally()
		spoil(&bad.Options[0])
		if err := options.CheckDeclared(&bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzWhatIsSetIsSoundAndCanBeSetAgain(f *testing.F) {
	for _, words := range []string{"seats 2", "seats -1", "time 1.5s", "seconds 45", "bots off bot_count 7", "map Hills", "laps +9 mode derby", "pit-stop -0s", "game chess", ""} {
		f.Add(words)
	}
	f.Fuzz(func(t *testing.T, words string) {
		o, err := options.Set(usual, strings.Split(words, " "), games)
		if err != nil {
			return
		}
		_, game := options.Form(o, games)
		if err := options.Check(o, game); err != nil || options.Fit(o, games) != o {
			t.Fatalf("%q gave %#v: %v", words, o, err)
		}
		if again, err := options.Set(set(t, usual, "bots 2 road wet seats 1"), options.Words(o, games), games); err != nil || again != o {
			t.Errorf("its words gave %#v, not %#v: %v", again, o, err)
		}
		if again, err := options.Ask(spec.Options{Game: o.Game}, options.Changed(o, game), games); err != nil || again.Complete(game) != o {
			t.Errorf("its invitation gave %#v, not %#v: %v", again, o, err)
		}
	})
}
