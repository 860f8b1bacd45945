// Package replica gives every node of a cluster a copy of a shared list, such as the open
// rooms. Each node owns some entries, and broadcasts only their changes, which it numbers.
// A node that finds a gap in the numbers asks the owner for all of its entries again.
//
// It knows nothing of what the entries mean.
package replica

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/wire"
)

// LiveFor is how long a node's entries count as live after it was last heard.
const LiveFor = 3 * time.Second

// Options are how one node uses a list.
type Options[K comparable, V any] struct {
	// Keep is how long a silent node's entries are remembered. It is at least [LiveFor].
	Keep time.Duration
	// Changed, if set, is told of each change in order, this node's own too. The value is nil
	// for an entry that has gone. It must not block, or call the map.
	Changed func(node string, key K, value *V)
}

// A Map is one node's copy of a list. Nobody may change a value that is in it.
type Map[K comparable, V any] struct {
	node    *cluster.Node
	list    wire.List[K, V]
	options Options[K, V]
	life    context.Context
	wake    chan struct{}
	// sending keeps updates in the order of their numbers.
	sending sync.Mutex

	mu     sync.Mutex
	owners map[string]*owner[K, V] // by the node's ID, this one among them
	unsent map[K]struct{}
}

// An owner is what is known of one node's entries.
type owner[K comparable, V any] struct {
	entries map[K]V
	seq     uint64
	heard   time.Time
	// While the whole is being fetched, later holds the updates that it may lack.
	fetching bool
	later    []wire.ListUpdate[K, V]
}

// Open returns once it has the entries of the nodes that answer. The map is kept up until life ends.
func Open[K comparable, V any](life context.Context, node *cluster.Node, list wire.List[K, V], options Options[K, V]) (*Map[K, V], error) {
	options.Keep = max(options.Keep, LiveFor)
	if options.Changed == nil {
		options.Changed = func(string, K, *V) {}
	}
	m := &Map[K, V]{
		node: node, list: list, options: options, life: life, wake: make(chan struct{}, 1),
		owners: map[string]*owner[K, V]{}, unsent: map[K]struct{}{},
	}
	if err := errors.Join(cluster.Listen(node, list.Updates, m.receive), cluster.Serve(node, list.Whole, m.whole)); err != nil {
		return nil, err
	}
	var fetches sync.WaitGroup
	for _, peer := range node.Peers() {
		if peer.ID != node.Self.ID && m.beginFetch(peer.ID) {
			fetches.Go(func() { m.fetch(peer.ID) })
		}
	}
	fetches.Wait()
	go m.run()
	return m, nil
}

// Set gives this node an entry, and never blocks. A value that is as it was is not sent.
func (m *Map[K, V]) Set(key K, value V) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.put(m.node.Self.ID, key, value) {
		m.sendSoon(key)
	}
}

// Delete removes an entry of this node's.
func (m *Map[K, V]) Delete(key K) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.remove(m.node.Self.ID, key) {
		m.sendSoon(key)
	}
}

// Get returns one node's entry, live or not.
func (m *Map[K, V]) Get(node string, key K) (value V, found bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if o := m.owners[node]; o != nil {
		value, found = o.entries[key]
	}
	return value, found
}

// Each calls visit with the entries of each node that has had any, this one too. Visit must
// not keep or change them, or call the map.
func (m *Map[K, V]) Each(visit func(node string, live bool, entries map[K]V)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for node, o := range m.owners {
		visit(node, m.isLive(node), o.entries)
	}
}

// Live reports whether a node is this one, or has entries that were confirmed within [LiveFor].
func (m *Map[K, V]) Live(node string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.isLive(node)
}

// Seq returns the number of a node's last update that this copy has, with all before it.
func (m *Map[K, V]) Seq(node string) uint64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	if o := m.owners[node]; o != nil {
		return o.seq
	}
	return 0
}

// The rest need the lock.

func (m *Map[K, V]) isLive(node string) bool {
	o := m.owners[node]
	return node == m.node.Self.ID || o != nil && time.Since(o.heard) < LiveFor
}

func (m *Map[K, V]) owner(node string) *owner[K, V] {
	if m.owners[node] == nil {
		m.owners[node] = &owner[K, V]{entries: map[K]V{}}
	}
	return m.owners[node]
}

func (m *Map[K, V]) put(node string, key K, value V) (changed bool) {
	entries := m.owner(node).entries
	if old, found := entries[key]; found && reflect.DeepEqual(old, value) {
		return false
	}
	entries[key] = value
	m.options.Changed(node, key, &value)
	return true
}

func (m *Map[K, V]) remove(node string, key K) (found bool) {
	entries := m.owner(node).entries
	if _, found = entries[key]; found {
		delete(entries, key)
		m.options.Changed(node, key, nil)
	}
	return found
}
