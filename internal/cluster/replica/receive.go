package replica

import (
	"context"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/wire"
)

// fetchTime bounds one try for a node's entries. Its next heartbeat leads to another.
const fetchTime = 2 * time.Second

func (m *Map[K, V]) receive(node string, update wire.ListUpdate[K, V]) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.owner(node).heard = time.Now()
	m.apply(node, update)
}

// apply takes in even an update that follows a gap, since it is the latest word on its keys.
func (m *Map[K, V]) apply(node string, update wire.ListUpdate[K, V]) {
	o := m.owner(node)
	if update.Seq <= o.seq {
		return
	}
	m.change(node, update)
	switch {
	case o.fetching:
		o.later = append(o.later, update)
	case update.Seq == o.seq+1 && !isHeartbeat(update):
		o.seq++
	default:
		o.fetching, o.later = true, append(o.later, update)
		go m.fetch(node)
	}
}

func (m *Map[K, V]) change(node string, update wire.ListUpdate[K, V]) {
	for _, key := range update.Deleted {
		m.remove(node, key)
	}
	for _, entry := range update.Set {
		m.put(node, entry.Key, entry.Value)
	}
}

func (m *Map[K, V]) beginFetch(node string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	o := m.owner(node)
	began := !o.fetching
	o.fetching = true
	return began
}

// fetch replaces a node's entries with all that it has now.
func (m *Map[K, V]) fetch(node string) {
	ctx, cancel := context.WithTimeout(m.life, fetchTime)
	defer cancel()
	whole, err := cluster.Call(ctx, m.node, node, m.list.Whole, wire.None{})

	m.mu.Lock()
	defer m.mu.Unlock()
	o := m.owner(node)
	later := o.later
	o.fetching, o.later = false, nil
	if err != nil {
		return
	}
	listed := map[K]bool{}
	for _, entry := range whole.Set {
		listed[entry.Key] = true
	}
	for key := range o.entries {
		if !listed[key] {
			whole.Deleted = append(whole.Deleted, key)
		}
	}
	m.change(node, whole)
	o.seq, o.heard = whole.Seq, time.Now()
	for _, update := range later {
		m.apply(node, update)
	}
}

func (m *Map[K, V]) forgetSilent() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for node, o := range m.owners {
		if node == m.node.Self.ID || o.fetching || time.Since(o.heard) <= m.options.Keep {
			continue
		}
		for key := range o.entries {
			m.remove(node, key)
		}
		delete(m.owners, node)
	}
}
