package tournament

import (
	"context"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

const (
	// settleTime lets players see where they have been taken, before the countdown.
	settleTime = 2 * time.Second
	// returnTime is how long after a restart nobody forfeits.
	returnTime = 2 * time.Minute
	// maxBusyTime bounds the wait for rated rounds elsewhere, since a game may have no clock.
	maxBusyTime = 10 * time.Minute
	// heldTime covers the gaps between another node's refusals.
	heldTime = 2 * time.Second
)

// tend seats a match's players, and starts its round. It returns the seeds of those who have not come in time.
func (d *Director) tend(ctx context.Context, t *managed, active *ActiveMatch) (late []int) {
	watch := &active.watch
	active.Deadline, active.Held = time.Time{}, time.Since(watch.heldAt) < heldTime
	if active.ShowsResults || watch.missing || active.Phase != room.Waiting {
		watch.waitingSince = time.Now()
	}
	if active.ShowsResults || watch.missing {
		return nil
	}
	if slices.ContainsFunc(active.Players, d.People.IsUnreachable) {
		watch.hold()
	}
	if !active.Open && slices.ContainsFunc(active.Players, d.People.IsOnline) && (d.openRoom(t, active) != nil || watch.missing) {
		watch.waitingSince = time.Now() // the server has no room, which is no player's fault
		return nil
	}
	absent := d.absent(active)
	for _, id := range absent {
		if active.Open {
			d.call(ctx, t, active, id)
		}
	}
	switch deadline := d.deadline(t, active); {
	case active.Phase != room.Waiting:
	case len(absent) == 0 && time.Since(active.CalledAt) >= settleTime:
		d.Hub.StartRound(active.Room, watch.lastResult)
	case time.Now().After(deadline):
		for _, id := range d.absent(active) {
			late = append(late, t.Find(id)+1)
		}
	case len(absent) > 0 && !active.Held:
		active.Deadline = deadline
	}
	return late
}

// hold begins the wait anew.
func (w *roomWatch) hold() { w.waitingSince, w.heldAt = time.Now(), time.Now() }

// call brings an absent player to their match. If that is refused, the next step tries again,
// and the clock is held if the fault was the server's, or they have a rated round to finish.
func (d *Director) call(ctx context.Context, t *managed, active *ActiveMatch, id int64) {
	code := refusal.Code(d.clients.Seat(ctx, d.copyOf(t), t.callTo(active, id)))
	if code == "unavailable" || code == "shutdown" || code == busyCode && time.Since(active.CalledAt) < maxBusyTime {
		active.watch.hold()
	}
}

// deadline is when those who have not come to a match forfeit.
func (d *Director) deadline(t *managed, active *ActiveMatch) time.Time {
	return slices.MaxFunc([]time.Time{active.watch.waitingSince.Add(d.NoShowTime), t.lenientUntil}, time.Time.Compare)
}

func (d *Director) absent(active *ActiveMatch) []int64 {
	seated := d.Hub.Seated(active.Room)
	return slices.DeleteFunc(slices.Clone(active.Players), func(id int64) bool { return slices.Contains(seated, id) })
}
