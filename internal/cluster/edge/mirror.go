package edge

import (
	"cmp"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/feed"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/transport/varint"
	"github.com/hovershell/hovershell/sim"
)

const (
	// keyEvery bounds how often an edge asks a room for a keyframe.
	keyEvery = 100 * time.Millisecond
	// timeEvery is how often one tick of a remote room is timed.
	timeEvery = 100 * time.Millisecond
)

// A mirror shows one room's frames to the connections of an edge. It decodes each
// once, and a room on the same node hands them over as they are.
type mirror struct {
	edge *Edge
	name string
	host atomic.Pointer[string]
	// reconciling is set while the room is being looked for.
	reconciling atomic.Bool
	// holding is set while inputs wait for an [inputBatch].
	holding atomic.Bool

	// Only the edge's receiving goroutine uses these.
	reader   feed.Reader
	askedKey time.Time

	mu    sync.Mutex
	epoch uint64
	links []*link
	// shown are held, so that nobody paints on a frame that a client may poll.
	shown room.Frames
	// silentSince is when the room stopped answering, and told whether its clients know.
	silentSince time.Time
	told        bool
}

// openMirror needs the edge's lock.
func (e *Edge) openMirror(name, host string, epoch uint64) *mirror {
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

// close needs the edge's lock and the mirror's.
func (v *mirror) close() {
	v.edge.mirrors.Delete(v.name)
	v.hold(&room.Frames{})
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
	for _, status := range v.statuses() {
		v.sendInput(status.Last)
	}
}

func (v *mirror) askForKey() {
	if n, host := v.edge.node, v.hostID(); host != n.Self.ID {
		_ = n.Conn.Publish(wire.KeyframesSubject(host), []byte(v.name)) // the next frame asks again
	}
}

func (e *Edge) receiveFrames(bundle []byte) {
	for len(bundle) > 0 {
		name, message, rest, err := wire.ReadFrames(bundle)
		if err != nil {
			e.node.Log.Warn("a node's frames cannot be read", "error", err)
		} else if v := e.mirror(string(name)); v != nil {
			v.receive(message)
		}
		bundle = rest
	}
}

func (v *mirror) receive(data []byte) {
	var epoch uint64
	data, err := varint.Read(data, &epoch)
	v.mu.Lock()
	known := v.epoch
	v.mu.Unlock()
	if err != nil || epoch < known || epoch == known && v.hostID() == v.edge.node.Self.ID {
		return
	}
	frames, err := v.reader.Read(v.edge.Catalog, epoch, data)
	if err == nil {
		v.show(v.reader.Host(), epoch, &frames)
		v.batchInputsAfter(frames[sim.Nobody])
		v.timeTick(frames[sim.Nobody])
	} else if time.Since(v.askedKey) > keyEvery {
		v.askedKey = time.Now()
		if !errors.Is(err, feed.ErrGap) {
			v.edge.node.Log.Warn("a room's frame cannot be read", "room", v.name, "error", err)
		}
		v.askForKey()
	}
}

// Show is for the frames of a room on this node.
func (e *Edge) Show(name string, epoch uint64, frames *room.Frames) {
	if v := e.mirror(name); v != nil {
		v.show(e.node.Self.ID, epoch, frames)
	}
}

func (v *mirror) show(host string, epoch uint64, frames *room.Frames) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(v.links) == 0 || !v.follow(host, epoch) {
		return
	}
	for _, l := range v.links {
		l.show(frames)
	}
	v.hold(frames)
}

func (v *mirror) hold(frames *room.Frames) {
	for seat, frame := range frames {
		if frame != nil {
			frame.Retain()
		}
		v.shown[seat].Release()
	}
	v.shown = *frames
}

// show trusts the frame over the link's events, of which one may have been lost.
func (l *link) show(frames *room.Frames) {
	l.mu.Lock()
	defer l.mu.Unlock()
	frame, seat := frames[sim.Nobody], sim.Nobody
	if frame.Room.Game.Name != l.info.Game.Name {
		l.voidFrame(l.mirror.name)
		return
	}
	if frame.Players[l.seat].ID == l.person.ID {
		frame, seat = cmp.Or(frames[l.seat], frame), l.seat
	}
	if frame.Round != l.round && seat != sim.Nobody && l.round != 0 {
		l.input = sim.Input{Seq: l.input.Seq} // the room has let go of the keys
	}
	l.frame, l.frameSeat, l.round = frame, seat, frame.Round
	l.client.Show(frame, seat)
}

// timeTick tells [Config.OnRemoteTick] how far behind the room's node and this one are together.
// The frames of many rooms come at once, so it gives the front ends most of a tick to draw them.
func (v *mirror) timeTick(frame *room.Frame) {
	e, report := v.edge, v.edge.config.OnRemoteTick
	if frame.StillSince != 0 || time.Since(e.timedAt) < timeEvery {
		return
	}
	e.timedAt = time.Now()
	wait := time.Second / time.Duration(frame.Room.Game.TickRate) * 3 / 4
	due, atRoom := e.timedAt.Add(wait), frame.Room.TickLate
	time.AfterFunc(wait, func() {
		runtime.Gosched() // a timer's goroutine would go ahead of those that are waiting
		report(atRoom + time.Since(due))
	})
}
