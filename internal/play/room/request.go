package room

import (
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// NoBots is the level of a room that has no bots.
const NoBots = spec.NoBots

// A Request says where a member wants to go. Any field may be left out.
type Request struct {
	// Room is made if it does not exist, and is then unlisted and the member's. It
	// keeps its options when it empties, unless its owner asks for others. With none, the
	// member gets the fullest public room that has the options asked for, and
	// the defaults for the rest. Bots have such rooms of their own.
	Room string `json:"room,omitzero"`
	// Watch asks to be a spectator. With Queue, a member who finds the room
	// full watches until a seat is free.
	Watch bool `json:"watch,omitzero"`
	Queue bool `json:"queue,omitzero"`

	// Options are those of a room that is made. The game defaults to the server's
	// first, and a spectator who names none watches any.
	Options spec.Options `json:"options,omitzero"`
	// IfNew leaves a named room that exists, even an empty one, its own game and options.
	IfNew bool `json:"ifNew,omitzero"`

	// Ghost is whose run the member wants to race. It may be a name, and no room sees it.
	Ghost string `json:"-"`

	// Side is the one to sit on, if the room allows.
	Side   sim.Team    `json:"side,omitzero"`
	Origin spec.Origin `json:"origin,omitzero"`
}

// StaysIn reports whether the request is for a quick match that a room, where the member has
// a seat, already gives them. A solo mode does so only if it is asked for by name.
func (r Request) StaysIn(held spec.Options, mode sim.Mode) bool {
	return r.Room == "" && held.Satisfies(r.Options) && (!mode.Solo() || r.Options.Mode != "")
}

// Required is what an open room must have, for a player to be seated in it.
func (r Request) Required() spec.Options {
	if r.IfNew {
		return spec.Options{}
	}
	return spec.Options{Game: r.Options.Game}
}
