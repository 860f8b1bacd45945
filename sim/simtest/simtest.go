package simtest

import (
	"errors"
	"fmt"
	"path"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/hovershell/hovershell/sim"
)

// Run checks a game's description, then plays every mode on every map with bots,
// with players who come and go, and with inputs that no keyboard would send.
// It checks each seat's own view and questions too, and any sprites. Each failure says what to fix.
func Run(t *testing.T, game sim.Game) {
	t.Helper()
	problems := checkDescription(game)
	if len(problems) == 0 {
		problems = append(checkFigures(game), checkSheets(game)...)
	}
	for _, problem := range problems {
		t.Error(problem)
	}
	if len(problems) > 0 {
		return
	}
	for _, settings := range everySetting(game) {
		t.Run(path.Join(settings.Mode.Name, settings.Map.Name, string(settings.Options)), func(t *testing.T) {
			if err := checkPlay(game, settings); err != nil {
				t.Error(err)
			}
		})
	}
}

func everySetting(game sim.Game) (all []sim.Settings) {
	mapsFor := func(mode sim.Mode) []sim.Map {
		if maps := game.MapsFor(mode); len(maps) > 0 {
			return maps
		}
		return []sim.Map{{}}
	}
	for _, mode := range game.Modes {
		for _, m := range mapsFor(mode) {
			all = append(all, sim.Settings{Mode: mode, Map: m})
		}
	}
	for _, option := range game.Options {
		mode := game.Modes[max(0, slices.IndexFunc(game.Modes, func(m sim.Mode) bool { return m.Name == option.Mode }))]
		for _, value := range otherValues(option) {
			all = append(all, sim.Settings{Mode: mode, Map: mapsFor(mode)[0], Options: sim.OptionValues("").With(option.Name, value)})
		}
	}
	return all
}

// otherValues returns an option's choices, or the ends of its range, apart from its default.
func otherValues(option sim.Option) []string {
	values := map[sim.OptionKind][]string{
		sim.Choice:   slices.Clone(option.Choices),
		sim.Switch:   {"off", "on"},
		sim.Number:   {fmt.Sprint(option.Min), fmt.Sprint(option.Max)},
		sim.Duration: {fmt.Sprint(option.Min, "s"), fmt.Sprint(option.Max, "s")},
	}[option.Kind]
	usual, _ := option.Parse(option.Default)
	return slices.DeleteFunc(slices.Compact(values), func(value string) bool { return value == usual })
}

func checkPlay(game sim.Game, settings sim.Settings) error {
	for _, s := range scenarios(game) {
		settings.Seed++
		if err := checkScenario(game, settings, s); err != nil {
			return fmt.Errorf("%s, seed %d: %w", s.name, settings.Seed, err)
		}
	}
	return errors.Join(checkRestoring(game, settings), checkEnding(game, settings))
}

func checkScenario(game sim.Game, settings sim.Settings, s scenario) (err error) {
	defer catchPanic(&err)
	ticks, err := record(game, settings, s)
	if err != nil {
		return err
	}
	for _, r := range replays {
		if err := r.check(game, settings, ticks); err != nil {
			return err
		}
	}
	drawInCells(game, ticks)
	return checkSprites(game.Art, settings.Mode, ticks)
}

func catchPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the game panicked, which would end its room: %v\n%s", cause, debug.Stack())
	}
}
