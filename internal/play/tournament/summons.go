package tournament

import (
	"cmp"
	"context"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// A summons calls an account to one round at one table.
type summons struct {
	Cup, Account  int64
	Name          string
	Match, Rounds int
	Set           time.Time
}

// table returns nil if the summons is out of date, or the cup is.
func (s summons) table(c *cup) *table {
	if c == nil || c.ID != s.Cup {
		return nil
	}
	if t := c.tables[s.Match]; t != nil && t.set.Equal(s.Set) && t.rounds == s.Rounds {
		return t
	}
	return nil
}

// A rank says how likely a player is to be at a connection. Its zero value is for none.
type rank struct {
	Interest int
	Since    time.Time
	// Called is set if it has been brought to this round before.
	Called bool
}

func (r rank) compare(other rank) int {
	return cmp.Or(r.Interest-other.Interest, r.Since.Compare(other.Since))
}

func (d *Director) rankOf(c *cup, p *accounts.Presence) rank {
	switch f := d.followers[p]; {
	case f == nil || f.cup != c:
		return rank{Interest: 1, Since: p.Began}
	case !f.plays.IsZero():
		return rank{Interest: 4, Since: f.plays}
	case f.watching:
		return rank{Interest: 2, Since: p.Began} // it may be the projector
	}
	return rank{Interest: 3, Since: p.Began}
}

// call brings an absent player to their table, on whichever node they are. If that is
// refused, the next step tries again.
func (d *Director) call(ctx context.Context, c *cup, t *table, id int64) {
	_, nodes := d.People.Elsewhere.Find(id)
	if len(nodes) == 0 {
		if p := d.connectionFor(c, id); p != nil && !t.called[p] {
			t.excuse(d.seat(c, t, p))
		}
		return
	}
	if d.calling[id] {
		return
	}
	d.calling[id] = true
	s := summons{c.ID, id, c.Name, t.match, t.rounds, t.set}
	go func() {
		err := d.summon(ctx, s, append(nodes, d.Cluster.Self.ID))
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.calling, id)
		t.excuse(err)
	}()
}

// excuse starts the wait for players anew, if it was the server that could not seat one.
func (t *table) excuse(err error) {
	if code := refusal.Code(err); code == "unavailable" || code == "shutdown" {
		t.waiting = time.Now()
	}
}

func (d *Director) summon(ctx context.Context, s summons, nodes []string) error {
	var best rank
	var at string
	for _, node := range nodes {
		r, err := rankTopic.ask(ctx, d, node, s)
		if err != nil {
			return err
		}
		if r.compare(best) > 0 {
			best, at = r, node
		}
	}
	if at == "" || best.Called {
		return nil
	}
	_, err := seatTopic.ask(ctx, d, at, s)
	return err
}

func (d *Director) rankHere(_ context.Context, s summons) (r rank, _ error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	c := d.byID(s.Cup)
	if p := d.connectionFor(c, s.Account); p != nil {
		t := s.table(c)
		r = d.rankOf(c, p)
		r.Called = t != nil && t.called[p]
	}
	return r, nil
}

func (d *Director) seatHere(ctx context.Context, s summons) (struct{}, error) {
	return struct{}{}, d.withCup(ctx, d.findFor, copyTopic, request{Name: s.Name}, func(c *cup) error {
		if t, p := s.table(c), d.connectionFor(c, s.Account); t != nil && p != nil && !t.called[p] {
			return d.seat(c, t, p)
		}
		return nil
	})
}
