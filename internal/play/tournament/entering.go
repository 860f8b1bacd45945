package tournament

import (
	"context"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// Enter puts a connection's account in a tournament, unless it is in already. The
// connection follows it from then on, and takes the seat if a match is on.
func (d *Director) Enter(ctx context.Context, p *accounts.Presence, name string) error {
	who := d.ActorOf(p)
	return d.withCup(ctx, d.addEntrant, enterTopic, request{By: who, Name: name}, func(c *cup) error {
		for _, other := range d.People.Connections(who.ID) {
			if f := d.followers[other]; f != nil && f.cup == c {
				f.plays = time.Time{}
			}
		}
		f := d.follow(p, c)
		f.plays = time.Now()
		d.answer(p, f)
		if t := c.tableOf(who.ID); t != nil && t.open {
			return d.seat(c, t, p)
		}
		return nil
	})
}

func (d *Director) addEntrant(ctx context.Context, r request) (*cup, error) {
	c, err := d.find(ctx, r.Name)
	if err != nil {
		return nil, err
	}
	d.checkAccounts(ctx, c)
	if err := c.mayEnter(r.By.ID); err != nil {
		return nil, err
	}
	if c.Find(r.By.ID) < 0 {
		c.Entrants = append(c.Entrants, bracket.Entrant{Number: c.Version + 1, Account: r.By.Account})
		d.save(c, nil)
	}
	return c, nil
}

func (c *cup) mayEnter(id int64) error {
	switch i := c.Find(id); {
	case i >= 0 && c.Entrants[i].Dropped && c.State == bracket.Open:
		return refusal.New("dropped", "The organiser has taken you out of %s.", c.Name)
	case i >= 0:
		return nil
	case c.State == bracket.Done:
		return refusal.New("entries_closed", "%s is over.", c.Name)
	case c.State == bracket.Running:
		return refusal.New("entries_closed", "%s has started without you. You can still watch it.", c.Name)
	case id == 0:
		return refusal.New("guest", "Only a player with an account can enter. Come with an SSH key, or choose a name in a browser.")
	case c.Count() >= bracket.MaxEntrants:
		return refusal.New("entries_closed", "%s is full: it takes %d entrants. You can still watch it.", c.Name, bracket.MaxEntrants)
	}
	return nil
}

// stillIn reports whether an account has entered, and may have more to play.
func (c *cup) stillIn(id int64) bool {
	i := c.Find(id)
	if i < 0 || c.Entrants[i].Dropped || c.State == bracket.Done {
		return false
	}
	return c.State == bracket.Open || c.nextMatch(i+1) >= 0
}

// nextMatch returns the first match that a seed has yet to play, or -1.
func (c *cup) nextMatch(seed int) int {
	return slices.IndexFunc(c.Matches, func(m bracket.Match) bool {
		p := m.Player(seed)
		return m.Decision == "" && p != nil && !p.Out
	})
}

// remove takes an entrant out. Before the start, one who is barred cannot enter again.
func (c *cup) remove(i int, barred bool) {
	switch {
	case c.State == bracket.Running:
		c.Drop(i + 1)
	case barred:
		c.Entrants[i].Dropped = true
	default:
		c.Entrants = slices.Delete(c.Entrants, i, i+1)
	}
}
