package room

import (
	"strconv"

	"github.com/hovershell/hovershell/internal/round"
	"github.com/hovershell/hovershell/sim"
)

// everyone yields the players, in seat order.
func (r *room) everyone(yield func(*player) bool) {
	for seat := range r.players {
		if p := r.players[seat]; p != nil && !yield(p) {
			return
		}
	}
}

// count counts the players who qualify, by team.
func (r *room) count(qualifies func(*player) bool) (byTeam [3]int) {
	for p := range r.everyone {
		if qualifies(p) {
			byTeam[r.mode.Team(p.seat)]++
		}
	}
	return byTeam
}

func total(byTeam [3]int) int { return byTeam[sim.NoTeam] + byTeam[sim.Blue] + byTeam[sim.Red] }

func isPerson(p *player) bool { return !p.builtIn() }

func (r *room) people() int { return total(r.count(isPerson)) }

func seatCount(seats int) string {
	if seats == 1 {
		return "1 seat"
	}
	return strconv.Itoa(seats) + " seats"
}

func (r *room) lineup() (lineup round.Lineup) {
	for p := range r.everyone {
		if !p.benched {
			lineup[p.seat] = p.occupant()
		}
	}
	return lineup
}

// lineupFixed reports whether newcomers must wait for the next round.
func (r *room) lineupFixed() bool {
	return r.phase == Results || r.phase == Playing && r.mode.Closed
}

// bestSeat returns the seat of least cost among those that qualify.
func (r *room) bestSeat(cost func(seat sim.Seat, p *player) (cost int, qualifies bool)) sim.Seat {
	best, least := sim.Nobody, 0
	for seat := sim.Seat(1); int(seat) <= r.Seats; seat++ {
		if c, ok := cost(seat, r.players[seat]); ok && (best == sim.Nobody || c < least) {
			best, least = seat, c
		}
	}
	return best
}

// seatFor picks the side with fewer people, and there a bot's seat unless the
// lineup is fixed. It returns nobody's if a seat would change the round in play:
// by taking a bot out of a closed one, or by putting someone on another side.
func (r *room) seatFor(id int64) sim.Seat {
	people, playing := r.count(isPerson), r.phase == Playing
	before, returning := r.entrants[id]
	return r.bestSeat(func(seat sim.Seat, p *player) (int, bool) {
		team := r.mode.Team(seat)
		cost := 2 * people[team]
		if (p != nil) == r.lineupFixed() {
			cost++
		}
		if playing && returning && seat == before.seat {
			cost = -1
		}
		free := p == nil || p.builtIn() && (!playing || !r.mode.Closed)
		return cost, free && (!playing || !returning || team == r.mode.Team(before.seat))
	})
}

func (r *room) seatMember(m *Member, seat sim.Seat) {
	p := &player{persona: m.who, room: r, seat: seat, benched: r.lineupFixed()}
	r.notify(p, "joined")
	r.players[seat], p.identity.player = p, p
	p.attach(m)
	r.announceSeat(p)
}

func (r *room) announceSeat(p *player) {
	p.member.Send(Event{Kind: Entered, Room: new(r.info()), Seat: p.seat})
}

// release frees a person's seat, under the hub's lock. The caller must settle the room.
func (r *room) release(p *player) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if p.member != nil {
		p.detach()
	}
	r.vacate(p)
	r.notify(p, "left")
}

func (r *room) vacate(p *player) {
	if r.players[p.seat] = nil; !p.builtIn() {
		p.identity.player = nil
		r.hub.people.forgetIfGone(p.identity)
	}
}

// evenTeams moves people over, between rounds, when departures have left one
// side two or more ahead.
func (r *room) evenTeams() {
	for seat := r.Seats; seat > 0 && r.mode.Teams; seat-- {
		people, p := r.count(isPerson), r.players[seat]
		if p != nil && !p.builtIn() && 2*people[r.mode.Team(p.seat)] > total(people)+1 {
			r.players[seat] = nil
			p.seat = r.seatFor(p.id)
			if r.players[p.seat] = p; p.member != nil {
				r.announceSeat(p)
			}
		}
	}
}
