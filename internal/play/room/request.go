package room

import (
	"regexp"
	"strings"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// NoBots is the level of a room that has no bots.
const NoBots = spec.NoBots

var (
	roomName = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,31}$`)
	// matchName is that of a tournament's room, which no player can make.
	matchName = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,31}\.[0-9]{1,6}$`)
)

// A Request says where a member wants to go. Any field may be left out.
type Request struct {
	// Room is made if it does not exist, and is then unlisted and the member's. It
	// keeps its options when it empties, unless others are asked for. With none, the
	// member gets the fullest public room that has the options asked for, and
	// the defaults for the rest. Bots have such rooms of their own.
	Room string
	// Watch asks to be a spectator. With Queue, a member who finds the room
	// full watches until a seat is free.
	Watch, Queue bool

	// Options are those of a room that is made. The game defaults to the hub's
	// first, and a spectator who names none watches any.
	Options spec.Options
	// IfNew leaves a named room that exists, even an empty one, its own game and options.
	IfNew bool

	// Side is the one to sit on, if the room allows.
	Side   sim.Team
	Origin spec.Origin
}

// insisted is what an open room must have, for a player to be seated in it.
func (r Request) insisted() spec.Options {
	if r.IfNew {
		return spec.Options{}
	}
	return spec.Options{Game: r.Options.Game}
}

// Check says what is wrong with a request, without acting on it.
func (h *Hub) Check(request Request) error {
	_, err := h.gameFor(request)
	return err
}

// gameFor returns the game of a sound request.
func (h *Hub) gameFor(request Request) (*sim.Game, error) {
	if name := strings.ToLower(request.Room); name != "" && !roomName.MatchString(name) && !matchName.MatchString(name) {
		return nil, refuse("bad_room", "A room's name has up to 32 letters, digits and hyphens, and does not start with a hyphen.")
	}
	if request.Side < sim.NoTeam || request.Side > sim.Red {
		return nil, refuse("bad_option", "A side is blue or red.")
	}
	game, err := options.Game(h.Games(), request.Options.Game)
	if err != nil {
		return nil, err
	}
	return game, options.Check(request.Options.Complete(game), game)
}
