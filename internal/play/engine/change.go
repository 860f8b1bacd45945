package engine

import (
	"slices"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// wanted is what the room is to be in its next round.
func (r *Room) wanted() spec.Room {
	if r.kept != nil {
		return r.kept.Room
	}
	return r.Room
}

// changeWaits reports whether the room has a change to make, and no round in the way.
func (r *Room) changeWaits() bool {
	return r.betweenRounds() && !r.closed && !r.engine.draining.Load() && (r.wanted() != r.Room || r.engine.Game(r.Game) != r.game)
}

// applyChange makes the room what is wanted, under the engine's lock as well.
// Everyone in it enters it anew, since even the game may be another.
func (r *Room) applyChange() {
	r.become(r.engine.Fit(r.wanted()))
	for m := range r.audience {
		m.moveTo(r, m.player)
	}
	r.reseat()
	r.newRound()
	for m := range r.audience {
		r.announce(m, "")
	}
}

func (r *Room) become(wanted spec.Room) {
	r.Room, r.game, r.arena, r.panelStale = wanted, r.engine.Game(wanted.Game), sim.Map{}, true
	r.mode = r.ModeOf(r.game)
	if r.kept != nil {
		r.kept.Room = wanted
	}
}

// reseat fits the players into the seats that the room now has. The last to come
// wait at the head of the queue.
func (r *Room) reseat() {
	r.removeBots()
	people := slices.SortedFunc(r.everyone, func(a, b *player) int { return a.arrived - b.arrived })
	for _, p := range people[min(len(people), r.Seats):] {
		m := p.member
		r.vacate(p)
		if m != nil {
			m.ticket = ticket{arrived: p.arrived, queued: p.arrived - r.arrivals - 1}
			r.addWatcher(m, true)
			m.notice("The room now has fewer seats. You are watching, and get the next free one.")
		}
	}
	r.phase = room.Waiting
	for _, p := range people[:min(len(people), r.Seats)] {
		if int(p.seat) > r.Seats {
			r.players[p.seat] = nil
			p.seat = r.seatFor(p.id, sim.NoTeam)
			r.players[p.seat] = p
		}
	}
}
