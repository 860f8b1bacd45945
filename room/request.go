package room

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// NoBots is the level of a room that has no bots.
const NoBots sim.Level = "off"

const (
	minRoundTime = time.Second
	maxRoundTime = time.Hour
)

var (
	roomName  = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,31}$`)
	botLevels = []sim.Level{sim.Easy, sim.Normal, sim.Insane, NoBots}
)

// A Request says where a member wants to go. Any field may be left out.
type Request struct {
	// Game defaults to the hub's first. A spectator who names none watches any.
	Game string
	// Room is made if it does not exist, and is then unlisted. With none, the
	// member gets the fullest public room that has the options asked for.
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
}

// options are a room's settings, checked and with the defaults filled in.
type options struct {
	game      *sim.Game
	mode      sim.Mode
	maps      []sim.Map
	bots      sim.Level
	seats     int
	roundTime time.Duration
}

// Check says what is wrong with a request, without acting on it.
func (h *Hub) Check(request Request) error {
	_, err := h.resolve(request)
	return err
}

func (h *Hub) resolve(request Request) (options, error) {
	if request.Room != "" && !roomName.MatchString(strings.ToLower(request.Room)) {
		return options{}, refuse("bad_room", "A room's name has up to 32 letters, digits and hyphens, and does not start with a hyphen.")
	}
	index, err := choose("game", request.Game, h.config.Games, func(g sim.Game) string { return g.Name })
	if err != nil {
		return options{}, refuse("bad_game", "%v", err)
	}
	game := &h.config.Games[index]
	o := options{
		game:      game,
		maps:      game.Maps,
		bots:      cmp.Or(request.Bots, sim.Normal),
		seats:     cmp.Or(request.Seats, game.Seats),
		roundTime: cmp.Or(request.RoundTime, game.RoundTime),
	}
	if index, err = choose("mode", request.Mode, game.Modes, func(m sim.Mode) string { return m.Name }); err != nil {
		return options{}, err
	}
	o.mode = game.Modes[index]
	if request.Map != "" {
		if index, err = choose("map", request.Map, game.Maps, func(m sim.Map) string { return m.Name }); err != nil {
			return options{}, err
		}
		o.maps = game.Maps[index : index+1]
	}
	if _, err = choose("bot level", string(o.bots), botLevels, func(l sim.Level) string { return string(l) }); err != nil {
		return options{}, err
	}
	if o.seats < 1 || o.seats > game.Seats {
		return options{}, refuse("bad_option", "A room of %s has 1 to %d seats, not %d.", game.Name, game.Seats, o.seats)
	}
	if o.roundTime < minRoundTime || o.roundTime > maxRoundTime {
		return options{}, refuse("bad_option", "A round lasts from 1s to 1h, not %v.", o.roundTime)
	}
	return o, nil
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

// satisfies reports whether a room has every option that the request names.
func (o options) satisfies(request Request) bool {
	return accepts(request.Mode, o.mode.Name) &&
		(request.Map == "" || len(o.maps) == 1 && o.maps[0].Name == request.Map) &&
		accepts(request.Bots, o.bots) &&
		accepts(request.Seats, o.seats) &&
		accepts(request.RoundTime, o.roundTime)
}

func accepts[T comparable](asked, has T) bool { return cmp.Or(asked, has) == has }
