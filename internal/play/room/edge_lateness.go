package room

import (
	"runtime"
	"time"
)

// timeEvery is how often one tick of a remote room is timed.
const timeEvery = 100 * time.Millisecond

// timeTick tells [Config.OnRemoteTick] how far behind the room's node and this one are together.
// The frames of many rooms come at once, so it gives the front ends most of a tick to draw them.
func (v *mirror) timeTick(frame *Frame) {
	e, report := v.edge, v.edge.hub.config.OnRemoteTick
	if report == nil || frame.StillSince != 0 || time.Since(e.timedAt) < timeEvery {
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
