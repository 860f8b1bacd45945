package room

import (
	"slices"

	"github.com/hovershell/hovershell/sim"
)

var botNames = sim.BySeat[string]{"", "Anvil", "Bolt", "Cinder", "Dynamo", "Ember", "Flux", "Gasket", "Halo"}

// everyone yields the players, in seat order.
func (r *room) everyone(yield func(*player) bool) {
	for seat := range r.players {
		if p := r.players[seat]; p != nil && !yield(p) {
			return
		}
	}
}

// audience yields the members who see the room.
func (r *room) audience(yield func(*Member) bool) {
	for p := range r.everyone {
		if p.member != nil && !yield(p.member) {
			return
		}
	}
	for _, m := range r.watchers {
		if !yield(m) {
			return
		}
	}
}

// headcount counts people and built-in bots, by team.
func (r *room) headcount() (people, bots [3]int) {
	for p := range r.everyone {
		if p.builtIn() {
			bots[r.mode.Team(p.seat)]++
		} else {
			people[r.mode.Team(p.seat)]++
		}
	}
	return people, bots
}

func total(byTeam [3]int) int { return byTeam[sim.NoTeam] + byTeam[sim.Blue] + byTeam[sim.Red] }

func (r *room) people() int {
	people, _ := r.headcount()
	return total(people)
}

func (r *room) full() bool { return r.people() >= r.seats }

// lineupFixed reports whether newcomers must wait for the next round.
func (r *room) lineupFixed() bool {
	return r.phase == Results || r.phase == Playing && r.mode.Closed
}

// bestSeat returns the seat of least cost among those that qualify.
func (r *room) bestSeat(cost func(seat sim.Seat, p *player) (cost int, qualifies bool)) sim.Seat {
	best, least := sim.Nobody, 0
	for seat := sim.Seat(1); int(seat) <= r.seats; seat++ {
		if c, ok := cost(seat, r.players[seat]); ok && (best == sim.Nobody || c < least) {
			best, least = seat, c
		}
	}
	return best
}

// seatForPerson picks the side with fewer people. A bot's seat is taken first,
// unless that would change a lineup that is fixed.
func (r *room) seatForPerson() sim.Seat {
	people, _ := r.headcount()
	return r.bestSeat(func(seat sim.Seat, p *player) (int, bool) {
		cost := 2 * people[r.mode.Team(seat)]
		if (p != nil) == r.lineupFixed() {
			cost++
		}
		return cost, p == nil || p.builtIn()
	})
}

func (r *room) seatMember(m *Member) {
	p := &player{Person: m.person, room: r, benched: r.lineupFixed()}
	r.notify("%s joined", p.Label())
	r.place(p)
	r.hub.seated[p.ID] = p
	p.attach(m)
	m.announceSeat()
}

func (r *room) place(p *player) {
	p.seat = r.seatForPerson()
	if bot := r.players[p.seat]; bot != nil {
		r.vacate(bot)
	}
	r.players[p.seat] = p
}

func (m *Member) announceSeat() {
	info := m.room.info()
	m.push(Event{Kind: Entered, Room: &info, Seat: m.party().Seat})
}

func (r *room) vacate(p *player) {
	r.players[p.seat] = nil
	if r.phase == Playing {
		r.tally.withdraw(p)
	}
}

// release frees the seat of a person who has no connection to it.
func (r *room) release(p *player) {
	r.vacate(p)
	delete(r.hub.seated, p.ID)
	r.notify("%s left", p.Label())
	r.closeIfEmpty()
	r.seatQueue()
}

// seatQueue gives free seats to the spectators who have waited longest.
func (r *room) seatQueue() {
	for len(r.queue) > 0 && !r.full() && !r.expecting {
		m := r.queue[0]
		r.queue = slices.Delete(r.queue, 0, 1)
		// Someone who has since sat down through another connection keeps that seat.
		if r.hub.seated[m.person.ID] == nil {
			r.watchers = without(r.watchers, m)
			r.seatMember(m)
		}
	}
}

func (r *room) addWatcher(m *Member, queue bool) {
	r.watchers = append(r.watchers, m)
	m.moveTo(r, nil)
	m.announceSeat()
	if queue {
		r.queue = append(r.queue, m)
	}
}

func (r *room) removeWatcher(m *Member) {
	r.watchers, r.queue = without(r.watchers, m), without(r.queue, m)
	m.moveTo(nil, nil)
	r.closeIfEmpty()
}

func without(members []*Member, m *Member) []*Member {
	return slices.DeleteFunc(members, func(other *Member) bool { return other == m })
}

// adjustBots adds bots to the smaller side, or takes them from the larger,
// until the room has the number of players that its game likes.
func (r *room) adjustBots() {
	for r.bots != NoBots && !r.lineupFixed() {
		people, bots := r.headcount()
		surplus := total(bots) - max(0, min(r.game.FillTo, r.seats)-total(people))
		if surplus == 0 {
			return
		}
		seat := r.bestSeat(func(seat sim.Seat, p *player) (int, bool) {
			side := people[r.mode.Team(seat)] + bots[r.mode.Team(seat)]
			if surplus > 0 {
				return -side, p != nil && p.builtIn()
			}
			return side, p == nil
		})
		if surplus > 0 {
			r.vacate(r.players[seat])
		} else {
			r.players[seat] = &player{Person: Person{Name: botNames[seat], Bot: true}, room: r, seat: seat}
		}
	}
}

// evenTeams moves people over, between rounds, when departures have left one
// side two or more ahead.
func (r *room) evenTeams() {
	for seat := r.seats; seat > 0 && r.mode.Teams; seat-- {
		people, _ := r.headcount()
		p := r.players[seat]
		if p != nil && !p.builtIn() && 2*people[r.mode.Team(p.seat)] > total(people)+1 {
			r.players[seat] = nil
			r.place(p)
			if p.member != nil {
				p.member.announceSeat()
			}
		}
	}
}
