package room

import (
	"time"

	"github.com/hovershell/hovershell/sim"
)

const (
	seatKept    = 30 * time.Second
	idleLimit   = 3 * time.Minute
	idleWarning = 20 * time.Second
)

// A player holds a seat: a person, or a built-in bot.
type player struct {
	Person
	room   *room
	seat   sim.Seat
	member *Member // nil for a built-in bot, and for a person who is away
	inputs inputQueue
	entry  *entry // nil until the player has played in this round

	ready, benched       bool
	idleTicks, awayTicks int
}

func (p *player) builtIn() bool { return p.ID == 0 }

func (p *player) away() bool { return p.member == nil && !p.builtIn() }

func (p *player) party() Party {
	return Party{Person: p.Person, Seat: p.seat, Team: p.room.mode.Team(p.seat)}
}

func (p *player) attach(m *Member) {
	p.member, p.Via = m, m.person.Via
	p.idleTicks, p.awayTicks = 0, 0
	m.moveTo(p.room, p)
}

// detach parts the seat from its connection. The next one numbers its inputs anew.
func (p *player) detach() {
	p.member.moveTo(nil, nil)
	p.member, p.inputs = nil, inputQueue{}
}

// checkPresence frees the seat of someone who has been away or idle too long.
func (p *player) checkPresence() {
	r := p.room
	switch {
	case p.away():
		if p.awayTicks++; p.awayTicks >= r.ticks(seatKept) {
			r.release(p)
		}
	case p.member != nil && r.phase == Playing && !p.benched:
		switch p.idleTicks++; p.idleTicks {
		case r.ticks(idleLimit - idleWarning):
			p.member.push(Event{Kind: Notice, Code: "idle", Text: "Still there? Move within 20 seconds to keep your seat."})
		case r.ticks(idleLimit):
			p.member.toLobby("idle", "You lost your seat after 3 minutes with no input.")
		}
	}
}

// Ready says whether the member wants the round, or the rematch, to start. It
// has no effect during a round.
func (m *Member) Ready(ready bool) {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	if p := m.player; p != nil && (p.room.phase == Waiting || p.room.phase == Results) {
		p.ready, p.idleTicks = ready, 0
	}
}
