package online

import (
	"context"
	"maps"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

const (
	// nodeNumbers is above every [cluster.Peer.Number].
	nodeNumbers = 1024
	// claimTime is ample for a guest's new name to be listed on every node.
	claimTime = 5 * time.Second
)

// guests keeps the IDs and names of guests on different nodes apart.
type guests struct {
	node       *cluster.Node
	lastSerial int64

	mu     sync.Mutex
	claims map[string]claim // on the home, by the key of a name
}

// A claim holds a name for a guest.
type claim struct {
	id int64
	at time.Time
}

func newGuests(node *cluster.Node) *guests { return &guests{node: node, claims: map[string]claim{}} }

// GuestNumbers makes the node's number part of both. The ID also counts from the clock, so that
// it is not one of an earlier run or of a saved room, and it stays below 2^53 for two centuries.
func (g *guests) GuestNumbers(arrivals int64) (id, number int64) {
	g.lastSerial = max(g.lastSerial+1, time.Now().UnixMilli())
	own := int64(g.node.Self.Number)
	return g.lastSerial*nodeNumbers + own, arrivals%99000*nodeNumbers + own
}

// ClaimName lets the home decide, so that two guests on two nodes cannot both take a name.
func (g *guests) ClaimName(ctx context.Context, guest room.Person) (bool, error) {
	granted, err := cluster.Call(ctx, g.node, cluster.Home, wire.ClaimGuestName, guest)
	if err != nil {
		return false, refusal.New("unavailable", "Names cannot be changed just now. Try again in a moment.")
	}
	return granted, nil
}

func (g *guests) serveNames() error {
	if !g.node.Self.Home {
		return nil
	}
	return cluster.Serve(g.node, wire.ClaimGuestName, g.grantName)
}

func (g *guests) grantName(_ context.Context, guest room.Person) (bool, error) {
	key := store.NameKey(guest.Name)
	g.mu.Lock()
	defer g.mu.Unlock()
	maps.DeleteFunc(g.claims, func(_ string, c claim) bool { return c.id == guest.ID || time.Since(c.at) > claimTime })
	if _, taken := g.claims[key]; taken {
		return false, nil
	}
	g.claims[key] = claim{guest.ID, time.Now()}
	return true, nil
}
