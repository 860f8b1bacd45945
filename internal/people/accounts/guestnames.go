package accounts

import (
	"context"
	"maps"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

const (
	claimTopic = "guest-name"
	// claimTime is ample for a guest's new name to be listed on every node.
	claimTime = 5 * time.Second
)

// A claim holds a name for a guest, on the home node.
type claim struct {
	id int64
	at time.Time
}

// claimName reports whether a guest may have a name. In a cluster the home decides,
// so that two guests on two nodes cannot both take one.
func (d *Directory) claimName(ctx context.Context, guest room.Person) (bool, error) {
	if other, taken := d.Online(guest.Name); d.node == nil || taken {
		return !taken || other.ID == guest.ID, nil
	}
	granted, err := cluster.Call[room.Person, bool](ctx, d.node, cluster.Home, claimTopic, guest)
	if err != nil {
		return false, refusal.New("unavailable", "Names cannot be changed just now. Try again in a moment.")
	}
	return granted, nil
}

func (d *Directory) grantName(_ context.Context, guest room.Person) (bool, error) {
	key := store.NameKey(guest.Name)
	d.mu.Lock()
	defer d.mu.Unlock()
	maps.DeleteFunc(d.claims, func(_ string, c claim) bool { return c.id == guest.ID || time.Since(c.at) > claimTime })
	if _, taken := d.claims[key]; taken {
		return false, nil
	}
	d.claims[key] = claim{guest.ID, time.Now()}
	return true, nil
}
