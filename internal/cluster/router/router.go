// Package router finds the node that runs a room, and calls it. Edges and hosts both use it.
package router

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

const (
	// FindTime is enough to wait out a dead node's lease.
	FindTime = 6 * time.Second
	// CallTime is enough to wait out a room's move.
	CallTime = 2 * time.Second
	// firstAttempt is a little longer than a host takes to say "again".
	firstAttempt = retry.AttemptTime * 3 / 2
)

// These refusals have the code "unavailable".
var (
	ErrUnreachable = refusal.New("unavailable", "The part of the server that runs that room is out of reach. Try again in a moment.")
	errNoHost      = refusal.New("unavailable", "No part of the server can open a room just now. Try again in a moment.")
)

// A Router is one node's way to the rooms.
type Router struct {
	*cluster.Node
	Listings *Listings
	// Life ends when the node's rooms have stopped.
	Life context.Context
}

// Open returns once the node knows the open rooms.
func Open(life context.Context, node *cluster.Node) (*Router, error) {
	listings, err := openListings(life, node)
	return &Router{Node: node, Listings: listings, Life: life}, err
}

// A Reply comes from the host that has the room, or that knows it to be gone.
type Reply struct {
	wire.RoomReply
	Host string
}

// Call starts with one host, if at is not empty, and goes on until one has carried the
// call out. Next gives the call for each attempt. A refusal is returned as the error.
func Call[A any](ctx context.Context, r *Router, at string, endpoint wire.RoomEndpoint[A], next func() wire.RoomCall[A]) (Reply, error) {
	var silent []string
	// A host that was silent and is named again is alive but slow, so it gets longer.
	patience := map[string]time.Duration{}
	for ctx.Err() == nil {
		if at == "" {
			at = r.ChooseHost(silent...)
		}
		switch {
		case at == "" && len(silent) == 0 && !r.Settling():
			return Reply{}, errNoHost
		case at != r.Self.ID && !r.Connected():
			return Reply{}, ErrUnreachable
		case at == "":
			silent = nil
			retry.Sleep(ctx, retry.Pause)
			continue
		}
		attempt, cancel := context.WithTimeout(ctx, firstAttempt+patience[at])
		answer, err := cluster.Call(attempt, r.Node, at, endpoint, next())
		cancel()
		switch {
		case err != nil && !errors.Is(err, cluster.ErrAway) && ctx.Err() == nil:
			r.Log.Warn("a room's node failed at a call", "call", endpoint, "error", err)
			return Reply{}, ErrUnreachable
		case err != nil || answer.Declined:
			patience[at] += firstAttempt
			at, silent = "", append(silent, at)
			continue
		case answer.Elsewhere != "":
			at = answer.Elsewhere
			if !slices.Contains(silent, at) {
				continue
			}
		case answer.Refusal != nil:
			return Reply{answer, at}, answer.Refusal
		case !answer.Again:
			return Reply{answer, at}, nil
		}
		retry.Sleep(ctx, retry.Pause)
	}
	return Reply{}, ErrUnreachable
}

// Ask is [Call] for a room that may be in the listings, with no connection behind it.
func Ask[A any](r *Router, within time.Duration, endpoint wire.RoomEndpoint[A], room string, args A) (Reply, error) {
	ctx, cancel := context.WithTimeout(r.Life, within)
	defer cancel()
	return Call(ctx, r, r.Listings.Host(room), endpoint, func() wire.RoomCall[A] { return wire.RoomCall[A]{Room: room, Args: args} })
}

// Hosts returns the nodes that take rooms, best first: this one, then those in its
// region, with the least loaded first.
func (r *Router) Hosts() []cluster.Peer {
	loads := r.Listings.loads()
	hosts := slices.DeleteFunc(r.Peers(), func(p cluster.Peer) bool { return !p.Rooms || p.Stopping })
	distance := func(p cluster.Peer) int {
		switch {
		case p.ID == r.Self.ID:
			return 0
		case p.Region == r.Self.Region:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(hosts, func(a, b cluster.Peer) int { return cmp.Or(distance(a)-distance(b), loads[a.ID]-loads[b.ID]) })
	return hosts
}

// ChooseHost returns nothing if there is none but those to be left out.
func (r *Router) ChooseHost(except ...string) string {
	for _, p := range r.Hosts() {
		if !slices.Contains(except, p.ID) {
			return p.ID
		}
	}
	return ""
}

// IsLive reports whether the node with an ID is heard from.
func (r *Router) IsLive(id string) bool {
	return slices.ContainsFunc(r.Peers(), func(p cluster.Peer) bool { return p.ID == id })
}
