package tournament

import (
	"slices"
	"sync"

	"github.com/hovershell/hovershell/room"
)

// An inbox holds the rounds that have ended since the last step.
type inbox struct {
	mu     sync.Mutex
	rounds []played
}

type played struct {
	room.Result
	store bool
}

// Played takes a round of a tournament, in place of the store, so that it is
// committed with the bracket that it changes. Without store, only the bracket is.
// It does not block or call the hub.
func (d *Director) Played(result room.Result, store bool) {
	d.inbox.mu.Lock()
	defer d.inbox.mu.Unlock()
	d.inbox.rounds = append(d.inbox.rounds, played{result, store})
	d.rouse()
}

func (d *Director) countRounds() {
	d.inbox.mu.Lock()
	rounds := d.inbox.rounds
	d.inbox.rounds = nil
	d.inbox.mu.Unlock()
	for _, round := range rounds {
		c := d.kept(round.Round.Room.Tournament)
		switch counts := c != nil && c.count(round); {
		case counts && round.store:
			d.save(c, &round.Result)
		case counts:
			d.save(c, nil)
		case round.store:
			d.Store.RecordResult(round.Round, round.ShowRatings)
		}
		if c != nil {
			d.announce(c, round.Round.Room.Name)
		}
	}
}

func (c *cup) tableIn(name string) *table {
	for _, t := range c.tables {
		if t.room == name {
			return t
		}
	}
	return nil
}

// count reports whether a round changed the bracket. One that was cut short is played again.
func (c *cup) count(result played) bool {
	t := c.tableIn(result.Round.Room.Name)
	if t == nil || result.Ended.Before(t.set) {
		return false
	}
	clear(t.called)
	lineup := c.lineup(t.match)
	if !result.Finished || len(lineup) == 0 || slices.ContainsFunc(lineup, func(id int64) bool { return !slices.Contains(t.players, id) }) {
		return false
	}
	places := map[int]int{}
	for _, s := range result.Round.Standings {
		places[c.Find(s.ID)+1] = s.Place
	}
	if m := &c.Matches[t.match]; result.store && result.Round.Replay != "" {
		m.Replays = append(m.Replays, result.Round.Replay)
	}
	c.Record(t.match, places)
	t.resting, t.ended = true, result.Ended
	return true
}

// announce tells those in a room how its match stands.
func (d *Director) announce(c *cup, name string) {
	t := c.tableIn(name)
	if t == nil || !t.resting {
		return
	}
	line := c.report(t.match)
	for p, f := range d.followers {
		if info, _ := p.Room(); f.cup == c && info.Name == name {
			notify(p, line)
		}
	}
}
