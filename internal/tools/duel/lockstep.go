package duel

import (
	"context"
	"time"

	"github.com/hovershell/hovershell/internal/transport/convert"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

// mostSaved is how much of the time that a bot has saved on earlier ticks it may
// spend on one. Without that, a busy machine would change results.
const mostSaved = time.Second

// pacing is how a program is keeping up.
type pacing struct {
	// shownAt is when this tick began for it.
	shownAt time.Time
	// unsent says that it has not had the newest state.
	unsent bool
	// owesInput says that this tick waits for its Input.
	owesInput bool
	// stamps says that it has ever sent Input.tick.
	stamps bool
	// heardAt is when its latest message of this tick came, and heardInput says
	// that any was an Input.
	heardAt    time.Time
	heardInput bool
	late       bool
	saved      time.Duration
	// silent adds up the ticks since it last showed that it is playing.
	silent time.Duration
	// overdue adds up the ticks that it did not answer in time.
	overdue time.Duration
}

// show sends a tick. A program that has fallen behind gets fewer states, as on a
// live server.
func (p *program) show(changed bool, kills []sim.Kill) {
	b := p.bout
	if p.forfeit != "" {
		return
	}
	for _, kill := range kills {
		p.send(p.conn, protocol.ActionKilled, convert.Killed(b.killed(kill)))
	}
	p.unsent = p.unsent || changed
	p.owesInput = p.unsent && len(b.game.Controls) > 0
	if behind := p.late && !p.conn.ready(); p.unsent && (!behind || b.round.Over()) {
		frame := b.frame(p.seat)
		p.send(p.conn, b.actions.State, convert.State(frame, frame.Terrain != p.terrain))
		p.terrain, p.unsent = frame.Terrain, false
	}
	p.shownAt, p.heardAt, p.heardInput = time.Now(), time.Time{}, false
}

// owesAnswer reports whether a question is all that the program can act on.
func (p *program) owesAnswer() bool {
	turn := p.bout.round.Turn(p.seat)
	return turn.ID > p.answered && (!turn.Meanwhile || len(p.bout.game.Controls) == 0)
}

func (p *program) settled() bool { return p.forfeit != "" || !p.owesInput && !p.owesAnswer() }

// await takes messages until the program has answered the tick, or its time is up.
// What follows the answer stays for the next tick, however soon it comes.
func (p *program) await(ctx context.Context) {
	if len(p.bout.game.Controls) == 0 && p.settled() {
		// Nothing else would read what it says out of turn.
		p.receiveWaiting(func() bool { return p.forfeit != "" })
	}
	if p.settled() {
		return
	}
	allowed := p.bout.tickTime() + p.saved
	deadline := time.NewTimer(time.Until(p.shownAt.Add(allowed)))
	defer deadline.Stop()
	for p.late = false; !p.settled() && !p.late; {
		select {
		case m := <-p.listener.inbox:
			p.receive(m)
		case <-deadline.C:
			p.receiveWaiting(p.settled)
			p.late = !p.settled()
		case <-ctx.Done():
			return
		}
	}
	if p.late {
		p.miss(allowed)
		return
	}
	waited := min(max(p.heardAt.Sub(p.shownAt), 0), allowed)
	p.saved, p.silent = min(allowed-waited, mostSaved), 0
}

// miss tells a hung program from one that is slow, or sends only what changes.
func (p *program) miss(waited time.Duration) {
	p.lateTicks++
	p.saved, p.silent, p.overdue = 0, p.silent+waited, p.overdue+waited
	what, alive := "hung: it neither read nor sent anything for", p.conn.ponged.Swap(false) || !p.heardAt.IsZero()
	if p.owesAnswer() {
		what, alive = "hung: it left a question unanswered for", false
	} else if p.stamps {
		what, alive = "hung: it sent no input for", p.heardInput
	}
	if alive {
		p.silent = 0
	} else if p.silent >= p.bout.Patience {
		p.timeOut(what)
	}
	if limit := p.bout.Thinking; limit > 0 && p.overdue > limit {
		p.failLate("it kept the round waiting for over %v in late ticks: it is slow, or its inputs do not repeat the state's tick (see --thinking)", limit)
	}
}
