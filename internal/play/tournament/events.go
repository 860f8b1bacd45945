package tournament

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/schedule"
)

// eventsFresh is how long a process keeps its copy of the events.
const eventsFresh = 5 * time.Second

// An Event is a listed tournament that has a time. It names no player.
type Event struct {
	Name     string            `json:"name"`
	Summary  string            `json:"summary"`
	Schedule schedule.Schedule `json:"schedule"`
	Entrants int               `json:"entrants"`
	Running  bool              `json:"running"`
	Changed  time.Time         `json:"changed"`
}

// Line is such as "friday starts in 2 hours, Fri 8 Jan 17:00 CET".
func (e Event) Line() string {
	if e.Running {
		return e.Name + " is on now"
	}
	return e.Name + " starts " + e.Schedule.Until(time.Now()) + ", " + e.Schedule.Start()
}

// Events returns those that are running or to come, the earliest first.
func (d *Director) Events(context.Context) (events []Event, _ error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, t := range d.tournaments {
		e := Event{t.Name, t.summary(), t.Schedule, t.Count(), t.State == bracket.Running, t.Changed}
		if t.State == bracket.Done || t.Paused && time.Since(t.Schedule.At) > keptDone {
			e.Schedule, e.Entrants, e.Running = t.Schedule.Next(time.Now()), 0, false
		}
		if !t.Unlisted && e.Schedule.IsSet() {
			events = append(events, e)
		}
	}
	slices.SortStableFunc(events, func(a, b Event) int { return a.Schedule.At.Compare(b.Schedule.At) })
	return events, nil
}

// nextEvent is a client's copy of the first.
type nextEvent struct {
	mu      sync.Mutex
	event   Event
	askedAt time.Time
}

// NextEvent returns the one that is running or comes first. It may be a few seconds old, and
// older while the director is out of reach. Only one caller at a time waits for a newer one.
func (c *Client) NextEvent(ctx context.Context) (_ Event, found bool) {
	next := &c.next
	next.mu.Lock()
	defer next.mu.Unlock()
	if time.Since(next.askedAt) >= eventsFresh {
		next.askedAt = time.Now()
		next.mu.Unlock()
		events, err := c.Events(ctx)
		next.mu.Lock()
		if err == nil {
			next.event = append(events, Event{})[0]
		}
	}
	return next.event, next.event.Name != ""
}
