// Package personal keeps accounts' names and rooms' chat out of NATS's files, which hold a message for
// long after its removal. They are sealed with keys that the running nodes have in memory
// alone. Once all nodes have stopped, the chat is gone, and the names come from the home.
package personal

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"encoding/json"
	"maps"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/spec"
)

const (
	// askTime is how long a node that is frozen or cut off can hold up a start, or a room.
	askTime  = time.Second
	idLength = 8
)

// A Keyring has the key of this run of a node, and those of every node that it has met or heard of.
type Keyring struct {
	node *cluster.Node
	id   string
	own  cipher.AEAD

	mu   sync.Mutex
	keys map[string][]byte // by ID
}

// Open trades keys with the live nodes. On the home, names reads the database.
func Open(ctx context.Context, node *cluster.Node, names func(context.Context, []int64) (spec.Names, error)) (_ *Keyring, err error) {
	key := make([]byte, 32)
	rand.Read(key)
	k := &Keyring{node: node, id: rand.Text()[:idLength]}
	k.keys = map[string][]byte{k.id: key}
	if k.own, err = newCipher(key); err != nil {
		return nil, err
	}
	if names != nil {
		if err := cluster.Serve(node, wire.AccountNames, names); err != nil {
			return nil, err
		}
	}
	// Of two nodes that start together, the later to get here reaches the other.
	err = cluster.Serve(node, wire.TradeKeys, func(_ context.Context, theirs map[string][]byte) (map[string][]byte, error) {
		return k.add(theirs), nil
	})
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, askTime)
	defer cancel()
	var calls sync.WaitGroup
	for _, peer := range node.Peers() {
		calls.Go(func() {
			theirs, _ := cluster.Call(ctx, node, peer.ID, wire.TradeKeys, k.add(nil)) // without them, names come from the home
			k.add(theirs)
		})
	}
	calls.Wait()
	return k, nil
}

// add returns all the keys.
func (k *Keyring) add(keys map[string][]byte) map[string][]byte {
	k.mu.Lock()
	defer k.mu.Unlock()
	maps.Copy(k.keys, keys)
	return maps.Clone(k.keys)
}

func newCipher(key []byte) (cipher.AEAD, error) {
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// Seal encrypts a value's JSON.
func (k *Keyring) Seal(value any) []byte {
	return k.own.Seal([]byte(k.id), nil, wire.Marshal(value), nil)
}

// Open is the reverse of Seal. It reports false if this node lacks the key.
func (k *Keyring) Open(sealed []byte, into any) bool {
	if len(sealed) < idLength {
		return false
	}
	k.mu.Lock()
	key := k.keys[string(sealed[:idLength])]
	k.mu.Unlock()
	opener, err := newCipher(key)
	if err != nil {
		return false
	}
	data, err := opener.Open(nil, nil, sealed[idLength:], nil)
	return err == nil && json.Unmarshal(data, into) == nil
}

// FillNames is [spec.FillNames] with the home's database. While that is away the placeholders
// stay, since a room must not wait for it.
func (k *Keyring) FillNames(ctx context.Context, rename func(spec.Namer)) {
	_ = spec.FillNames(rename, func(ids []int64) (spec.Names, error) {
		ctx, cancel := context.WithTimeout(ctx, askTime)
		defer cancel()
		return cluster.Call(ctx, k.node, cluster.Home, wire.AccountNames, ids)
	})
}
