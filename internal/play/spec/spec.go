// Package spec says what a room is, as plain values that go unchanged from a
// request to the room, its rounds, their results and the database. It knows
// nothing of who is in a room.
package spec

import (
	"cmp"
	"slices"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// NoBots is the level of a room that has no bots.
const NoBots sim.Level = "off"

// Options are how a room plays. In a request, one that is zero was left open.
type Options struct {
	Game string `json:"game,omitzero"`
	Mode string `json:"mode,omitzero"`
	// Map is empty where the maps take turns.
	Map  string    `json:"map,omitzero"`
	Bots sim.Level `json:"bots,omitzero"`
	// BotCount is zero where bots fill the round up as its game likes.
	BotCount  int           `json:"botCount,omitzero"`
	Seats     int           `json:"seats,omitzero"`
	RoundTime time.Duration `json:"roundTime,omitzero"`
	// Extra has the options with no field here, such as a game's own, that are not at
	// their defaults. A request asks for a default by a name with an empty value.
	Extra sim.OptionValues `json:"extra,omitzero"`
}

// A Room is a name and its options, with none left open.
type Room struct {
	Name string `json:"name,omitzero"`
	// ID tells a named room from earlier ones of that name. Others have zero.
	ID int64 `json:"id,omitzero"`
	Options
	// Listed rooms are public, and count on the leaderboards.
	Listed bool `json:"listed,omitzero"`
	// Rated rooms move ratings.
	Rated bool `json:"rated,omitzero"`
	// Ladder rooms are the quick matches of bots, where people may only watch.
	Ladder bool `json:"ladder,omitzero"`
	// Tournament names the one whose match is played here, if any.
	Tournament string `json:"tournament,omitzero"`
}

// Defaults returns the options of a game's plain quick match.
func Defaults(game *sim.Game) Options {
	return Options{Game: game.Name, Mode: game.Modes[0].Name, Bots: sim.Normal, Seats: game.Seats, RoundTime: game.RoundTime}
}

// Usual returns the options of a quick match in the mode that these name.
func (o Options) Usual(game *sim.Game) Options {
	usual := Options{Mode: o.Mode}.Or(Defaults(game))
	mode := usual.ModeOf(game)
	return Options{Seats: mode.Seats, RoundTime: mode.RoundTime}.Or(usual)
}

// Complete fills in the options that were left open, as is usual for their mode.
func (o Options) Complete(game *sim.Game) Options {
	var extra sim.OptionValues
	for name, value := range o.Extra.All() {
		if value != "" {
			extra = extra.With(name, value)
		}
	}
	o.Extra = extra
	return o.Or(o.Usual(game))
}

// ForChallenge is Complete for a challenge, where two people play without bots.
func (o Options) ForChallenge(game *sim.Game) Options {
	return o.Or(Options{Seats: 2, Bots: NoBots}).Complete(game)
}

// Or fills in the options that were left open.
func (o Options) Or(other Options) Options {
	return Options{
		Game: cmp.Or(o.Game, other.Game), Mode: cmp.Or(o.Mode, other.Mode), Map: cmp.Or(o.Map, other.Map),
		Bots: cmp.Or(o.Bots, other.Bots), BotCount: cmp.Or(o.BotCount, other.BotCount),
		Seats: cmp.Or(o.Seats, other.Seats), RoundTime: cmp.Or(o.RoundTime, other.RoundTime), Extra: cmp.Or(o.Extra, other.Extra),
	}
}

// ModeOf returns the mode that the options name. It is zero if the game has none such.
func (o Options) ModeOf(game *sim.Game) sim.Mode {
	if i := slices.IndexFunc(game.Modes, func(m sim.Mode) bool { return m.Name == o.Mode }); i >= 0 {
		return game.Modes[i]
	}
	return sim.Mode{}
}

// Satisfies reports whether these options include every one that was asked for.
func (o Options) Satisfies(asked Options) bool {
	for name, value := range asked.Extra.All() {
		if o.Extra.Get(name) != value {
			return false
		}
	}
	asked.Extra = ""
	return asked.Or(o) == o
}

// Standard reports whether the options are the game's defaults, in any of its modes.
func (o Options) Standard(game *sim.Game) bool { return o == o.Usual(game) }
