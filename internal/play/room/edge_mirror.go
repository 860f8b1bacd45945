package room

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// keyEvery bounds how often an edge asks a room for a keyframe.
const keyEvery = 100 * time.Millisecond

// A mirror shows one room's frames to the members of an edge. It decodes each
// once, and a room on the same node hands them over as they are.
type mirror struct {
	edge *edge
	name string
	host atomic.Pointer[string]
	// mending is set while the room is being looked for.
	mending atomic.Bool
	// holding is set while inputs wait for a [gathering].
	holding atomic.Bool

	// Only the edge's receiving goroutine uses these.
	reader   feedReader
	askedKey time.Time

	mu      sync.Mutex
	epoch   uint64
	members []*Member
	// shown are held, so that nobody paints on a frame that a member may poll.
	shown sim.BySeat[*Frame]
	// silentSince is when the room stopped answering, and told whether its members know.
	silentSince time.Time
	told        bool
}

// openMirror needs the hub's lock.
func (e *edge) openMirror(name, host string, epoch uint64) *mirror {
	v := e.mirror(name)
	if v == nil {
		v = &mirror{edge: e, name: name}
		v.host.Store(&host)
		e.mirrors.Store(name, v)
		v.askForKey()
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.follow(host, epoch)
	return v
}

// close needs the hub's lock and the mirror's.
func (v *mirror) close() {
	v.edge.mirrors.Delete(v.name)
	v.hold(&sim.BySeat[*Frame]{})
}

func (v *mirror) hostID() string { return *v.host.Load() }

// follow notes who runs the room, and reports false for a host that no longer does.
func (v *mirror) follow(host string, epoch uint64) bool {
	if epoch < v.epoch {
		return false
	}
	moved := host != v.hostID() || epoch > v.epoch && v.epoch != 0
	v.epoch = epoch
	if moved {
		v.host.Store(&host)
		go v.repeatInputs()
	}
	return true
}

// repeatInputs tells a room that has moved which keys are down.
func (v *mirror) repeatInputs() {
	for _, a := range v.attendance() {
		v.sendInput(a.last)
	}
}

func (v *mirror) askForKey() {
	if n, host := v.edge.node, v.hostID(); host != n.Self.ID {
		_ = n.Conn.Publish(keySubject(host), []byte(v.name)) // the next frame asks again
	}
}

func (v *mirror) receive(data []byte) {
	var epoch uint64
	data, err := readNumbers(data, &epoch)
	v.mu.Lock()
	known := v.epoch
	v.mu.Unlock()
	if err != nil || epoch < known || epoch == known && v.hostID() == v.edge.node.Self.ID {
		return
	}
	frames, err := v.reader.read(v.edge.hub, epoch, data)
	if err == nil {
		v.show(v.reader.series[sim.Nobody].head.Host, epoch, &frames)
		v.gatherBefore(frames[sim.Nobody])
		v.timeTick(frames[sim.Nobody])
	} else if time.Since(v.askedKey) > keyEvery {
		v.askedKey = time.Now()
		if !errors.Is(err, errGap) {
			v.edge.node.Log.Warn("a room's frame cannot be read", "room", v.name, "error", err)
		}
		v.askForKey()
	}
}

// show takes everyone's frame at seat zero, and seats' own.
func (v *mirror) show(host string, epoch uint64, frames *sim.BySeat[*Frame]) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(v.members) == 0 || !v.follow(host, epoch) {
		return
	}
	for _, m := range v.members {
		m.showMirrored(frames)
	}
	v.hold(frames)
}

func (v *mirror) hold(frames *sim.BySeat[*Frame]) {
	for seat, frame := range frames {
		if frame != nil {
			frame.Retain()
		}
		v.shown[seat].Release()
	}
	v.shown = *frames
}

// showMirrored trusts the frame over the member's events, of which one may have been lost.
func (m *Member) showMirrored(frames *sim.BySeat[*Frame]) {
	m.mu.Lock()
	defer m.mu.Unlock()
	r, frame := m.remote, frames[sim.Nobody]
	m.frame, m.frameSeat = nil, sim.Nobody
	if frame.Room.Game.Name != r.info.Game.Name {
		return
	}
	if frame.Players[r.seat].ID == m.who.id {
		m.frameSeat = r.seat
		if frames[r.seat] != nil {
			frame = frames[r.seat]
		}
	}
	if frame.Round != r.round && m.frameSeat != sim.Nobody && r.round != 0 {
		r.input = sim.Input{Seq: r.input.Seq} // the room has let go of the keys
	}
	m.frame, r.round = frame, frame.Round
	if m.frameSeat != sim.Nobody || !m.hub.sparesWatchers(frame) {
		m.Nudge()
	}
}

// mirroredRoom is [Member.Room].
func (m *Member) mirroredRoom() (Info, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case !m.mirrored():
		return Info{}, false
	case m.frame == nil:
		return m.remote.info, true
	}
	return m.frame.Room, true
}
