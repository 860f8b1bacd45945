package tournament

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/store"
)

// correctionTime is how long after the end a result can be corrected.
const correctionTime = 24 * time.Hour

var allOrders = []string{"withdraw", "start", "pause", "resume", "award", "drop", "cancel"}

func (c *cup) organisedBy(by Actor) bool { return by.Admin || by.ID != 0 && by.ID == c.Organiser.ID }

// ordersFor lists what someone may do now.
func (c *cup) ordersFor(by Actor) (orders []string) {
	switch {
	case c.tableOf(by.ID) != nil:
		orders = append(orders, "play")
	case c.State == bracket.Open && c.Find(by.ID) < 0 && c.Count() < bracket.MaxEntrants:
		orders = append(orders, "enter")
	}
	if c.organisedBy(by) {
		orders = append(orders, c.organisersOrders()...)
	}
	if c.stillIn(by.ID) {
		orders = append(orders, "withdraw")
	}
	return orders
}

func (c *cup) organisersOrders() []string {
	switch {
	case c.State == bracket.Open:
		return []string{"start", "drop", "cancel"}
	case c.Paused:
		return []string{"resume", "award", "drop", "cancel"}
	case c.State == bracket.Running:
		return []string{"pause", "award", "drop", "cancel"}
	case !c.Cancelled && time.Since(c.Changed) < correctionTime:
		return []string{"award"}
	}
	return nil
}

// Order carries out an order, and says what it did.
func (d *Director) Order(ctx context.Context, by Actor, order *protocol.OrderTournament) (done string, err error) {
	if d.copies() {
		return orderTopic.ask(ctx, d, cluster.Home, request{By: by, Order: order})
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.countRounds()
	c, err := d.find(ctx, order.GetTournament())
	if err != nil {
		return "", err
	}
	ratings := d.checkAccounts(ctx, c)
	switch name := order.Order; {
	case slices.Contains(c.ordersFor(by), name) && slices.Contains(allOrders, name):
	case !slices.Contains(allOrders, name):
		return "", refusal.New("bad_command", "There is no order %.32q. Choose from: %s.", name, strings.Join(allOrders, ", "))
	case name == "withdraw":
		return "", refusal.New("not_now", "You have nothing left to play in %s.", c.Name)
	case !c.organisedBy(by):
		return "", refusal.New("not_organiser", "Only the organiser of %s, or an admin, can do that.", c.Name)
	default:
		return "", refusal.New("not_now", "%s is %s, so you cannot %s now.", c.Name, c.condition(), name)
	}
	if done, err = c.obey(by, order, ratings); err != nil {
		return "", err
	}
	d.save(c, nil)
	d.Log.Info("tournament changed", "tournament", c.Name, "by", by.Name, "done", done)
	if by.Admin && by.ID != c.Organiser.ID && order.Order != "withdraw" {
		d.Store.LogAdmin(by.Name, "tournament "+order.Order, c.Name, done)
	}
	return done, nil
}

func (c *cup) obey(by Actor, order *protocol.OrderTournament, ratings map[int64]int) (done string, err error) {
	switch order.Order {
	case "withdraw":
		c.remove(c.Find(by.ID), false)
		return fmt.Sprintf("You have withdrawn from %s.", c.Name), nil
	case "start":
		if c.Count() < bracket.MinEntrants {
			return "", refusal.New("not_now", "%s needs at least %d entrants to start, and has %d.", c.Name, bracket.MinEntrants, c.Count())
		}
		c.lenientUntil = time.Time{}
		c.Start(ratings)
		return fmt.Sprintf("%s has started, with %d entrants.", c.Name, c.Count()), nil
	case "pause":
		c.Paused = true
		return c.Name + " is paused. Rounds in play go on to their end.", nil
	case "resume":
		c.Paused = false
		return c.Name + " goes on.", nil
	case "cancel":
		c.Cancel()
		return c.Name + " is cancelled.", nil
	case "drop":
		return c.drop(order.Players)
	}
	return c.award(int(order.Match)-1, order.Players)
}

// named returns the index of an entrant who has not been dropped.
func (c *cup) named(name string) (int, error) {
	key := store.NameKey(name)
	i := slices.IndexFunc(c.Entrants, func(e bracket.Entrant) bool { return !e.Dropped && e.ID != 0 && store.NameKey(e.Name) == key })
	if i < 0 {
		return i, refusal.New("not_found", "Nobody named %.32q is in %s.", name, c.Name)
	}
	return i, nil
}

func (c *cup) drop(names []string) (string, error) {
	if len(names) != 1 {
		return "", refusal.New("bad_option", "Name one entrant to drop.")
	}
	i, err := c.named(names[0])
	if err != nil {
		return "", err
	}
	done := fmt.Sprintf("%s is out of %s.", c.Entrants[i].Name, c.Name)
	// Only so many are remembered, so that entering and dropping cannot go on for ever.
	c.remove(i, len(c.Entrants)-c.Count() < bracket.MaxEntrants)
	return done, nil
}

func (c *cup) award(match int, names []string) (string, error) {
	switch {
	case match < 0 || match >= len(c.Matches):
		return "", refusal.New("not_found", "%s has matches 1 to %d.", c.Name, len(c.Matches))
	case !c.Drawn(match):
		return "", refusal.New("not_now", "The players of match %d are not all known yet.", match+1)
	case len(names) == 0 || len(names) > c.GoOn(match):
		return "", refusal.New("bad_option", "Match %d has %s, and you named %d.", match+1, atMost(c.GoOn(match)), len(names))
	}
	var seeds []int
	for _, name := range names {
		i, err := c.named(name)
		if err != nil {
			return "", err
		}
		if c.Matches[match].Player(i+1) == nil {
			return "", refusal.New("not_found", "%s is not in match %d.", c.Entrants[i].Name, match+1)
		}
		seeds = append(seeds, i+1)
	}
	c.Rule(match, seeds...)
	return c.report(match), nil
}

func atMost(winners int) string {
	if winners == 1 {
		return "one winner"
	}
	return fmt.Sprintf("up to %d winners", winners)
}
