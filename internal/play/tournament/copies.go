package tournament

import (
	"context"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/room"
)

// An edition names one state of a bracket. Version alone would not, after a crash.
type edition struct {
	ID      int64
	Name    string
	Version int
	Changed int64
}

func (c *cup) edition() edition { return edition{c.ID, c.Name, c.Version, c.Changed.UnixNano()} }

// A cupCopy is what an edge needs to serve a tournament's followers.
type cupCopy struct {
	ID    int64
	Taken time.Time
	// Bracket is nil if the edge has this edition.
	Bracket *bracket.Tournament `json:",omitempty"`
	Tables  []tableCopy
}

type tableCopy struct {
	Match         int
	Players       []int64
	Set, Ended    time.Time
	Open, Resting bool
	Phase         room.Phase
	Rounds        int
}

func (c *cup) copyFor(has edition) cupCopy {
	copied := cupCopy{ID: c.ID, Taken: time.Now()}
	if has != c.edition() {
		copied.Bracket = c.Clone()
	}
	for _, t := range c.tables {
		copied.Tables = append(copied.Tables, tableCopy{t.match, t.players, t.set, t.ended, t.open, t.resting, t.phase, t.rounds})
	}
	return copied
}

func (d *Director) byID(id int64) *cup {
	if i := slices.IndexFunc(d.cups, func(c *cup) bool { return c.ID == id }); i >= 0 {
		return d.cups[i]
	}
	return nil
}

// news answers an edge, which asks at each step about the tournaments that it has.
func (d *Director) news(ctx context.Context, editions []edition) (copies []cupCopy, _ error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, has := range editions {
		c := d.byID(has.ID)
		if c == nil {
			c, _ = d.find(ctx, has.Name) // without it, the edge keeps what it has
		}
		if c != nil && c.ID == has.ID {
			c.askedAt = time.Now()
			copies = append(copies, c.copyFor(has))
		}
	}
	return copies, nil
}

// install brings a cup up to a copy, unless a later one has overtaken that.
func (d *Director) install(copied cupCopy) *cup {
	c := d.byID(copied.ID)
	if c == nil {
		c = newCup(copied.Bracket)
		d.keep(c)
	}
	if copied.Taken.Before(c.taken) {
		return c
	}
	c.taken = copied.Taken
	if copied.Bracket != nil {
		c.Tournament, c.shownAt = copied.Bracket, time.Time{}
	}
	former := c.tables
	c.tables = map[int]*table{}
	for _, now := range copied.Tables {
		t := former[now.Match]
		if t == nil || !t.set.Equal(now.Set) {
			t = c.setTable(now.Match)
			t.set, t.ended = now.Set, now.Ended
		}
		if t.rounds != now.Rounds {
			clear(t.called)
		}
		if !t.ended.Equal(now.Ended) {
			d.report(c, t)
		}
		t.players, t.ended, t.open, t.resting, t.phase, t.rounds = now.Players, now.Ended, now.Open, now.Resting, now.Phase, now.Rounds
		c.tables[now.Match] = t
	}
	return c
}

// stepCopies is an edge's step. While the home is away, followers keep the last bracket.
func (d *Director) stepCopies(ctx context.Context) bool {
	editions := d.editions()
	if len(editions) == 0 {
		return false
	}
	copies, _ := newsTopic.ask(ctx, d, cluster.Home, editions)
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, copied := range copies {
		d.install(copied)
	}
	if !d.halted {
		d.tellFollowers()
	}
	return true
}

// editions drops the copies that no connection here needs, and names the rest.
func (d *Director) editions() (editions []edition) {
	d.mu.Lock()
	defer d.mu.Unlock()
	needed := d.forgetFollowers()
	for _, c := range d.cups {
		for _, t := range c.tables {
			needed[c] = needed[c] || len(t.called) > 0
		}
	}
	d.cups = slices.DeleteFunc(d.cups, func(c *cup) bool { return !needed[c] })
	for _, c := range d.cups {
		editions = append(editions, c.edition())
	}
	return editions
}
