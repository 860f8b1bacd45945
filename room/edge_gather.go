package room

import (
	"time"

	"github.com/hovershell/hovershell/sim"
)

// gatherMargin allows for frames that come unevenly, and for an input's way through NATS.
const gatherMargin = 5 * time.Millisecond

// gatherBefore is [room.gather] for a room on another node, whose next step it judges
// from the frame that has just come. Front ends that it leaves out read at once.
func (v *mirror) gatherBefore(frame *Frame) {
	tick := time.Second / time.Duration(frame.Room.Game.TickRate)
	delay, known := v.edge.delays.Load(v.hostID())
	if !known || frame.StillSince != 0 {
		return
	}
	wait := tick - delay.(time.Duration) - frame.Room.TickLate - gatherMargin
	if wait < tick/2 {
		return
	}
	if v.holding.Store(true); v.gathering == nil {
		v.gathering = time.AfterFunc(wait, v.gather)
	} else {
		v.gathering.Reset(wait)
	}
}

func (v *mirror) gather() {
	v.holding.Store(false)
	v.edge.releaseInputs()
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
	for _, read := range reads[1:] {
		if read != nil {
			(*read)()
		}
	}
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
