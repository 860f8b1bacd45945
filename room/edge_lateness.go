package room

import (
	"runtime"
	"time"
)

// timedEvery is how many of a remote room's ticks there are to one that is timed.
const timedEvery = 4

// timeTick tells [Config.OnRemoteTick] how far behind the room's node and this one are together.
// The frames of many rooms come at once, so it gives the front ends most of a tick to draw them.
func (v *mirror) timeTick(frame *Frame) {
	report := v.edge.hub.config.OnRemoteTick
	if report == nil || frame.Tick%timedEvery != 0 || frame.StillSince != 0 {
		return
	}
	wait := time.Second / time.Duration(frame.Room.Game.TickRate) * 3 / 4
	due, atRoom := time.Now().Add(wait), frame.Room.TickLate
	time.AfterFunc(wait, func() {
		runtime.Gosched() // a timer's goroutine would go ahead of those that are waiting
		report(atRoom + time.Since(due))
	})
}
