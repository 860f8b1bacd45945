package room

import (
	"math/rand/v2"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/saved"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

type room struct {
	// Room, game and mode change between rounds, under both the hub's lock and the
	// room's, so either is enough to read them. So do claimed and stored.
	spec.Room
	game *sim.Game
	mode sim.Mode
	// kept is nil unless the room is a named one. That is claimed by its first
	// player, and stored unless it is past a limit.
	kept            *spec.Kept
	claimed, stored bool

	hub  *Hub
	stop chan struct{}
	// tenure is nil outside a cluster.
	tenure *tenure

	// mu guards the rest. People come and go under the hub's lock as well.
	mu       sync.Mutex
	players  sim.BySeat[*player]
	watchers []*Member
	queue    []*Member // the watchers who want a seat
	arrivals int
	tickets  map[returner]heldTicket
	knocking []string
	history  history
	// news is told to each player who comes in.
	news string
	// reserved is who may sit in a tournament's room.
	reserved  []int64
	staysOpen bool
	closed    bool
	// lastLineup is who was playing when the room closed, and saving is set if it will open again.
	lastLineup round.Lineup
	saving     *saved.Room

	panel      *spec.Panel
	panelStale bool
	panelTick  uint32

	tick      uint32
	number    int // of the round
	mapIndex  int
	arena     sim.Map
	day       round.Day // on which the map was chosen
	phase     Phase
	ticksLeft int
	// starting and restarting are orders that the next tick carries out.
	starting, restarting bool
	pause                *pause
	// entrants are the people who have played in this round, by ID. returned has
	// the old and new IDs of guests who came back after a restart.
	entrants map[int64]entrant
	returned [][2]int64
	// roundID is that of the latest round to be set up.
	roundID int64
	// lastResult is the ID of the latest to be reported. shownResult is that of the latest
	// on screen, and showStakes changes its ratings there.
	lastResult, shownResult int64
	showStakes              func([]rating.Stake)

	tickTook, tickLate time.Duration
}

// An entrant is remembered so that they come back to the same side, and are named
// in the result.
type entrant struct {
	persona
	seat sim.Seat
}

// open takes nil for a room that is not a named one.
func (h *Hub) open(wanted spec.Room, kept *spec.Kept) (*room, error) {
	r, err := h.newRoom(wanted, kept)
	if err == nil {
		h.running.Go(r.run)
	}
	return r, err
}

// newRoom leaves it to the caller to run the room.
func (h *Hub) newRoom(wanted spec.Room, kept *spec.Kept) (*room, error) {
	if limit := h.config.MaxRooms; limit > 0 && len(h.rooms) >= limit {
		return nil, refuse("too_many_rooms", "This server has its limit of %d rooms. Join one that is open.", limit)
	}
	r := h.blankRoom(kept)
	if h.host != nil {
		if err := h.host.claim(r, wanted.Name); err != nil {
			return nil, err
		}
	}
	r.stored = kept != nil && h.kept[wanted.Name] == kept
	r.claimed = r.stored
	r.become(wanted)
	if len(r.game.Maps) > 0 {
		r.mapIndex = rand.N(len(r.game.Maps))
	}
	r.newRound()
	h.rooms[r.Name] = r
	r.noteChange()
	h.config.Log.Debug("room opened", "room", r.Name, "game", r.Game)
	return r, nil
}

func (h *Hub) blankRoom(kept *spec.Kept) *room {
	return &room{kept: kept, hub: h, stop: make(chan struct{}), tickets: map[returner]heldTicket{}}
}

func (r *room) ticks(d time.Duration) int {
	return int(d * time.Duration(r.game.TickRate) / time.Second)
}

func (r *room) duration(ticks int) time.Duration {
	return time.Duration(ticks) * time.Second / time.Duration(r.game.TickRate)
}

// settle follows any coming or going, under the hub's lock: it fills free seats,
// and closes a room that is empty. It does nothing to nil.
func (r *room) settle() {
	if r == nil {
		return
	}
	r.mu.Lock()
	r.seatQueue()
	empty := r.people() == 0 && len(r.watchers) == 0 && !r.staysOpen
	r.mu.Unlock()
	if empty {
		r.close("", "")
	}
	r.noteChange()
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
	r.tenure.close()
	r.noteChange()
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
	r.keep()
	if r.stored && r.tenure != nil {
		r.hub.host.noteClosed(r.Name)
	}
	r.kept = nil // it is the hub's again, and a last result must leave it alone
	r.stored = false
	r.hub.config.Log.Debug("room closed", "room", r.Name)
}
