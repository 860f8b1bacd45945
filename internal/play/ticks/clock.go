// Package ticks times rooms in groups. Waking a process costs about as much as a
// room's step, so rooms that tick together are cheaper. Each also waits for the
// rest of its group, so groups are small and are spread over the interval.
package ticks

import (
	"slices"
	"sync"
	"time"
)

// A Clock gives out tickers.
type Clock struct {
	// GroupSize is the most tickers that are due together.
	GroupSize int

	mu     sync.Mutex
	groups map[time.Duration][]*group
}

type group struct {
	// origin is any moment at which the group was or will be due.
	origin  time.Time
	members int
}

// A Ticker is for one goroutine, which calls [Ticker.Next] after each receive from C.
type Ticker struct {
	C <-chan time.Time

	clock    *Clock
	group    *group
	interval time.Duration
	timer    *time.Timer
	due      time.Time
}

// NewTicker returns a ticker that is first due within the interval.
func (c *Clock) NewTicker(interval time.Duration) *Ticker {
	t := &Ticker{clock: c, timer: time.NewTimer(interval)}
	t.C = t.timer.C
	t.join(interval)
	return t
}

// Next returns when the tick just received was due, and sets the next. Like a
// [time.Ticker], it drops the ticks that a slow receiver has missed.
func (t *Ticker) Next() (due time.Time) {
	due = t.due
	t.set()
	return due
}

// Period numbers the stretches of a length. For the tickers of a group, it changes in the same tick.
func (t *Ticker) Period(length time.Duration) int64 {
	return int64(t.due.Sub(t.group.origin) / length)
}

// Interval is the time between two ticks.
func (t *Ticker) Interval() time.Duration { return t.interval }

// Reset changes the interval.
func (t *Ticker) Reset(interval time.Duration) {
	t.Stop()
	t.join(interval)
}

// Stop gives up the ticker's place in its group.
func (t *Ticker) Stop() {
	t.timer.Stop()
	c := t.clock
	c.mu.Lock()
	defer c.mu.Unlock()
	t.group.members--
	c.groups[t.interval] = slices.DeleteFunc(c.groups[t.interval], func(g *group) bool { return g.members == 0 })
}

func (t *Ticker) join(interval time.Duration) {
	c := t.clock
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.groups == nil {
		c.groups = map[time.Duration][]*group{}
	}
	groups := c.groups[interval]
	at := slices.IndexFunc(groups, func(g *group) bool { return g.members < c.GroupSize })
	if at < 0 {
		at, groups = len(groups), append(groups, &group{origin: freeMoment(groups, interval)})
	}
	c.groups[interval], t.group, t.interval = groups, groups[at], interval
	t.group.members++
	t.set()
}

func (t *Ticker) set() {
	now := time.Now()
	wait := t.group.after(now, t.interval)
	t.due = now.Add(wait)
	t.timer.Reset(wait)
}

// after returns how long after a moment the group is next due.
func (g *group) after(moment time.Time, interval time.Duration) time.Duration {
	return interval - (moment.Sub(g.origin)%interval+interval)%interval
}

// freeMoment returns the middle of the longest gap between groups.
func freeMoment(groups []*group, interval time.Duration) time.Time {
	now := time.Now()
	if len(groups) == 0 {
		return now
	}
	var waits []time.Duration
	for _, g := range groups {
		waits = append(waits, g.after(now, interval))
	}
	slices.Sort(waits)
	waits = append(waits, waits[0]+interval)
	var start, longest time.Duration
	for i, wait := range waits[1:] {
		if gap := wait - waits[i]; gap > longest {
			start, longest = waits[i], gap
		}
	}
	return now.Add(start + longest/2)
}
