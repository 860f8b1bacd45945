package engine

import (
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// everyone yields the players, in seat order.
func (r *Room) everyone(yield func(*player) bool) {
	for seat := range r.players {
		if p := r.players[seat]; p != nil && !yield(p) {
			return
		}
	}
}

// count counts the players who qualify, by team.
func (r *Room) count(qualifies func(*player) bool) (byTeam [3]int) {
	for p := range r.everyone {
		if qualifies(p) {
			byTeam[r.mode.Team(p.seat)]++
		}
	}
	return byTeam
}

func total(byTeam [3]int) int { return byTeam[sim.NoTeam] + byTeam[sim.Blue] + byTeam[sim.Red] }

func isPerson(p *player) bool { return !p.builtIn() }

func (r *Room) people() int { return total(r.count(isPerson)) }

func isPresent(p *player) bool { return p.member != nil }

func (r *Room) present() int { return total(r.count(isPresent)) }

func (r *Room) lineup() (lineup round.Lineup) {
	level := r.difficulty().Level()
	for p := range r.everyone {
		if !p.benched && !p.unconfirmed {
			lineup[p.seat] = p.occupant()
		}
		if !p.benched && p.builtIn() {
			lineup[p.seat].Level = level
		}
	}
	return lineup
}

// lineupFixed reports whether newcomers must wait for the next round.
func (r *Room) lineupFixed() bool {
	return r.phase == room.Results || r.phase == room.Playing && r.mode.Closed
}

// bestSeat returns the seat of least cost among those that qualify.
func (r *Room) bestSeat(cost func(seat sim.Seat, p *player) (cost int, qualifies bool)) sim.Seat {
	best, least := sim.Nobody, 0
	for seat := sim.Seat(1); int(seat) <= r.lastSeat(); seat++ {
		if c, ok := cost(seat, r.players[seat]); ok && (best == sim.Nobody || c < least) {
			best, least = seat, c
		}
	}
	return best
}

// seatFor picks the side that is asked for if the room allows, or else the one
// with fewer people, and there a bot's seat unless the lineup is fixed. It returns
// nobody's if a seat would change the round in play: by taking a bot out of a
// closed one, or by putting someone on another side.
func (r *Room) seatFor(id int64, side sim.Team) sim.Seat {
	people, playing, welcome := r.count(isPerson), r.phase == room.Playing, r.welcomes(side)
	before, returning := r.entrants[id]
	returning = returning && playing
	return r.bestSeat(func(seat sim.Seat, p *player) (int, bool) {
		team := r.mode.Team(seat)
		cost, asked := 2*people[team], welcome && team == side
		if asked {
			cost = -2
		}
		if (p != nil) == r.lineupFixed() {
			cost++
		}
		if returning && seat == before.seat {
			cost = -3
		}
		free := p == nil || p.builtIn() && (!playing || !r.mode.Closed)
		return cost, free && (!returning || team == r.mode.Team(before.seat)) && (int(seat) <= r.Seats || asked || returning && int(before.seat) > r.Seats)
	})
}

func (r *Room) seatMember(m *Member, seat sim.Seat) {
	p := &player{persona: m.who, room: r, seat: seat, arrived: m.ticket.arrived, benched: r.lineupFixed()}
	_, returning := r.entrants[m.who.id]
	p.newcomer = m.origin.Newcomer && !returning
	m.ticket.queued = 0
	if r.welcomes(m.side) && r.ownSides() {
		p.chosen = m.side
	} else {
		p.invited = r.welcomes(m.side) && p.team() == m.side
	}
	r.notify(p.persona, p.party(), "joined")
	r.players[seat], p.player = p, p
	p.attach(m)
	p.confirm()
	if r.phase == room.Waiting && r.Bots != spec.NoBots && r.canStart() {
		r.startCountdown()
	}
	r.announce(m, "")
}

// release frees a person's seat, under the engine's lock. The caller must settle the room.
func (r *Room) release(p *player) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if p.member != nil {
		p.detach()
	}
	r.vacate(p)
	r.notify(p.persona, p.party(), "left")
}

func (r *Room) vacate(p *player) {
	r.players[p.seat] = nil
	if !p.builtIn() {
		p.player, r.panelStale = nil, true
		r.engine.people.forgetIfGone(p.identity)
	}
}
