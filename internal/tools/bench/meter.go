package bench

import (
	"sync"
	"sync/atomic"
	"time"
)

type client struct {
	meter   *meter
	watches bool
	// pressed is the time of the oldest change of course that no frame has shown.
	pressed atomic.Pointer[time.Time]
}

func (c *client) sawFrames(count int) {
	c.meter.frames.Add(int64(count))
	if c.watches {
		c.meter.watched.Add(int64(count))
	}
}

func (c *client) keyShown() {
	if pressed := c.pressed.Swap(nil); pressed != nil {
		c.meter.mu.Lock()
		defer c.meter.mu.Unlock()
		c.meter.delays = append(c.meter.delays, time.Since(*pressed))
	}
}

// A meter adds up what the clients see.
type meter struct {
	// watched counts those of the frames that spectators saw.
	bytes, frames, watched atomic.Int64

	mu      sync.Mutex
	since   time.Time
	delays  []time.Duration
	refused headcount
}

type headcount struct{ players, spectators, idle int }

func (m *meter) refuse(r role) {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case r.plays():
		m.refused.players++
	case r.watch:
		m.refused.spectators++
	default:
		m.refused.idle++
	}
}

// admitted returns the options without the clients that were refused.
func (m *meter) admitted(o Options) Options {
	m.mu.Lock()
	defer m.mu.Unlock()
	o.Players, o.Spectators, o.Idle = o.Players-m.refused.players, o.Spectators-m.refused.spectators, o.Idle-m.refused.idle
	return o
}

type reading struct {
	length                 time.Duration
	bytes, frames, watched int64
	delays                 []time.Duration
}

// take returns what was seen since the last call.
func (m *meter) take() reading {
	m.mu.Lock()
	defer m.mu.Unlock()
	r := reading{length: time.Since(m.since), bytes: m.bytes.Swap(0), frames: m.frames.Swap(0), watched: m.watched.Swap(0), delays: m.delays}
	m.since, m.delays = time.Now(), nil
	return r
}
