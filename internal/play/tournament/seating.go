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
)

// tend seats a match's players, and starts its round. It returns the seeds of those who have not come in time.
func (d *Director) tend(ctx context.Context, t *managed, active *ActiveMatch) (late []int) {
	watch := &active.watch
	if active.ShowsResults || watch.missing || active.Phase != room.Waiting || slices.ContainsFunc(active.Players, d.People.IsUnreachable) {
		watch.waitingSince = time.Now()
	}
	if active.ShowsResults || watch.missing {
		return nil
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
	switch {
	case active.Phase != room.Waiting:
	case len(absent) == 0 && time.Since(active.CalledAt) >= settleTime:
		d.Hub.StartRound(active.Room, watch.lastResult)
	case time.Now().After(d.deadline(t, active)):
		for _, id := range d.absent(active) {
			late = append(late, t.Find(id)+1)
		}
	}
	return late
}

// call brings an absent player to their match. If that is refused, the next step tries again,
// and the wait begins anew if the fault was the server's.
func (d *Director) call(ctx context.Context, t *managed, active *ActiveMatch, id int64) {
	err := d.clients.Seat(ctx, d.copyOf(t), t.callTo(active, id))
	if code := refusal.Code(err); code == "unavailable" || code == "shutdown" {
		active.watch.waitingSince = time.Now()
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
