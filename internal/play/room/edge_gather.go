package room

import (
	"sync"
	"time"

	"github.com/hovershell/hovershell/sim"
)

const (
	// gatherMargin allows for frames that come unevenly, and for an input's way through NATS.
	gatherMargin = 3 * time.Millisecond
	// Rooms that step within gatherSpread of each other share a gathering.
	gatherSpread = 4 * time.Millisecond
	// With busyRooms in a gathering, an input that comes just after it waits for the next,
	// though it might still make the step. Sending each alone would double what NATS costs.
	busyRooms = 4
)

// A gathering is [room.gather] for rooms on other nodes. Their inputs leave together.
type gathering struct {
	first, due time.Time
	timer      *time.Timer

	mu      sync.Mutex
	begun   bool
	mirrors []*mirror
}

// gatherBefore judges a room's next step from the frame that has just come.
// Front ends that it leaves out read at once.
func (v *mirror) gatherBefore(frame *Frame) {
	e, tick := v.edge, time.Second/time.Duration(frame.Room.Game.TickRate)
	var wait time.Duration
	if delay, known := e.delays.Load(v.hostID()); known && frame.StillSince == 0 {
		wait = tick - delay.(time.Duration) - frame.Room.TickLate - gatherMargin
	}
	if wait < tick/2 {
		v.stopHolding()
		return
	}
	v.holding.Store(true)
	if due := time.Now().Add(wait); !e.gathering.add(v, due) {
		g := &gathering{first: due, due: due, mirrors: []*mirror{v}}
		e.gathering, g.timer = g, time.AfterFunc(wait, func() { g.run(e) })
	}
}

func (v *mirror) stopHolding() {
	if v.holding.Swap(false) {
		v.edge.releaseInputs()
	}
}

// add reports whether the gathering, which may be nil, can serve a room too.
func (g *gathering) add(v *mirror, due time.Time) bool {
	if g == nil || due.Sub(g.first).Abs() > gatherSpread {
		return false
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.begun {
		return false
	}
	g.mirrors = append(g.mirrors, v)
	if due.Before(g.due) && g.timer.Stop() {
		g.due = due
		g.timer.Reset(time.Until(due))
	}
	return true
}

func (g *gathering) run(e *edge) {
	g.mu.Lock()
	g.begun = true
	g.mu.Unlock()
	found := false
	for _, v := range g.mirrors {
		found = v.read() || found
	}
	if found {
		letOthersRun()
	}
	if len(g.mirrors) < busyRooms {
		for _, v := range g.mirrors {
			v.holding.Store(false)
		}
	}
	e.releaseInputs()
}

// read has the players' front ends read, and reports whether any found input.
func (v *mirror) read() bool {
	var reads sim.BySeat[*func() bool]
	v.mu.Lock()
	for _, m := range v.members {
		if read := m.read.Load(); read != nil {
			m.mu.Lock()
			reads[m.remote.seat] = read
			m.mu.Unlock()
		}
	}
	v.mu.Unlock()
	return readAll(reads[1:])
}

// reader returns what [Member.BeforeStep] was given. For a proxy, that is by a member
// of its own node's edge.
func (m *Member) reader() *func() bool {
	if m.proxy == nil {
		return m.read.Load()
	}
	if n := m.hub.host.node; m.proxy.Edge == n.Self.ID {
		if front := n.edge.member(m.proxy.Number); front != nil {
			return front.read.Load()
		}
	}
	return nil
}
