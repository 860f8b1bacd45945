package room

import (
	"math/rand/v2"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// A room's fields are guarded by the hub's lock, apart from those that never change.
type room struct {
	options
	hub    *Hub
	name   string
	listed bool
	stop   chan struct{}

	players  sim.BySeat[*player]
	watchers []*Member
	queue    []*Member // the watchers who want a seat
	history  history
	// expecting keeps the room, and a seat in it, for a Join that is under way.
	expecting bool
	closed    bool

	tick      uint32
	round     int
	mapIndex  int
	settings  sim.Settings
	phase     Phase
	ticksLeft int
	tally     tally

	tickTook, tickLate time.Duration
}

func (h *Hub) open(name string, listed bool, o options) (*room, error) {
	if limit := h.config.MaxRooms; limit > 0 && len(h.rooms) >= limit {
		return nil, refuse("too_many_rooms", "This server has its limit of %d rooms. Join one that is open.", limit)
	}
	r := &room{options: o, hub: h, name: name, listed: listed, stop: make(chan struct{})}
	if len(o.maps) > 0 {
		r.mapIndex = rand.N(len(o.maps))
	}
	r.newRound()
	h.rooms[name] = r
	h.config.Log.Debug("room opened", "room", name, "game", o.game.Name)
	h.running.Go(r.run)
	return r, nil
}

func (r *room) info() Info {
	return Info{
		Name:      r.name,
		Game:      r.game,
		Listed:    r.listed,
		Mode:      r.mode,
		Map:       r.settings.Map.Name,
		Bots:      r.bots,
		Seats:     r.seats,
		RoundTime: r.roundTime,
		Players:   r.people(),
		Watchers:  len(r.watchers),
		Phase:     r.phase,
		TimeLeft:  time.Duration(r.ticksLeft) * time.Second / time.Duration(r.game.TickRate),
		TickTook:  r.tickTook,
		TickLate:  r.tickLate,
	}
}

func (r *room) ticks(d time.Duration) int {
	return int(d * time.Duration(r.game.TickRate) / time.Second)
}

func (r *room) closeIfEmpty() {
	if r.people() == 0 && len(r.watchers) == 0 && !r.expecting {
		r.close("", "")
	}
}

// close ends the room. A round in play is recorded as cut short, and whoever is
// still here goes to the lobby with the reason.
func (r *room) close(code, reason string) {
	if r.closed {
		return
	}
	if r.phase == Playing {
		r.finishRound(false)
	}
	r.closed = true
	close(r.stop)
	delete(r.hub.rooms, r.name)
	for m := range r.audience {
		m.moveTo(nil, nil)
		m.push(Event{Kind: Left, Code: code, Text: reason})
		m.replay(r.hub.history)
	}
	for p := range r.everyone {
		delete(r.hub.seated, p.ID)
	}
	r.players, r.watchers, r.queue = sim.BySeat[*player]{}, nil, nil
	r.hub.config.Log.Debug("room closed", "room", r.name)
	r.hub.checkDrained()
}
