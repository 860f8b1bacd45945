package replica

import (
	"context"
	"encoding/json"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/wire"
)

const (
	// heartbeatEvery bounds how long a lost update goes unnoticed.
	heartbeatEvery = time.Second
	// maxUpdate is in bytes, and well under the largest message that NATS takes. A single entry may be larger.
	maxUpdate = 128 << 10
)

// sendSoon needs the lock.
func (m *Map[K, V]) sendSoon(key K) {
	m.unsent[key] = struct{}{}
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

func (m *Map[K, V]) run() {
	ticker := time.NewTicker(heartbeatEvery)
	defer ticker.Stop()
	for {
		select {
		case <-m.life.Done():
			return
		case <-m.wake:
			m.Flush()
		case <-ticker.C:
			m.sendHeartbeat()
			m.forgetSilent()
		}
	}
}

// Flush returns once the changes so far are ahead of any later [cluster.Broadcast].
func (m *Map[K, V]) Flush() {
	m.sending.Lock()
	defer m.sending.Unlock()
	set, deleted := m.takeUnsent()
	update, size := wire.ListUpdate[K, V]{Deleted: deleted}, 0
	for _, entry := range set {
		encoded, _ := json.Marshal(entry) // Broadcast logs what cannot be written
		size += len(encoded)
		if size > min(maxUpdate, int(m.node.Conn.MaxPayload())/2) {
			m.send(update)
			update, size = wire.ListUpdate[K, V]{}, len(encoded)
		}
		update.Set = append(update.Set, entry)
	}
	m.send(update)
}

func (m *Map[K, V]) takeUnsent() (set []wire.ListEntry[K, V], deleted []K) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for key := range m.unsent {
		if value, found := m.owner(m.node.Self.ID).entries[key]; found {
			set = append(set, wire.ListEntry[K, V]{Key: key, Value: value})
		} else {
			deleted = append(deleted, key)
		}
	}
	clear(m.unsent)
	return set, deleted
}

func (m *Map[K, V]) send(update wire.ListUpdate[K, V]) {
	if isHeartbeat(update) || m.life.Err() != nil {
		return
	}
	m.mu.Lock()
	own := m.owner(m.node.Self.ID)
	own.seq++
	update.Seq = own.seq
	m.mu.Unlock()
	cluster.Broadcast(m.node, m.list.Updates, update)
}

func isHeartbeat[K comparable, V any](update wire.ListUpdate[K, V]) bool {
	return len(update.Set)+len(update.Deleted) == 0
}

// sendHeartbeat says nothing for a node that has never had an entry.
func (m *Map[K, V]) sendHeartbeat() {
	m.sending.Lock()
	defer m.sending.Unlock()
	m.mu.Lock()
	defer m.mu.Unlock()
	if own := m.owners[m.node.Self.ID]; own != nil && own.seq > 0 {
		cluster.Broadcast(m.node, m.list.Updates, wire.ListUpdate[K, V]{Seq: own.seq})
	}
}

// whole may have changes that are yet to be sent, and that the caller then gets twice.
func (m *Map[K, V]) whole(context.Context, wire.None) (whole wire.ListUpdate[K, V], _ error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if own := m.owners[m.node.Self.ID]; own != nil {
		whole.Seq = own.seq
		for key, value := range own.entries {
			whole.Set = append(whole.Set, wire.ListEntry[K, V]{Key: key, Value: value})
		}
	}
	return whole, m.life.Err()
}
