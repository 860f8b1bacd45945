package tournament

import (
	"context"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/room"
)

const (
	// StepTime is the time between two of the director's steps.
	StepTime = 250 * time.Millisecond
	// maxIdle is how long a tournament may stay as it is, before it is cancelled.
	maxIdle = 30 * 24 * time.Hour
	// keptDone is how long a finished tournament stays in the list.
	keptDone = time.Hour
)

func (d *Director) run(ctx context.Context) {
	for {
		var next <-chan time.Time
		if d.step(ctx) {
			next = time.After(StepTime)
		} else if d.lag.Sweep > 0 {
			next = time.After(d.lag.Sweep)
		}
		select {
		case <-ctx.Done():
			return
		case <-d.wake:
		case <-next:
		}
	}
}

// step does whatever is due, and reports whether there is more to come.
func (d *Director) step(ctx context.Context) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	// The rooms are looked at first: one whose round is over has reported it by then.
	var rooms map[string]room.Info
	if d.lag.Sweep > 0 || slices.ContainsFunc(d.tournaments, func(t *managed) bool { return len(t.Active) > 0 }) {
		rooms = d.rooms()
	}
	d.countRounds()
	followed := d.followed(ctx)
	if !d.halted {
		d.checkTournaments(ctx, followed)
		d.tendMatches(ctx, rooms)
	}
	var copies []Live
	for t := range followed {
		copies = append(copies, d.copyOf(t))
	}
	d.clients.Update(copies)
	// A client may have yet to say that it follows one that it was just given.
	d.tournaments = slices.DeleteFunc(d.tournaments, func(t *managed) bool {
		return t.State == bracket.Done && len(t.Active) == 0 && time.Since(t.copiedAt) > accountsFresh && time.Since(t.Changed) > keptDone
	})
	return !d.halted && len(d.tournaments) > 0
}

// followed reads back a finished tournament that was followed before the director's start.
func (d *Director) followed(ctx context.Context) map[*managed]bool {
	followed := map[*managed]bool{}
	for id, name := range d.clients.Followed() {
		if i := slices.IndexFunc(d.tournaments, func(t *managed) bool { return t.ID == id }); i >= 0 {
			followed[d.tournaments[i]] = true
		} else if t, err := d.find(ctx, name); err == nil {
			followed[t] = true // if it is a later one of that name, the client keeps what it has
		}
	}
	return followed
}

func (d *Director) checkTournaments(ctx context.Context, followed map[*managed]bool) {
	for _, t := range d.tournaments {
		if (len(t.Active) > 0 || followed[t]) && time.Since(t.checkedAt) > accountsFresh {
			d.checkAccounts(ctx, t)
		}
		if t.State != bracket.Done && time.Since(t.Changed) > maxIdle {
			t.Cancel()
			d.save(t, nil)
		}
	}
}

func (d *Director) tendMatches(ctx context.Context, rooms map[string]room.Info) {
	if !d.clients.InReach() {
		for active := range d.activeMatches {
			active.watch.waitingSince, active.watch.listedAt = time.Now(), time.Now()
		}
		return
	}
	d.sweepRooms(rooms)
	for _, t := range d.tournaments {
		d.closeMatches(t, rooms)
	}
	engaged := map[int64]bool{}
	for active := range d.activeMatches {
		for _, id := range active.Players {
			engaged[id] = true
		}
	}
	for _, t := range d.tournaments {
		t.callMatches(engaged)
		for _, active := range t.Active {
			d.tend(ctx, t, active)
		}
	}
}

// activeMatches yields those of every tournament.
func (d *Director) activeMatches(yield func(*ActiveMatch) bool) {
	for _, t := range d.tournaments {
		for _, active := range t.Active {
			if !yield(active) {
				return
			}
		}
	}
}

// rooms returns the hub's rooms that are matches, by name.
func (d *Director) rooms() map[string]room.Info {
	rooms := map[string]room.Info{}
	for _, info := range d.Hub.Rooms() {
		if info.Tournament != "" {
			rooms[info.Name] = info
		}
	}
	return rooms
}
