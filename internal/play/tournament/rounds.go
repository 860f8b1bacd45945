package tournament

import (
	"slices"
	"sync"

	"github.com/hovershell/hovershell/internal/play/room"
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
		if c != nil && d.Cluster != nil && !c.hear(round) {
			c = nil // the store takes a round only once
		}
		switch changed := c != nil && (d.count(c, round) || d.Cluster != nil); {
		case changed && round.store:
			d.save(c, &round.Result)
		case changed:
			d.save(c, nil)
		case round.store:
			d.Store.RecordResult(round.Round, round.ShowRatings)
		}
		if c == nil {
			continue
		}
		if t := c.tableIn(round.Round.Room.Name); t != nil && t.resting {
			d.report(c, t)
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
func (d *Director) count(c *cup, result played) bool {
	t := c.tableIn(result.Round.Room.Name)
	if t == nil {
		return false
	}
	since := t.set
	if d.Cluster != nil { // where the round may have ended while the home was away
		since = c.cleared[t.match]
	}
	if result.Round.Ended.Before(since) {
		return false
	}
	clear(t.called)
	t.rounds++
	lineup := c.lineup(t.match)
	if !result.Round.Finished || len(lineup) == 0 || slices.ContainsFunc(lineup, func(id int64) bool { return !slices.Contains(t.players, id) }) {
		return false
	}
	places := map[int]int{}
	for _, s := range result.Round.Standings {
		places[c.Find(s.ID)+1] = s.Place
	}
	m := &c.Matches[t.match]
	if result.store && result.Round.Replay != "" {
		m.Replays = append(m.Replays, result.Round.Replay)
	}
	c.Record(t.match, places)
	t.resting, t.ended = true, result.Round.Ended
	return true
}

// report tells those in a table's room how its match stands.
func (d *Director) report(c *cup, t *table) {
	line := c.report(t.match)
	for p, f := range d.followers {
		if info, _ := p.Room(); f.cup == c && info.Name == t.room {
			notify(p, line)
		}
	}
}
