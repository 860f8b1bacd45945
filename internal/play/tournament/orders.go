package tournament

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/store"
)

// correctionTime is how long after the end a result can be corrected.
const correctionTime = 24 * time.Hour

var allOrders = []string{"withdraw", "start", "pause", "resume", "award", "drop", "cancel"}

func (t *Live) organisedBy(by Actor) bool { return by.Admin || by.ID != 0 && by.ID == t.Organiser.ID }

func (t *Live) errNotOrganiser() error {
	return refusal.New("not_organiser", "Only the organiser of %s, or an admin, can do that.", t.Name)
}

// ordersFor lists what someone may do now.
func (t *Live) ordersFor(by Actor) (orders []string) {
	switch {
	case t.activeMatchOf(by.ID) != nil:
		orders = append(orders, "play")
	case t.State == bracket.Open && t.Find(by.ID) < 0 && t.Count() < bracket.MaxEntrants:
		orders = append(orders, "enter")
	}
	if t.organisedBy(by) {
		orders = append(orders, t.organisersOrders()...)
	}
	if t.stillIn(by.ID) {
		orders = append(orders, "withdraw")
	}
	return orders
}

func (t *Live) organisersOrders() []string {
	switch {
	case t.State == bracket.Open:
		return []string{"start", "set", "drop", "cancel"}
	case t.Paused:
		return []string{"resume", "award", "drop", "cancel"}
	case t.State == bracket.Running:
		return []string{"pause", "award", "drop", "cancel"}
	case t.Lasts():
		return []string{"award", "cancel"}
	case !t.Cancelled && time.Since(t.Changed) < correctionTime:
		return []string{"award"}
	}
	return nil
}

// Order carries out an order, and says what it did.
func (d *Director) Order(ctx context.Context, by Actor, order *protocol.OrderTournament) (done string, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.countRounds()
	t, err := d.find(ctx, order.GetTournament())
	if err != nil {
		return "", err
	}
	ratings := d.checkAccounts(ctx, t)
	switch name := order.Order; {
	case slices.Contains(t.ordersFor(by), name) && slices.Contains(allOrders, name):
	case !slices.Contains(allOrders, name):
		return "", refusal.New("bad_command", "There is no order %.32q. Choose from: %s.", name, strings.Join(allOrders, ", "))
	case name == "withdraw":
		return "", refusal.New("not_now", "You have nothing left to play in %s.", t.Name)
	case !t.organisedBy(by):
		return "", t.errNotOrganiser()
	default:
		return "", refusal.New("not_now", "%s is %s, so you cannot %s now.", t.Name, t.condition(), name)
	}
	t.edit()
	entrants := slices.Clone(t.Entrants)
	switch {
	case order.Order == "start":
		done, err = d.startByOrder(t, ratings)
	case order.Order == "award" && !t.Lasts():
		done, err = d.correct(t, by, order)
	default:
		done, err = t.apply(by, order)
	}
	if err != nil {
		return "", err
	}
	d.save(t, nil)
	d.logOrder(t, by, order.Order, done, entrants...)
	return done, nil
}

// correct rules a match of a finished tournament. If that makes it go on, it needs a place like a new one.
func (d *Director) correct(t *managed, by Actor, order *protocol.OrderTournament) (done string, err error) {
	before, noPlace := t.Clone(), d.checkLimits(by)
	done, err = t.award(int(order.Match)-1, order.Players)
	if t.State == bracket.Done {
		return done, err
	}
	if noPlace != nil {
		t.Tournament = before
		return "", noPlace
	}
	t.AddressGroup = by.AddressGroup
	return done, err
}

func (d *Director) logOrder(t *managed, by Actor, order, done string, entrants ...bracket.Entrant) {
	d.Log.Info("tournament changed", "tournament", t.Name, "by", by.Name, "done", done)
	if by.Admin && by.ID != t.Organiser.ID && order != "withdraw" {
		line := store.AdminLine{Admin: by.Name, By: by.ID, Action: "tournament " + order, Target: t.Name, Detail: done}
		for _, e := range entrants {
			if strings.Contains(done, e.Name) {
				line.About = append(line.About, e.ID)
			}
		}
		d.Store.LogAdmin(line)
	}
}

func (t *managed) apply(by Actor, order *protocol.OrderTournament) (done string, err error) {
	switch order.Order {
	case "withdraw":
		t.remove(t.Find(by.ID), false)
		return fmt.Sprintf("You have withdrawn from %s.", t.Name), nil
	case "pause":
		t.Paused = true
		return t.Name + " is paused. Rounds in play go on to their end.", nil
	case "resume":
		t.Paused = false
		return t.Name + " goes on.", nil
	case "cancel":
		switch {
		case t.State == bracket.Done:
			done = t.Name + " repeats no more."
		case t.Schedule.Days != 0:
			done = t.Name + " is cancelled, and repeats no more."
		default:
			done = t.Name + " is cancelled."
		}
		t.Missed = ""
		t.Cancel()
		return done, nil
	case "drop":
		return t.drop(order.Players)
	}
	return t.award(int(order.Match)-1, order.Players)
}

// named returns the index of an entrant who has not been dropped.
func (t *managed) named(name string) (int, error) {
	key := store.NameKey(name)
	i := slices.IndexFunc(t.Entrants, func(e bracket.Entrant) bool { return !e.Dropped && e.ID != 0 && store.NameKey(e.Name) == key })
	if i < 0 {
		return i, refusal.New("not_found", "Nobody named %.32q is in %s.", name, t.Name)
	}
	return i, nil
}

func (t *managed) drop(names []string) (string, error) {
	if len(names) != 1 {
		return "", refusal.New("bad_option", "Name one entrant to drop.")
	}
	i, err := t.named(names[0])
	if err != nil {
		return "", err
	}
	done := fmt.Sprintf("%s is out of %s.", t.Entrants[i].Name, t.Name)
	// Only so many are remembered, so that entering and dropping cannot go on for ever.
	t.remove(i, len(t.Entrants)-t.Count() < bracket.MaxEntrants)
	return done, nil
}

func (t *managed) award(match int, names []string) (string, error) {
	switch {
	case match < 0 || match >= len(t.Matches):
		return "", refusal.New("not_found", "%s has matches 1 to %d.", t.Name, len(t.Matches))
	case !t.Drawn(match):
		return "", refusal.New("not_now", "The players of match %d are not all known yet.", match+1)
	case len(names) == 0 || len(names) > t.GoOn(match):
		return "", refusal.New("bad_option", "Match %d has %s, and you named %d.", match+1, atMost(t.GoOn(match)), len(names))
	}
	var seeds []int
	for _, name := range names {
		i, err := t.named(name)
		if err != nil {
			return "", err
		}
		if t.Matches[match].Player(i+1) == nil {
			return "", refusal.New("not_found", "%s is not in match %d.", t.Entrants[i].Name, match+1)
		}
		seeds = append(seeds, i+1)
	}
	t.Rule(match, seeds...)
	return t.report(match), nil
}

func atMost(winners int) string {
	if winners == 1 {
		return "one winner"
	}
	return fmt.Sprintf("up to %d winners", winners)
}
