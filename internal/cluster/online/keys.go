package online

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/people/moderation"
)

// checkKeysEvery bounds how long an edge that missed a change goes by the old lists.
const checkKeysEvery = 2 * time.Second

// keyLists give every edge the home's lists of admins and players, so that a key gets
// one answer everywhere. An edge goes by its own only if it starts, or they change, while the home
// is away. Then an admin can still get in, or be put out.
type keyLists struct {
	node *cluster.Node

	mu  sync.Mutex
	use func(moderation.Keys) // nil until this node has read its files
	own moderation.Keys
	// digest is that of the home's lists, or empty.
	digest string
}

func digestOf(keys moderation.Keys) string {
	sorted := func(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, sorted(keys.Admins), sorted(keys.Players))))
}

func (k *keyLists) serveKeys() error {
	if k.node.Self.Home {
		return cluster.Serve(k.node, wire.ListedKeys, k.answer)
	}
	go retry.Every(k.node.Life(), checkKeysEvery, func() { k.fetch(k.node.Life()) })
	return cluster.Serve(k.node, wire.KeysChanged, func(ctx context.Context, _ wire.None) (wire.None, error) {
		k.fetch(ctx)
		return wire.None{}, nil
	})
}

// ShareKeys is [moderation.Peers.ShareKeys]. On the home it waits a moment for the edges.
func (k *keyLists) ShareKeys(own moderation.Keys, use func(moderation.Keys)) {
	k.mu.Lock()
	changed := k.use == nil || digestOf(own) != digestOf(k.own)
	k.own, k.use = own, use
	if k.node.Self.Home {
		k.digest = digestOf(own)
		use(own)
	}
	k.mu.Unlock()

	ctx, cancel := context.WithTimeout(k.node.Life(), obeyTime)
	defer cancel()
	if k.node.Self.Home {
		k.tellEdges(ctx)
		return
	}
	heard := k.fetch(ctx)
	k.mu.Lock()
	defer k.mu.Unlock()
	if !heard && changed {
		k.digest = ""
		use(own)
	} else if heard && k.digest != digestOf(own) && len(own.Admins)+len(own.Players) > 0 {
		k.node.Log.Warn("this node's key files differ from the home's, and it goes by the home's")
	}
}

func (k *keyLists) tellEdges(ctx context.Context) {
	var calls sync.WaitGroup
	for _, peer := range k.node.Peers() {
		if peer.Edge && !peer.Home {
			calls.Go(func() { _, _ = cluster.Call(ctx, k.node, peer.ID, wire.KeysChanged, wire.None{}) }) // or it asks by itself
		}
	}
	calls.Wait()
}

func (k *keyLists) answer(_ context.Context, known string) (*moderation.Keys, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	switch {
	case k.use == nil:
		return nil, cluster.ErrAway
	case known == k.digest:
		return nil, nil
	}
	return new(k.own), nil
}

// fetch holds the lock while it asks, so that an older answer is never used last.
func (k *keyLists) fetch(ctx context.Context) (heard bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.use == nil {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, obeyTime)
	defer cancel()
	keys, err := cluster.Call(ctx, k.node, cluster.Home, wire.ListedKeys, k.digest)
	if err == nil && keys != nil {
		k.digest = digestOf(*keys)
		k.use(*keys)
	}
	return err == nil
}
