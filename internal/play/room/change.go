package room

import (
	"slices"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// SetGames replaces the games with the same ones and other maps. Each room takes
// them up between rounds.
func (h *Hub) SetGames(games []sim.Game) {
	h.games.Store(&games)
	if h.edge != nil && h.edge.node.host != nil {
		h.edge.node.host.hub.SetGames(games)
	}
}

// game returns the game of a name, or nil.
func (h *Hub) game(name string) *sim.Game {
	games := h.Games()
	for i := range games {
		if games[i].Name == name {
			return &games[i]
		}
	}
	return nil
}

// fit gives up whatever in a room's options the games no longer offer.
func (h *Hub) fit(r spec.Room) spec.Room {
	r.Options = options.Fit(r.Options, h.Games())
	if r.Tournament == "" {
		r.Rated = r.Listed && r.Standard(h.game(r.Game))
	}
	return r
}

// wanted is what the room is to be in its next round.
func (r *room) wanted() spec.Room {
	if r.kept != nil {
		return r.kept.Room
	}
	return r.Room
}

// changeWaits reports whether the room has a change to make, and no round in the way.
func (r *room) changeWaits() bool {
	between := r.phase == Waiting || r.phase == Countdown || r.resultsOver()
	return between && !r.closed && !r.hub.draining.Load() && (r.wanted() != r.Room || r.hub.game(r.Game) != r.game)
}

// applyChange makes the room what is wanted, under the hub's lock as well.
// Everyone in it enters it anew, since even the game may be another.
func (r *room) applyChange() {
	r.become(r.hub.fit(r.wanted()))
	for m := range r.audience {
		m.moveTo(r, m.player)
	}
	r.reseat()
	r.newRound()
	for m := range r.audience {
		r.announce(m, "")
	}
}

func (r *room) become(wanted spec.Room) {
	r.Room, r.game, r.arena, r.panelStale = wanted, r.hub.game(wanted.Game), sim.Map{}, true
	r.mode = r.ModeOf(r.game)
	if r.kept != nil {
		r.kept.Room = wanted
	}
}

// reseat fits the players into the seats that the room now has. The last to come
// wait at the head of the queue.
func (r *room) reseat() {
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
	r.phase = Waiting
	for _, p := range people[:min(len(people), r.Seats)] {
		if int(p.seat) > r.Seats {
			r.players[p.seat] = nil
			p.seat = r.seatFor(p.id, sim.NoTeam)
			r.players[p.seat] = p
		}
	}
}
