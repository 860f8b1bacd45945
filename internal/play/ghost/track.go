package ghost

import (
	"encoding/binary"
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// A Track is a player's position and points over time. It is stored, so its format must not change.
//
// It lists the changes, from a zero state at tick zero. A byte below 243 is a step: 9 times
// the ticks since the last change less one, plus 3 times (dx+1), plus (dy+1). The byte 255 is
// followed by five signed varints: the ticks since the last change, x, y, points, and 1 if alive.
type Track []byte

const (
	// MaxTrack is the size, in bytes, at which a track ends. That is about 15 minutes of constant driving.
	MaxTrack = 32 << 10

	longestStep = 27 // ticks
	wholeState  = 255
)

// A State is a player at one tick.
type State struct {
	X, Y, Points int
	Alive        bool
}

// A Recorder makes a track. Its zero value is ready to use.
type Recorder struct {
	track Track
	tick  int
	last  State
}

// Add records a score. Ticks count from 1, and must rise.
func (r *Recorder) Add(tick int, score *sim.Score) {
	now := State{score.X, score.Y, score.Points, score.Alive}
	if now == r.last || len(r.track) >= MaxTrack {
		return
	}
	wait, dx, dy := tick-r.tick, now.X-r.last.X, now.Y-r.last.Y
	if wait <= longestStep && max(dx, -dx, dy, -dy) == 1 && now.Points == r.last.Points && now.Alive == r.last.Alive {
		r.track = append(r.track, byte(9*(wait-1)+3*(dx+1)+dy+1))
	} else {
		alive := 0
		if now.Alive {
			alive = 1
		}
		r.track = append(r.track, wholeState)
		for _, value := range [...]int{wait, now.X, now.Y, now.Points, alive} {
			r.track = binary.AppendVarint(r.track, int64(value))
		}
	}
	r.tick, r.last = tick, now
}

// Track returns what has been recorded so far.
func (r *Recorder) Track() Track { return slices.Clip(r.track) }

// A cursor reads a track forwards. A copy reads on by itself.
type cursor struct {
	State
	tick int
	rest Track
}

// next returns the cursor after one more change. A damaged track ends where the damage begins.
func (c cursor) next() (_ cursor, ok bool) {
	if len(c.rest) == 0 {
		return c, false
	}
	code, rest := int(c.rest[0]), c.rest[1:]
	if code < 9*longestStep {
		return cursor{State{c.X + code/3%3 - 1, c.Y + code%3 - 1, c.Points, c.Alive}, c.tick + code/9 + 1, rest}, true
	}
	var values [5]int
	for i := range values {
		value, size := binary.Varint(rest)
		if size <= 0 || value != int64(int32(value)) {
			return c, false
		}
		values[i], rest = int(value), rest[size:]
	}
	return cursor{State{values[1], values[2], values[3], values[4] != 0}, c.tick + values[0], rest}, code == wholeState && values[0] > 0
}

// at returns the cursor at a tick that it has not passed.
func (c cursor) at(tick int) cursor {
	for next, ok := c.next(); ok && next.tick <= tick; next, ok = c.next() {
		c = next
	}
	return c
}

// reached returns the first tick at which the track has so many points.
func (t Track) reached(points int) (tick int, ok bool) {
	for c, ok := (cursor{rest: t}).next(); ok; c, ok = c.next() {
		if c.Points >= points {
			return c.tick, true
		}
	}
	return 0, false
}
