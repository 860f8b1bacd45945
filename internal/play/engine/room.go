package engine

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/play/grace"
	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
)

// A Room is one that is open. Only its [Hooks] and [Peers] know it by this type.
type Room struct {
	// Room, game and mode change between rounds, under both the engine's lock and the
	// room's, so either is enough to read them. So do claimed and stored.
	spec.Room
	game *sim.Game
	mode sim.Mode
	// kept is nil unless the room is a named one. That is claimed by its first
	// player, and stored unless it is past a limit.
	kept            *spec.Kept
	claimed, stored bool

	engine *Engine
	hooks  Hooks
	// stop ends the room's goroutine.
	stop    func()
	stopped <-chan struct{}
	stage   stage

	// mu guards the rest. People come and go under the engine's lock as well.
	mu       sync.Mutex
	players  sim.BySeat[*player]
	watchers []*Member
	queue    []*Member // the watchers who want a seat
	arrivals int
	tickets  map[visitor]heldTicket
	knocking []string
	history  room.History
	// greeting is told to each player who comes in.
	greeting string
	// reserved is who may sit in a tournament's room.
	reserved  []int64
	staysOpen bool
	closed    bool
	// lastLineup is who was playing when the room closed.
	lastLineup round.Lineup

	panel      *spec.Panel
	panelStale bool
	panelTick  uint32

	tick      uint32
	number    int // of the round
	mapIndex  int
	arena     sim.Map
	day       round.Day // on which the map was chosen
	phase     room.Phase
	ticksLeft int
	saving    bool // as of the last tick: see [Hooks.Saving]
	// starting and restarting are orders that the next tick carries out.
	starting, restarting bool
	pause                *pause
	soloPause            grace.Pause
	// hadCompany says that more than one person has been here since the room last waited with one alone.
	hadCompany bool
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
func (e *Engine) open(wanted spec.Room, kept *spec.Kept) (_ *Room, err error) {
	if limit := e.config.MaxRooms; limit > 0 && len(e.rooms) >= limit {
		return nil, refusal.New("too_many_rooms", "This server has its limit of %s. Join one that is open.", spec.Count(limit, "room"))
	}
	r := e.newRoom(kept)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.hooks, err = e.config.Keeper.Open(r, wanted.Name); err != nil {
		return nil, err
	}
	r.stored = kept != nil && e.named.Get(wanted.Name) == kept
	r.claimed = r.stored
	r.become(wanted)
	if len(r.game.Maps) > 0 {
		r.mapIndex = rand.N(len(r.game.Maps))
	}
	r.newRound()
	e.rooms[r.Name] = r
	r.hooks.Changed()
	e.config.Log.Debug("room opened", "room", r.Name, "game", r.Game)
	e.running.Go(r.run)
	return r, nil
}

func (e *Engine) newRoom(kept *spec.Kept) *Room {
	life, stop := context.WithCancel(context.Background())
	return &Room{kept: kept, engine: e, stop: stop, stopped: life.Done(), tickets: map[visitor]heldTicket{}}
}

func (r *Room) ticks(d time.Duration) int {
	return int(d * time.Duration(r.game.TickRate) / time.Second)
}

func (r *Room) duration(ticks int) time.Duration {
	return time.Duration(ticks) * time.Second / time.Duration(r.game.TickRate)
}

// settle follows any coming or going, under the engine's lock: it fills free seats,
// and closes a room that is empty. It does nothing to nil.
func (r *Room) settle() {
	if r == nil {
		return
	}
	r.mu.Lock()
	r.seatQueue()
	empty := r.people() == 0 && len(r.watchers) == 0 && !r.staysOpen
	r.hooks.Changed()
	r.mu.Unlock()
	if empty {
		r.close("", "")
	}
	r.engine.checkDrained()
}

// close ends the room, under the engine's lock. Whoever is still here goes to the
// lobby with the reason, and the room's goroutine cuts its round short.
func (r *Room) close(code, reason string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return
	}
	r.closed, r.lastLineup = true, r.lineup()
	r.stop()
	r.hooks.Closing(r.stored)
	r.hooks.Changed()
	delete(r.engine.rooms, r.Name)
	for m := range r.audience {
		m.moveTo(nil, nil)
		m.send(room.Event{Kind: room.Left, Code: code, Text: reason})
	}
	for p := range r.everyone {
		r.vacate(p)
	}
	r.watchers, r.queue = nil, nil
	r.keep()
	r.kept = nil // it is the engine's again, and a last result must leave it alone
	r.stored = false
	r.engine.config.Log.Debug("room closed", "room", r.Name)
}
