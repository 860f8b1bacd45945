package tournaments

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/tournament"
)

// stallTime is the gap between two steps which means that the home stood still.
const stallTime = 10 * time.Second

// In a cluster the list of rooms lags, a room is missing from it while it changes nodes, and a result comes late.
var lag = tournament.Lag{Start: 3 * time.Second, Missing: 15 * time.Second, Sweep: 5 * time.Second, Results: true}

// AtHome returns the home's two halves. The function returns the other nodes that an account is on.
func AtHome(node *cluster.Node, config tournament.Config, nodesOf func(account int64) []string) (*tournament.Client, *tournament.Director) {
	all := &clients{node: node, own: tournament.NewClient(config, 0), nodesOf: nodesOf, listed: map[string][]wire.BracketPart{}, seating: map[int64]*attempt{}}
	director := tournament.NewDirector(config, all, lag)
	all.own.Backend = homeBackend{director, all}
	return all.own, director
}

// homeBackend is the director, which the other nodes reach once it is open.
type homeBackend struct {
	*tournament.Director
	all *clients
}

func (h homeBackend) Open(ctx context.Context) (err error) {
	node := h.all.node
	if h.all.lists, err = openLists(node.Life(), node); err != nil {
		return err
	}
	if err := h.Director.Open(ctx); err != nil {
		return err
	}
	return errors.Join(serveDirector(node, h.Director), serveClient(node, h.all.own))
}

// clients is the [tournament.Clients] of the whole cluster.
type clients struct {
	lists
	node    *cluster.Node
	own     *tournament.Client
	nodesOf func(account int64) []string

	// The director's lock guards these. listed has the parts that are in the list, by tournament.
	listed    map[string][]wire.BracketPart
	steppedAt time.Time

	mu      sync.Mutex
	seating map[int64]*attempt // by account
}

// An attempt to seat an account on another node is remembered while it lasts, and a while after it has failed.
type attempt struct {
	err      error
	failedAt time.Time
}

func (c *clients) Followed() map[string]bool {
	followed := c.own.Followed()
	maps.Copy(followed, c.followedElsewhere())
	return followed
}

func (c *clients) followedElsewhere() map[string]bool {
	followed := map[string]bool{}
	c.followed.Each(func(_ string, _ bool, names map[string]bool) { maps.Copy(followed, names) })
	return followed
}

func (c *clients) Update(copies []tournament.Live) {
	c.own.Update(copies)
	wanted := c.followedElsewhere()
	for _, live := range copies {
		if wanted[live.Name] {
			c.list(live)
		}
	}
	for name := range c.listed {
		if !wanted[name] {
			c.unlist(name)
		}
	}
}

// list sends nothing for a copy that differs only in its stamp.
func (c *clients) list(live tournament.Live) {
	former := c.listed[live.Name]
	switch {
	case former == nil:
	case former[0].Rest.ID != live.ID:
		c.unlist(live.Name)
	case former[0].Rest.Version == live.Version && reflect.DeepEqual(former[0].Rest.Active, live.Active):
		return
	}
	c.listed[live.Name] = split(live, c.listed[live.Name])
	for match, part := range c.listed[live.Name] {
		c.brackets.Set(wire.BracketKey{Tournament: live.Name, Match: match}, part)
	}
}

func (c *clients) unlist(name string) {
	for match := range c.listed[name] {
		c.brackets.Delete(wire.BracketKey{Tournament: name, Match: match})
	}
	delete(c.listed, name)
}

// InReach is false while NATS is away, and once after the home has stood still.
func (c *clients) InReach() bool {
	stalled := time.Since(c.steppedAt) > stallTime
	c.steppedAt = time.Now()
	return c.node.Connected() && !stalled
}

func (c *clients) Seat(ctx context.Context, live tournament.Live, q tournament.MatchCall) error {
	nodes := c.nodesOf(q.Account)
	if len(nodes) == 0 {
		return c.own.Seat(live, q)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.seating, func(_ int64, a *attempt) bool { return a.err != nil && time.Since(a.failedAt) > stallTime })
	last := c.seating[q.Account]
	if last == nil {
		last = new(attempt)
	} else if last.err == nil {
		return nil // it is still under way
	}
	c.seating[q.Account] = new(attempt)
	go func() {
		err := c.seatOnBest(ctx, append(nodes, c.node.Self.ID), wire.Seating{Name: live.Name, Call: q})
		c.mu.Lock()
		defer c.mu.Unlock()
		c.seating[q.Account] = &attempt{err, time.Now()}
		if err == nil {
			delete(c.seating, q.Account)
		}
	}()
	return last.err
}

// seatOnBest asks the node at which the player is likeliest to be.
func (c *clients) seatOnBest(ctx context.Context, nodes []string, seating wire.Seating) error {
	var best tournament.Rank
	var at string
	for _, node := range nodes {
		rank, err := call(ctx, c.node, node, wire.RankForMatch, seating.Call)
		if err != nil {
			return err
		}
		if rank.Compare(best) > 0 {
			best, at = rank, node
		}
	}
	if at == "" || best.Called {
		return nil
	}
	_, err := call(ctx, c.node, at, wire.SeatInMatch, seating)
	return err
}
