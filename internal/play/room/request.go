package room

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// NoBots is the level of a room that has no bots.
const NoBots = spec.NoBots

const (
	minRoundTime = time.Second
	maxRoundTime = time.Hour
)

var (
	roomName = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,31}$`)
	// matchName is that of a tournament's room, which no player can make.
	matchName = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,31}\.[0-9]{1,6}$`)
	botLevels = []sim.Level{sim.Easy, sim.Normal, sim.Insane, NoBots}
)

// A Request says where a member wants to go. Any field may be left out.
type Request struct {
	// Game defaults to the hub's first. A spectator who names none watches any.
	Game string
	// Room is made if it does not exist, and is then unlisted and the member's. It
	// keeps its options when it empties, unless others are asked for. With none, the
	// member gets the fullest public room that has the options asked for, and
	// the defaults for the rest. Bots have such rooms of their own.
	Room string
	// Watch asks to be a spectator. With Queue, a member who finds the room
	// full watches until a seat is free.
	Watch, Queue bool

	// The options of a room that is made. With no Map, the maps take turns.
	Mode      string
	Map       string
	Bots      sim.Level
	Seats     int
	RoundTime time.Duration
	// BotCount is zero where bots fill the round up as its game likes.
	BotCount int
	// IfNew leaves a named room that exists, even an empty one, its own game and options.
	IfNew bool

	// Side is the one to sit on, if the room allows.
	Side   sim.Team
	Origin spec.Origin
}

func (r Request) options() spec.Options {
	return spec.Options{Game: r.Game, Mode: r.Mode, Map: r.Map, Bots: r.Bots, BotCount: r.BotCount, Seats: r.Seats, RoundTime: r.RoundTime}
}

// insisted is what an open room must have, for a player to be seated in it.
func (r Request) insisted() spec.Options {
	if r.IfNew {
		return spec.Options{}
	}
	return spec.Options{Game: r.Game}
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
	game, err := h.chooseGame(request.Game)
	if err != nil {
		return nil, err
	}
	return game, checkOptions(request.options().Complete(game), game)
}

func (h *Hub) chooseGame(name string) (*sim.Game, error) {
	games := h.Games()
	index, err := choose("game", name, games, func(g sim.Game) string { return g.Name })
	if err != nil {
		return nil, refuse("bad_game", "%v", err)
	}
	return &games[index], nil
}

func checkOptions(o spec.Options, game *sim.Game) error {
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
		return refuse("bad_option", "A room of %s has 1 to %d seats, not %d.", o.Mode, most, o.Seats)
	}
	if o.Seats < 1 || o.Seats > game.Seats {
		return refuse("bad_option", "A room of %s has 1 to %d seats, not %d.", game.Name, game.Seats, o.Seats)
	}
	if o.BotCount < 0 || o.BotCount >= game.Seats && o.BotCount != 0 {
		return refuse("bad_option", "A room of %s has at most %s, not %d.", game.Name, spec.Count(game.Seats-1, "bot"), o.BotCount)
	}
	if untimed := o.RoundTime == 0 && o.Usual(game).RoundTime == 0; !untimed && (o.RoundTime < minRoundTime || o.RoundTime > maxRoundTime) {
		return refuse("bad_option", "A round lasts from 1s to 1h, not %v.", o.RoundTime)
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
		return 0, refuse("bad_option", "This game has no %ss to choose from.", what)
	}
	return 0, refuse("bad_option", "There is no %s %.32q. Choose from: %s.", what, name, strings.Join(names, ", "))
}
