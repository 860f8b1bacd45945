package engine

import (
	"net/netip"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/sim"
)

const (
	idleLimit   = 3 * time.Minute
	idleWarning = 20 * time.Second
)

// A player holds a seat: a person, or a built-in bot. Its room's lock guards it.
type player struct {
	persona
	room *Room
	seat sim.Seat
	// member is nil for a built-in bot, and for a person who is away. It changes
	// under the engine's lock as well.
	member  *Member
	address netip.Prefix
	// mistakable keeps a restored seat from every guest: the wrong one would see its secrets.
	mistakable bool
	arrived    int // as on a ticket
	// chosen is the side that they asked for. In a public room, invited says that
	// they came to be on their side with a friend.
	chosen  sim.Team
	invited bool

	// newcomer lasts until their visit's first round is over. asksPause says that their help or menu is open.
	newcomer, asksPause bool

	ready, benched       bool
	forfeited            bool // and has been told
	idleTicks, awayTicks int
	// ack and ackTicks are those of the input that this tick plays.
	ack, ackTicks uint32

	// turn is what they are being asked. answered is the ID of the last that they
	// answered, and answer waits for the next tick.
	turn     round.Turn
	answered uint32
	answer   *sim.Answer
	// excused means that the game wants nothing of them yet, so they are not idle.
	excused bool

	// unconfirmed keeps an account out of the round until no peer has it seated.
	// hasSecrets says that its last frame was its own.
	unconfirmed, hasSecrets bool
}

func (p *player) builtIn() bool { return p.id == 0 }

func (p *player) away() bool { return p.member == nil && !p.builtIn() }

// client is nil for a built-in bot, and for a person who is away.
func (p *player) client() room.Client {
	if p.member == nil {
		return nil
	}
	return p.member.client
}

func (p *player) party() room.Party {
	return room.Party{Person: p.person(), Seat: p.seat, Team: p.team()}
}

func (p *player) occupant() round.Occupant {
	return round.Occupant{Player: round.Player{ID: p.id, Bot: p.bot}, Away: p.away(), Newcomer: p.newcomer}
}

func (p *player) attach(m *Member) {
	p.member, p.via, p.address, p.room.panelStale = m, m.who.via, m.origin.Address, true
	p.idleTicks, p.awayTicks, p.asksPause = 0, 0, false
	p.benched = p.benched && p.room.lineupFixed()
	m.moveTo(p.room, p)
}

// detach parts the seat from its connection.
func (p *player) detach() {
	p.member.moveTo(nil, nil)
	p.member, p.ack, p.ackTicks, p.room.panelStale = nil, 0, 0, true
}

// age counts a tick of being away or idle.
func (p *player) age() {
	r := p.room
	switch {
	case p.builtIn():
	case p.member == nil:
		p.awayTicks++
	case p.member.client.TakeActive():
		p.idleTicks = 0
	case r.inPlay() && !p.benched && !p.excused:
		p.idleTicks++
		if p.idleTicks == r.ticks(idleLimit-idleWarning) {
			p.member.send(room.Event{Kind: room.Notice, Code: "idle", Text: "Still there? Move within 20 seconds to keep your seat."})
		}
	}
}

// overdue reports whether a player has been away or idle for too long.
func (p *player) overdue() bool {
	if p.member == nil {
		return p.awayTicks >= p.room.ticks(room.KeptAfterDrop)
	}
	return p.idleTicks >= p.room.ticks(idleLimit)
}

// maintain ages the players, frees the seats of those who are overdue, changes the
// room's options and seats whoever was waiting for a round to end. Only the last
// three need the engine's lock.
func (r *Room) maintain(s *stage) {
	r.mu.Lock()
	for p := range r.everyone {
		p.age()
	}
	if r.restarting && !r.closed {
		r.restart(s)
	}
	due := r.firstOverdue() != nil || r.nextInQueue() != nil || r.changeWaits()
	r.mu.Unlock()
	if !due {
		return
	}
	r.engine.mu.Lock()
	defer r.engine.mu.Unlock()
	for {
		r.mu.Lock()
		p := r.firstOverdue()
		if p == nil && r.changeWaits() {
			r.applyChange()
		}
		r.mu.Unlock()
		switch {
		case p == nil:
			r.settle()
			return
		case p.member == nil:
			r.release(p)
		default:
			p.member.toLobby("idle", "You lost your seat after 3 minutes with no input.")
		}
	}
}

func (r *Room) firstOverdue() *player {
	for p := range r.everyone {
		if p.overdue() {
			return p
		}
	}
	return nil
}

// Ready says whether the member wants the round, or the rematch, to start. During
// a solo run it starts the run again, and during any other round it has no effect.
func (m *Member) Ready(ready bool) error {
	return m.inRoom(func(r *Room, p *player) error {
		if phase, _ := r.shownPhase(); p != nil && !r.soloPause.Holds() && (phase == room.Waiting || phase == room.Results) {
			p.ready, p.idleTicks = ready, 0
		} else if p != nil && ready && phase == room.Playing && r.mode.Solo() && r.mode.HasBoard() && !r.engine.draining.Load() {
			r.restarting = true
		}
		return nil
	})
}
