package engine

import (
	"fmt"
	"strings"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
)

// ladderPrefix starts the names of the rooms where bots meet, whatever their game.
const ladderPrefix = "ladder"

// A directory is the open rooms, by name.
type directory map[string]*Room

// roomFor finds or makes the room that a request is for, if the member may enter it.
func (e *Engine) roomFor(m *Member, request room.Request, game *sim.Game) (*Room, error) {
	wanted := request.Options.Complete(game)
	switch r := e.rooms[request.Room]; {
	case r != nil && r != m.room && r.reusesName(request):
		request.Room = ""
	case r != nil:
		return r, r.enterOpen(m, request, wanted)
	case room.IsSoloName(request.Room) && wanted.ModeOf(game).Solo(): // it has closed, and another will do
		request.Room = ""
	}
	// A bot that comes back to a ladder room which has closed gets another.
	ladder := m.who.bot && !request.Watch && (request.Room == "" || room.PublicPrefix(request.Room) == ladderPrefix && e.named.Get(request.Room) == nil)
	switch public := e.PublicGame(request.Room); {
	case ladder:
		if r := e.rooms.quickMatch(request, wanted, true); r != nil {
			return r, nil
		}
		request.Room = e.publicName(ladderPrefix)
	case room.IsChallengeName(request.Room) && !request.Watch:
		return e.open(e.ChallengeRoom(request, game), nil)
	case strings.Contains(request.Room, "."):
		return nil, refusal.New("no_room", "There is no room %s now.", request.Room)
	case request.Room != "" && public == nil:
		return e.openNamed(m, request, wanted)
	case public != nil && request.Options.Game == "":
		request.Options.Game, game = public.Name, public
		if wanted = request.Options.Complete(game); options.Check(wanted, game) != nil {
			wanted = spec.Defaults(game)
		}
	case public == nil || public.Name != game.Name:
		if r := e.rooms.quickMatch(request, wanted, false); r != nil {
			return r, nil
		}
		request.Room = e.publicName(game.Name)
	}
	if wanted.ModeOf(game).Solo() {
		return e.openSolo(m, request, wanted)
	}
	return e.open(spec.Room{Name: request.Room, Options: wanted, Listed: true, Rated: wanted.Standard(game), Ladder: ladder}, nil)
}

// reusesName reports whether a request was for another quick match, which has closed and left this one its name.
func (r *Room) reusesName(request room.Request) bool {
	return r.Listed && r.kept == nil && r.Tournament == "" && !r.Ladder && !request.Watch && request.Options.Game == r.Game && !r.Satisfies(request.Options)
}

// quickMatch returns the best public room for a request, if there is one.
func (rooms directory) quickMatch(request room.Request, wanted spec.Options, ladder bool) *Room {
	return rooms[room.BestVacancy(func(yield func(room.Vacancy) bool) {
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

func (r *Room) vacancy() room.Vacancy {
	v := room.Vacancy{Info: r.info()}
	if r.hooks.Running() {
		botsFinish := v.Info.Players == 0 && r.phase == room.Playing && r.mode.Closed // nobody should wait for that
		v.TakesPlayer, v.TakesWatcher = !r.full(ticket{}) && r.pause == nil && !botsFinish, len(r.watchers) < maxWatchers
	}
	return v
}

func (e *Engine) publicName(prefix string) string {
	for number := 1; ; number++ {
		if name := fmt.Sprintf("%s-%d", prefix, number); !e.isOpen(name) && e.named.Get(name) == nil {
			return name
		}
	}
}
