package tournament

import (
	"context"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
)

const (
	// settleTime lets players see where they have been taken, before the countdown.
	settleTime = 2 * time.Second
	// returnTime is how long after a restart nobody forfeits.
	returnTime = 2 * time.Minute
)

// tend seats a table's players, and starts its round or gives up on those who are absent.
func (d *Director) tend(ctx context.Context, c *cup, t *table) {
	if t.resting || t.missing || t.phase != room.Waiting || slices.ContainsFunc(t.players, d.stranded) {
		t.waiting = time.Now()
	}
	if t.resting || t.missing {
		return
	}
	if !t.open && slices.ContainsFunc(t.players, d.People.IsOnline) && (d.openRoom(c, t) != nil || t.missing) {
		t.waiting = time.Now() // the server has no room, which is no player's fault
		return
	}
	absent := d.absent(t)
	for _, id := range absent {
		if t.open {
			d.call(ctx, c, t, id)
		}
	}
	switch {
	case t.phase != room.Waiting:
	case len(absent) == 0 && time.Since(t.set) >= settleTime:
		d.Hub.StartRound(t.room, t.lastResult)
	case time.Now().After(d.deadline(c, t)) && len(d.absent(t)) > 0:
		var seeds []int
		for _, id := range d.absent(t) {
			seeds = append(seeds, c.Find(id)+1)
		}
		c.Forfeit(t.match, seeds...)
		d.save(c, nil)
	}
}

// deadline is when those who have not come to a table forfeit.
func (d *Director) deadline(c *cup, t *table) time.Time {
	return slices.MaxFunc([]time.Time{t.waiting.Add(d.NoShowTime), c.lenientUntil}, time.Time.Compare)
}

func (d *Director) absent(t *table) []int64 {
	seated := d.Hub.Seated(t.room)
	return slices.DeleteFunc(slices.Clone(t.players), func(id int64) bool { return slices.Contains(seated, id) })
}

// connectionFor picks the connection to this node at which a player is likeliest to be, or nil.
func (d *Director) connectionFor(c *cup, id int64) *accounts.Presence {
	connections := d.People.Connections(id)
	if len(connections) == 0 {
		return nil
	}
	return slices.MaxFunc(connections, func(a, b *accounts.Presence) int { return d.rankOf(c, a).compare(d.rankOf(c, b)) })
}

// seat takes a connection to its match, from wherever it is.
func (d *Director) seat(c *cup, t *table, p *accounts.Presence) error {
	if err := p.Join(room.Request{Room: t.room, Options: spec.Options{Game: c.Game}}); err != nil {
		return err
	}
	p.Onlooker.Store(false)
	t.called[p] = true
	f := d.follow(p, c)
	f.plays, f.at = time.Now(), nil
	notify(p, c.summons(t, p.Record().ID))
	return nil
}

func notify(p *accounts.Presence, line string) {
	accounts.Notify([]*accounts.Presence{p}, "tournament", line)
}

// tableOf returns where an account has been called, or nil.
func (c *cup) tableOf(id int64) *table {
	for _, t := range c.tables {
		if slices.Contains(t.players, id) && !t.resting {
			return t
		}
	}
	return nil
}
