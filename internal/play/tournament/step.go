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
	// keptBriefly is for one that was cancelled, and for large ones beyond the latest maxKeptLarge.
	keptBriefly  = 10 * time.Second
	maxKeptLarge = 8
	// idleAccountsFresh is accountsFresh for a tournament that nobody plays or follows.
	idleAccountsFresh = time.Minute

	// A step holds the director's lock, so it goes to the store for only so many tournaments. The rest wait for the next.
	maxChecksInStep = 8
	maxSavesInStep  = 2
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
	d.forgetFinished()
	return !d.halted && len(d.tournaments) > 0
}

// forgetFinished frees the memory of those that the store can give back.
func (d *Director) forgetFinished() {
	if d.Store.Health() != nil {
		return // their last change may still be waiting
	}
	large := 0
	for i, t := range slices.Backward(d.tournaments) {
		if t.Pending() || len(t.Active) > 0 {
			continue
		}
		kept := keptDone
		if t.large() {
			large++
		}
		if t.Cancelled || t.large() && large > maxKeptLarge {
			kept = keptBriefly
		}
		// A client may have yet to say that it follows one that it was just given.
		if time.Since(t.copiedAt) > accountsFresh && time.Since(t.Changed) > kept {
			d.tournaments = slices.Delete(d.tournaments, i, i+1)
		}
	}
}

// followed reads back a finished tournament that was followed before the director's start.
func (d *Director) followed(ctx context.Context) map[*managed]bool {
	followed := map[*managed]bool{}
	for name := range d.clients.Followed() {
		if t, err := d.find(ctx, name); err == nil {
			followed[t] = true
		}
	}
	return followed
}

func (d *Director) checkTournaments(ctx context.Context, followed map[*managed]bool) {
	var due []*managed
	for _, t := range d.tournaments {
		if age := time.Since(t.checkedAt); age > idleAccountsFresh || age > accountsFresh && (len(t.Active) > 0 || followed[t]) {
			due = append(due, t)
		}
	}
	slices.SortFunc(due, func(a, b *managed) int { return a.checkedAt.Compare(b.checkedAt) })
	for _, t := range due[:min(len(due), maxChecksInStep)] {
		d.checkAccounts(ctx, t)
		if waitsForItsTime := t.State == bracket.Open && t.Schedule.IsSet(); t.State != bracket.Done && !waitsForItsTime && time.Since(t.Changed) > maxIdle {
			t.edit()
			days := t.Schedule.Days
			t.Cancel()
			t.Schedule.Days = days // nobody has asked for the series to end
			d.save(t, nil)
		}
	}
}

func (d *Director) tendMatches(ctx context.Context, rooms map[string]room.Info) {
	if !d.clients.InReach() {
		for active := range d.activeMatches {
			active.watch.waitingSince, active.watch.listedAt = time.Now(), time.Now()
		}
		for _, t := range d.tournaments {
			if t.State == bracket.Open {
				t.lenientUntil = time.Now().Add(returnTime)
			}
		}
		return
	}
	d.keepSchedules(ctx)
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
	saves := 0
	for _, t := range d.tournaments {
		t.callMatches(engaged)
		late := map[int][]int{}
		for match, active := range t.Active {
			if seeds := d.tend(ctx, t, active); seeds != nil {
				late[match] = seeds
			}
		}
		if len(late) > 0 && saves < maxSavesInStep {
			saves++
			t.edit()
			t.Forfeit(late)
			d.save(t, nil)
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
