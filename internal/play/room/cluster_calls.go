package room

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

const (
	callTopic = "room"
	// findTime is enough to wait out a dead node's lease, and commandTime a room's move.
	findTime    = 6 * time.Second
	commandTime = 2 * time.Second
)

// A connection is a member of some edge.
type connection struct {
	Edge   string
	Number uint64
}

// A call is a request to whichever host runs a room. With no more than Room, it
// finds that host. Otherwise one of the fields from Join on is set.
type call struct {
	// Room is empty for a quick match.
	Room string
	From connection `json:",omitzero"`
	// Asker is whom the call is for, if anyone.
	Asker Person `json:",omitzero"`

	Join    *joining    `json:",omitempty"`
	Depart  *departure  `json:",omitempty"`
	Order   *spec.Order `json:",omitempty"`
	Say     *Event      `json:",omitempty"`
	Answer  *answering  `json:",omitempty"`
	Ready   *bool       `json:",omitempty"`
	Evict   bool        `json:",omitempty"`
	Stand   *Request    `json:",omitempty"`
	Unstand bool        `json:",omitempty"`
	Reserve *reserving  `json:",omitempty"`
	Start   *int64      `json:",omitempty"`
	Release *string     `json:",omitempty"`
}

// needsName reports whether the call may open its room, or change it while it is closed.
func (c call) needsName() bool {
	return c.Join != nil && !c.Join.Resumes || c.Stand != nil || c.Unstand || c.Reserve != nil
}

type joining struct {
	Request Request
	// Visit numbers a member's requests to join. Since is the one that brought them
	// to where they are, and zero in the lobby.
	Visit, Since uint64
	// Resumes asks only for a place that the room has lost sight of, which was a seat if Seated.
	Resumes, Seated bool `json:",omitempty"`
	SilentUntil     int64
}

type departure struct {
	Visit uint64
	// Dropped is as for [Member.Drop]. EdgeStops keeps a guest's seat as well.
	Dropped, EdgeStops bool
}

type answering struct {
	ID     uint32
	Answer sim.Answer
}

type reserving struct {
	Room    spec.Room
	Players []int64
}

type reply struct {
	// Elsewhere names the host to ask instead. Again says to ask this one in a moment,
	// and Declined to ask any other.
	Elsewhere       string `json:",omitempty"`
	Again, Declined bool   `json:",omitempty"`
	// Gone means that no such room is open.
	Gone    bool         `json:",omitempty"`
	Refusal *Error       `json:",omitempty"`
	Options spec.Options `json:",omitzero"`

	host string
}

var (
	errUnreachable = refuse("unavailable", "The part of the server that runs that room is out of reach. Try again in a moment.")
	errNoHost      = refuse("unavailable", "No part of the server can open a room just now. Try again in a moment.")
	errCutOff      = refuse("unavailable", "This part of the server is cut off from the rest, so rooms cannot be joined. Try again in a moment.")
)

// callRoom makes a call, starting with one host if that is not empty. Any host can
// say where a room is, or take it over. A refusal is returned as the error.
func (n *node) callRoom(ctx context.Context, at string, next func() call) (reply, error) {
	var silent []string
	for ctx.Err() == nil {
		if at == "" {
			if at = n.chooseHost(silent); at == "" && len(silent) == 0 && !n.Settling() {
				return reply{}, errNoHost
			}
		}
		if at != n.Self.ID && !n.Connected() {
			return reply{}, errUnreachable
		}
		answer, err := n.callHost(ctx, at, next())
		switch {
		case at == "":
			silent = nil
		case err != nil || answer.Declined:
			at, silent = "", append(silent, at)
			continue
		case answer.Elsewhere != "":
			at = answer.Elsewhere
			if !slices.Contains(silent, at) {
				continue
			}
		case answer.Refusal != nil:
			return answer, answer.Refusal
		case !answer.Again:
			answer.host = at
			return answer, nil
		}
		pass(ctx, retryTime)
	}
	return reply{}, errUnreachable
}

func (n *node) callHost(ctx context.Context, at string, c call) (reply, error) {
	if at == "" {
		return reply{}, cluster.ErrAway
	}
	ctx, cancel := context.WithTimeout(ctx, attemptTime+attemptTime/2)
	defer cancel()
	return cluster.Call[call, reply](ctx, n.Node, at, callTopic, c)
}

// ask is callRoom for a room that may be in the listings.
func (n *node) ask(within time.Duration, c call) (reply, error) {
	ctx, cancel := context.WithTimeout(n.life, within)
	defer cancel()
	return n.callRoom(ctx, n.listedHost(c.Room), func() call { return c })
}

func (n *node) listedHost(room string) string {
	if l := n.listings.get(room); l.fresh() {
		return l.host
	}
	return ""
}

// hosts returns the nodes that take rooms, best first: this one, then those in its
// region, with the least loaded first.
func (n *node) hosts(loads map[string]int) []cluster.Peer {
	hosts := slices.DeleteFunc(n.Peers(), func(p cluster.Peer) bool { return !p.Rooms || p.Stopping })
	distance := func(p cluster.Peer) int {
		switch {
		case p.ID == n.Self.ID:
			return 0
		case p.Region == n.Self.Region:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(hosts, func(a, b cluster.Peer) int { return cmp.Or(distance(a)-distance(b), loads[a.ID]-loads[b.ID]) })
	return hosts
}

// chooseHost returns nothing if there is none but those to be left out.
func (n *node) chooseHost(except []string) string {
	for _, p := range n.hosts(n.listings.loads()) {
		if !slices.Contains(except, p.ID) {
			return p.ID
		}
	}
	return ""
}
