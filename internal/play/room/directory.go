package room

import (
	"cmp"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// maxPublicNumber leaves names such as tanks-2026 to players.
const maxPublicNumber = 999

// ladderPrefix starts the names of the rooms where bots meet, whatever their game.
const ladderPrefix = "ladder"

// A directory is the open rooms, by name.
type directory map[string]*room

// roomFor finds or makes the room that a request is for, if the member may enter it.
func (h *Hub) roomFor(m *Member, request Request, game *sim.Game) (*room, error) {
	wanted := request.Options.Complete(game)
	if r := h.rooms[request.Room]; r != nil {
		return r, r.enterOpen(m, request, wanted)
	}
	// A bot that comes back to a ladder room which has closed gets another.
	ladder := m.who.bot && !request.Watch && (request.Room == "" || numbered(request.Room) == ladderPrefix && h.kept[request.Room] == nil)
	switch public := h.publicGame(request.Room); {
	case ladder:
		if r := h.rooms.quickMatch(request, wanted, true); r != nil {
			return r, nil
		}
		request.Room = h.publicName(ladderPrefix)
	case strings.Contains(request.Room, "."):
		return nil, refuse("no_room", "There is no room %s now.", request.Room)
	case request.Room != "" && public == nil:
		return h.openNamed(m, request, wanted)
	case public != nil && request.Options.Game == "":
		request.Options.Game, game = public.Name, public
		if wanted = request.Options.Complete(game); options.Check(wanted, game) != nil {
			wanted = spec.Defaults(game)
		}
	case public == nil || public.Name != game.Name:
		if r := h.rooms.quickMatch(request, wanted, false); r != nil {
			return r, nil
		}
		request.Room = h.publicName(game.Name)
	}
	return h.open(spec.Room{Name: request.Room, Options: wanted, Listed: true, Rated: wanted.Standard(game), Ladder: ladder}, nil)
}

// publicGame returns the game whose quick matches have names like this one, or nil.
func (h *Hub) publicGame(name string) *sim.Game { return h.game(numbered(name)) }

// numbered returns the prefix of a name such as the server gives out, or nothing.
func numbered(name string) string {
	prefix, number, _ := strings.Cut(name, "-")
	if n, err := strconv.Atoi(number); err != nil || n < 1 || n > maxPublicNumber || strconv.Itoa(n) != number {
		return ""
	}
	return prefix
}

// quickMatch returns the best public room for a request, if there is one.
func (rooms directory) quickMatch(request Request, wanted spec.Options, ladder bool) *room {
	return rooms[bestVacancy(func(yield func(vacancy) bool) {
		for _, r := range rooms {
			if !r.Listed || !r.Satisfies(request.Options) {
				continue
			}
			r.mu.Lock()
			v := r.vacancy()
			r.mu.Unlock()
			if !yield(v) {
				return
			}
		}
	}, request, wanted, ladder)]
}

// A vacancy is what quick match needs to know of a room.
type vacancy struct {
	Room   spec.Room
	People int
	// Seat and View say whether it takes a player, and a spectator. Idle means that there is nothing to see.
	Seat, View, Idle bool
}

func (r *room) vacancy() vacancy {
	v := vacancy{Room: r.Room, People: r.people(), Idle: r.phase == Waiting || r.pause != nil}
	if r.tenure == nil || !r.tenure.frozen.Load() && r.tenure.mayRun() {
		botsFinish := v.People == 0 && r.phase == Playing && r.mode.Closed // nobody should wait for that
		v.Seat, v.View = !r.full(ticket{}) && r.pause == nil && !botsFinish, len(r.watchers) < maxWatchers
	}
	return v
}

// bestVacancy names the fullest public room that fits. For a player, only the mode
// may differ from the options, and only if it was left open.
func bestVacancy(vacancies iter.Seq[vacancy], request Request, wanted spec.Options, ladder bool) (best string) {
	most := -1
	for v := range vacancies {
		r := &v.Room
		wanted.Mode = r.Mode
		fits := v.Seat && r.Options == wanted && r.ID == 0 && r.Tournament == "" && r.Ladder == ladder
		if request.Watch {
			fits = v.View && (!v.Idle || request.Options.Bots == NoBots)
		}
		if request.Watch && r.Ladder { // people are the better show
			v.People = 0
		}
		if fits && r.Listed && r.Satisfies(request.Options) && cmp.Or(v.People-most, cmp.Compare(best, r.Name)) > 0 {
			best, most = r.Name, v.People
		}
	}
	return best
}

func (h *Hub) publicName(prefix string) string {
	for number := 1; ; number++ {
		if name := fmt.Sprintf("%s-%d", prefix, number); !h.isOpen(name) && h.kept[name] == nil {
			return name
		}
	}
}
