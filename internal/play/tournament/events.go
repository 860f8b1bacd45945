package tournament

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/schedule"
)

const (
	// eventsFresh is how long a process keeps its copy of the events.
	eventsFresh = 5 * time.Second
	// maxEventsOfPlayer keeps one organiser from filling the calendar. Rated ones are not counted.
	maxEventsOfPlayer = 2
)

// An Event is a listed tournament that has a time. It names no player.
type Event struct {
	Name     string            `json:"name"`
	Summary  string            `json:"summary"`
	Schedule schedule.Schedule `json:"schedule"`
	Entrants int               `json:"entrants"`
	Running  bool              `json:"running"`
	Changed  time.Time         `json:"changed"`
	// Organiser is an account. A rated event is an admin's.
	Organiser int64 `json:"organiser"`
	Rated     bool  `json:"rated"`
}

// Line is such as "friday starts in 2 hours, Fri 8 Jan 17:00 CET".
func (e Event) Line() string {
	if e.Running {
		return e.Name + " is on now"
	}
	return e.Name + " starts " + e.Schedule.Until(time.Now()) + ", " + e.Schedule.Start()
}

// Events returns those that are running or to come, the earliest first. A name is its
// organiser's own text, so it leaves out those of the muted and the banned.
func (d *Director) Events(context.Context) (events []Event, _ error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, t := range d.tournaments {
		e := Event{t.Name, t.summary(), t.Schedule, t.Count(), t.State == bracket.Running, t.Changed, t.Organiser.ID, t.Rated}
		if t.State == bracket.Done {
			e.Schedule, e.Entrants = t.Schedule.Next(time.Now()), 0
		}
		if e.Schedule.IsSet() && !t.stalled() && t.mayPublicise() {
			events = append(events, e)
		}
	}
	slices.SortStableFunc(events, func(a, b Event) int { return a.Schedule.At.Compare(b.Schedule.At) })
	counts := map[int64]int{}
	return slices.DeleteFunc(events, func(e Event) bool {
		if !e.Rated {
			counts[e.Organiser]++
		}
		return !e.Rated && counts[e.Organiser] > maxEventsOfPlayer
	}), nil
}

// stalled reports whether a tournament has begun and is not getting on. Nobody can then say when the next will open.
func (t *Live) stalled() bool {
	return t.State == bracket.Running && (t.Paused && time.Since(t.Schedule.At) > keptDone || time.Since(t.Changed) > keptDone)
}

// nextEvents is a client's copy.
type nextEvents struct {
	mu      sync.Mutex
	events  []Event
	askedAt time.Time
}

// NextEvents returns the rated events and then the others, each with the earliest first. They may be a few seconds old,
// and older while the director is out of reach. Only one caller at a time waits for newer ones, and none may change them.
func (c *Client) NextEvents(ctx context.Context) []Event {
	next := &c.next
	next.mu.Lock()
	defer next.mu.Unlock()
	if time.Since(next.askedAt) >= eventsFresh {
		next.askedAt = time.Now()
		next.mu.Unlock()
		events, err := c.Events(ctx)
		next.mu.Lock()
		if err == nil {
			rated := slices.DeleteFunc(slices.Clone(events), func(e Event) bool { return !e.Rated })
			next.events = slices.Concat(rated, slices.DeleteFunc(events, func(e Event) bool { return e.Rated }))
		}
	}
	return next.events
}
