// Package options holds every rule about a single option of a room. It knows
// nothing of rooms, or of who is in one.
package options

import (
	"slices"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
)

const (
	minRoundTime = time.Second
	maxRoundTime = time.Hour
)

var botLevels = []sim.Level{sim.Easy, sim.Normal, sim.Insane, spec.NoBots}

// Game returns the game of a name. No name means the first.
func Game(games []sim.Game, name string) (*sim.Game, error) {
	index, err := choose("game", name, games, func(g sim.Game) string { return g.Name })
	if err != nil {
		return nil, refusal.New("bad_game", "%v", err)
	}
	return &games[index], nil
}

// Set changes complete options by pairs of an option and its value. What was
// usual for one game or mode becomes what is usual for the next.
func Set(o spec.Options, words []string, games []sim.Game) (spec.Options, error) {
	if len(words) == 0 || len(words)%2 != 0 {
		return o, refusal.New("bad_command", "Say /set OPTION VALUE. The options are game, mode, map, bots, seats and time.")
	}
	var game *sim.Game
	for pair := range slices.Chunk(words, 2) {
		changed, err := o.With(pair[0], pair[1])
		if err != nil {
			return o, refusal.New("bad_option", "Not set: %v.", err)
		}
		game, err = Game(games, changed.Game)
		if err != nil {
			return o, err
		}
		o = changed.After(o, game)
	}
	return o, Check(o, game)
}

// Fit gives up whatever in stored options the games no longer offer.
func Fit(o spec.Options, games []sim.Game) spec.Options {
	game, err := Game(games, o.Game)
	if err != nil {
		game = &games[0]
	}
	if Check(o, game) != nil {
		o.Map = ""
	}
	if game.Name != o.Game || Check(o, game) != nil {
		return spec.Defaults(game)
	}
	return o
}

// Check says what is wrong with complete options of a game.
func Check(o spec.Options, game *sim.Game) error {
	if _, err := choose("mode", o.Mode, game.Modes, func(m sim.Mode) string { return m.Name }); err != nil {
		return err
	}
	if _, err := choose("map", o.Map, game.Maps, func(m sim.Map) string { return m.Name }); err != nil {
		return err
	}
	if _, err := choose("bot level", string(o.Bots), botLevels, func(l sim.Level) string { return string(l) }); err != nil {
		return err
	}
	if most := o.ModeOf(game).Seats; most != 0 && (o.Seats < 1 || o.Seats > most) {
		return refusal.New("bad_option", "A room of %s has 1 to %d seats, not %d.", o.Mode, most, o.Seats)
	}
	if o.Seats < 1 || o.Seats > game.Seats {
		return refusal.New("bad_option", "A room of %s has 1 to %d seats, not %d.", game.Name, game.Seats, o.Seats)
	}
	if o.BotCount < 0 || o.BotCount >= game.Seats && o.BotCount != 0 {
		return refusal.New("bad_option", "A room of %s has at most %s, not %d.", game.Name, spec.Count(game.Seats-1, "bot"), o.BotCount)
	}
	if untimed := o.RoundTime == 0 && o.Usual(game).RoundTime == 0; !untimed && (o.RoundTime < minRoundTime || o.RoundTime > maxRoundTime) {
		return refusal.New("bad_option", "A round lasts from 1s to 1h, not %v.", o.RoundTime)
	}
	return nil
}

// choose finds a name among choices. No name means the first.
func choose[T any](what, name string, choices []T, nameOf func(T) string) (int, error) {
	if name == "" {
		return 0, nil
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = nameOf(choice)
	}
	if index := slices.Index(names, name); index >= 0 {
		return index, nil
	}
	if len(names) == 0 {
		return 0, refusal.New("bad_option", "This game has no %ss to choose from.", what)
	}
	return 0, refusal.New("bad_option", "There is no %s %.32q. Choose from: %s.", what, name, strings.Join(names, ", "))
}
