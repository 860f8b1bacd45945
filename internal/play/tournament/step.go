package tournament

import (
	"context"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/room"
)

const (
	stepTime = 250 * time.Millisecond
	// sweepTime is how often the home of a cluster looks for rooms that have no tournament.
	sweepTime = 5 * time.Second
	// maxIdle is how long a tournament may stay as it is, before it is cancelled.
	maxIdle = 30 * 24 * time.Hour
	// keptDone is how long a finished tournament stays in the list.
	keptDone = time.Hour
)

func (d *Director) run(ctx context.Context) {
	for {
		var next <-chan time.Time
		if d.step(ctx) {
			next = time.After(stepTime)
		} else if d.Cluster != nil && d.Cluster.Self.Home {
			next = time.After(sweepTime)
		}
		select {
		case <-ctx.Done():
			return
		case <-d.wake:
		case <-next:
		}
	}
}

// step does whatever is due, and reports whether there are any tournaments.
func (d *Director) step(ctx context.Context) bool {
	if d.copies() {
		return d.stepCopies(ctx)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	// The rooms are looked at first: one whose round is over has reported it by then.
	rooms := d.rooms()
	d.countRounds()
	if d.halted {
		return false
	}
	followed := d.forgetFollowers()
	for _, c := range d.cups {
		followed[c] = followed[c] || time.Since(c.askedAt) < accountsFresh
		if (len(c.tables) > 0 || followed[c]) && time.Since(c.checked) > accountsFresh {
			d.checkAccounts(ctx, c)
		}
		if c.State != bracket.Done && time.Since(c.Changed) > maxIdle {
			c.Cancel()
			d.save(c, nil)
		}
	}
	if !d.blind() {
		d.tendTables(ctx, rooms)
	}
	d.tellFollowers()
	d.cups = slices.DeleteFunc(d.cups, func(c *cup) bool {
		return c.State == bracket.Done && len(c.tables) == 0 && !followed[c] && time.Since(c.Changed) > keptDone
	})
	return len(d.cups) > 0
}

func (d *Director) tendTables(ctx context.Context, rooms map[string]room.Info) {
	if d.Cluster != nil {
		d.sweepRooms(rooms)
	}
	for _, c := range d.cups {
		d.clearTables(c, rooms)
	}
	engaged := d.engaged()
	for _, c := range d.cups {
		c.setTables(engaged)
		for _, t := range c.tables {
			d.tend(ctx, c, t)
		}
	}
}

// rooms returns the hub's rooms that are matches, by name.
func (d *Director) rooms() map[string]room.Info {
	if d.Cluster == nil && !slices.ContainsFunc(d.cups, func(c *cup) bool { return len(c.tables) > 0 }) {
		return nil
	}
	rooms := map[string]room.Info{}
	for _, info := range d.Hub.Rooms() {
		if info.Tournament != "" {
			rooms[info.Name] = info
		}
	}
	return rooms
}

// engaged returns the accounts that have a match on, in any tournament.
func (d *Director) engaged() map[int64]bool {
	engaged := map[int64]bool{}
	for _, c := range d.cups {
		for _, t := range c.tables {
			for _, id := range t.players {
				engaged[id] = true
			}
		}
	}
	return engaged
}
