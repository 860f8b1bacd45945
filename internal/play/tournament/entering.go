package tournament

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// AddEntrant puts an account in a tournament, unless it is in already.
func (d *Director) AddEntrant(ctx context.Context, by Actor, name string) (Live, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	t, err := d.find(ctx, name)
	if err != nil {
		return Live{}, err
	}
	d.checkAccounts(ctx, t)
	if t.isOpenRoom() {
		return d.copyOf(t), nil
	}
	if err := t.mayEnter(by.ID); err != nil {
		return Live{}, err
	}
	if t.Find(by.ID) < 0 {
		t.edit()
		t.Entrants = append(t.Entrants, bracket.Entrant{Number: t.Version + 1, Account: by.Account})
		d.save(t, nil)
	}
	return d.copyOf(t), nil
}

func (t *managed) mayEnter(id int64) error {
	switch i := t.Find(id); {
	case i >= 0 && t.Entrants[i].Dropped && t.State == bracket.Open:
		return refusal.New("dropped", "The organiser has taken you out of %s.", t.Name)
	case i >= 0:
		return nil
	case t.State != bracket.Open && t.Schedule.Days != 0:
		return refusal.New("entries_closed", "%s is %s. %s Entries for it open %d minutes after this one ends.", t.Name, t.condition(), t.when(), repeatAfter/time.Minute)
	case t.State == bracket.Done:
		return refusal.New("entries_closed", "%s is over.", t.Name)
	case t.State == bracket.Running:
		return refusal.New("entries_closed", "%s has started without you. You can still watch it.", t.Name)
	case id == 0:
		return refusal.New("guest", "Only a player with an account can enter. Come with an SSH key, or choose a name in a browser.")
	case t.Count() >= bracket.MaxEntrants:
		return refusal.New("entries_closed", "%s is full: it takes %d entrants. You can still watch it.", t.Name, bracket.MaxEntrants)
	}
	return nil
}

// stillIn reports whether an account has entered, and may have more to play.
func (t *Live) stillIn(id int64) bool {
	i := t.Find(id)
	if i < 0 || t.Entrants[i].Dropped || t.State == bracket.Done {
		return false
	}
	return t.State == bracket.Open || t.nextMatch(i+1) >= 0
}

// nextMatch returns the first match that a seed has yet to play, or -1.
func (t *Live) nextMatch(seed int) int {
	return slices.IndexFunc(t.Matches, func(m bracket.Match) bool {
		p := m.Player(seed)
		return m.Decision == "" && p != nil && !p.Out
	})
}

// remove takes an entrant out. Before the start, one who is barred cannot enter again.
func (t *managed) remove(i int, barred bool) {
	switch {
	case t.State == bracket.Running:
		t.Drop(i + 1)
	case barred:
		t.Entrants[i].Dropped = true
	default:
		t.Entrants = slices.Delete(t.Entrants, i, i+1)
	}
}

// Entered answers an account that has asked to enter.
func (t *Live) Entered(id int64) string { return strings.TrimSpace(t.note(id) + " " + t.when()) }
