package room

import "github.com/hovershell/hovershell/sim"

// Release says that the caller is done with a frame that Poll returned, so that
// the room may paint another tick on it. On one core, collecting spent frames
// would hold up every room for several ticks.
//
// It is optional: a frame that is never released stays as it is. It does nothing
// to a nil frame.
func (f *Frame) Release() {
	if f != nil {
		f.holders.Add(-1)
	}
}

// Retain makes a frame that the caller holds wait for one more Release.
func (f *Frame) Retain() { f.holders.Add(1) }

// A FramePool has a room's latest frames, the newest first.
type FramePool [4]*Frame

// Blank returns an empty frame, and counts it as the newest.
func (recent *FramePool) Blank() *Frame {
	// The newest may be polled at any moment. The others can gain no holder.
	at := 1
	for at < len(recent)-1 && !recent[at].free() {
		at++
	}
	frame := recent[at]
	if frame.free() {
		frame.clear()
	} else {
		frame = new(Frame)
	}
	copy(recent[1:], recent[:at])
	recent[0] = frame
	return frame
}

func (f *Frame) free() bool { return f != nil && f.holders.Load() == 0 }

func (f *Frame) clear() {
	f.Clear()
	f.Players = sim.BySeat[Player]{}
	for _, value := range f.shared {
		value.forget()
	}
}
