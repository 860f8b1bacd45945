package room

import (
	"cmp"
	"fmt"

	"github.com/hovershell/hovershell/internal/spec"
	"github.com/hovershell/hovershell/sim"
)

// A directory is the open rooms, by name.
type directory map[string]*room

// roomFor finds or makes the room that a request is for.
func (h *Hub) roomFor(request Request, game *sim.Game) (*room, error) {
	options := request.options().Complete(game)
	if request.Room == "" {
		if r := h.rooms.quickMatch(request, options); r != nil {
			return r, nil
		}
		return h.open(game, spec.Room{Name: h.rooms.publicName(game.Name), Options: options, Listed: true, Rated: options.Standard(game)})
	}
	r := h.rooms[request.Room]
	switch {
	case r == nil && request.Watch:
		return nil, refuse("no_room", "There is no room %s now.", request.Room)
	case r == nil:
		return h.open(game, spec.Room{Name: request.Room, Options: options})
	case !request.Watch && !r.Satisfies(spec.Options{Game: request.Game}):
		return nil, refuse("wrong_game", "Room %s is playing %s, not %s.", r.Name, r.Game, request.Game)
	}
	return r, nil
}

// quickMatch returns the fullest public room that fits, if there is one. For a
// player, only the mode may differ from the options, and only if it was left open.
func (rooms directory) quickMatch(request Request, options spec.Options) (best *room) {
	most := -1
	for _, r := range rooms {
		options.Mode = r.Mode
		if !r.Listed || !r.Satisfies(request.options()) || !request.Watch && r.Options != options {
			continue
		}
		r.mu.Lock()
		people, fits := r.people(), !r.full(nil)
		if request.Watch { // there is nothing to see in a room that waits
			fits = len(r.watchers) < maxWatchers && (r.phase != Waiting || request.Bots == NoBots)
		}
		r.mu.Unlock()
		if fits && (best == nil || cmp.Or(people-most, cmp.Compare(best.Name, r.Name)) > 0) {
			best, most = r, people
		}
	}
	return best
}

func (rooms directory) publicName(game string) string {
	for number := 1; ; number++ {
		if name := fmt.Sprintf("%s-%d", game, number); rooms[name] == nil {
			return name
		}
	}
}
