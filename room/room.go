package room

import (
	"math/rand/v2"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/round"
	"github.com/hovershell/hovershell/internal/spec"
	"github.com/hovershell/hovershell/sim"
)

type room struct {
	spec.Room
	hub  *Hub
	game *sim.Game
	mode sim.Mode
	stop chan struct{}

	// mu guards the rest. People come and go under the hub's lock as well.
	mu       sync.Mutex
	players  sim.BySeat[*player]
	watchers []*Member
	queue    []*Member // the watchers who want a seat
	history  history
	closed   bool
	// lastLineup is who was playing when the room closed.
	lastLineup round.Lineup

	tick      uint32
	number    int // of the round
	mapIndex  int
	arena     sim.Map
	day       round.Day // on which the map was chosen
	phase     Phase
	ticksLeft int
	// entrants are the people who have played in this round, by ID.
	entrants map[int64]entrant

	tickTook, tickLate time.Duration
}

// An entrant is remembered so that they come back to the same side, and are named
// in the result.
type entrant struct {
	persona
	seat sim.Seat
}

func (h *Hub) open(game *sim.Game, wanted spec.Room) (*room, error) {
	if limit := h.config.MaxRooms; limit > 0 && len(h.rooms) >= limit {
		return nil, refuse("too_many_rooms", "This server has its limit of %d rooms. Join one that is open.", limit)
	}
	r := &room{Room: wanted, hub: h, game: game, mode: wanted.ModeOf(game), stop: make(chan struct{})}
	if len(game.Maps) > 0 {
		r.mapIndex = rand.N(len(game.Maps))
	}
	r.newRound()
	h.rooms[r.Name] = r
	h.config.Log.Debug("room opened", "room", r.Name, "game", r.Game)
	h.running.Go(r.run)
	return r, nil
}

func (r *room) ticks(d time.Duration) int {
	return int(d * time.Duration(r.game.TickRate) / time.Second)
}

// settle follows any coming or going, under the hub's lock: it fills free seats,
// and closes a room that is empty. It does nothing to nil.
func (r *room) settle() {
	if r == nil {
		return
	}
	r.mu.Lock()
	r.seatQueue()
	empty := r.people() == 0 && len(r.watchers) == 0
	r.mu.Unlock()
	if empty {
		r.close("", "")
	}
	r.hub.checkDrained()
}

// close ends the room, under the hub's lock. Whoever is still here goes to the
// lobby with the reason, and the room's goroutine cuts its round short.
func (r *room) close(code, reason string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return
	}
	r.closed, r.lastLineup = true, r.lineup()
	close(r.stop)
	delete(r.hub.rooms, r.Name)
	for m := range r.audience {
		m.moveTo(nil, nil)
		m.Send(Event{Kind: Left, Code: code, Text: reason})
		r.hub.lobby.enter(m)
	}
	for p := range r.everyone {
		r.vacate(p)
	}
	r.watchers, r.queue = nil, nil
	r.hub.config.Log.Debug("room closed", "room", r.Name)
}
