package replica_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/replica"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/test/broker"
)

var list = wire.List[int, string]{Updates: "test", Whole: "test"}

// A reader keeps its copy from the changes that it is told of.
type reader struct {
	*replica.Map[int, string]
	mu   sync.Mutex
	told map[int]string
}

func open(life context.Context, t *testing.T, node *cluster.Node, list wire.List[int, string]) *reader {
	t.Helper()
	r := &reader{told: map[int]string{}}
	var err error
	r.Map, err = replica.Open(life, node, list, replica.Options[int, string]{Changed: func(_ string, key int, value *string) {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.told, key)
		if value != nil {
			r.told[key] = *value
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *reader) has(want map[int]string) bool {
	held := map[int]string{}
	r.Each(func(_ string, _ bool, entries map[int]string) { maps.Copy(held, entries) })
	r.mu.Lock()
	defer r.mu.Unlock()
	return maps.Equal(held, want) && maps.Equal(r.told, want)
}

func (r *reader) await(t *testing.T, want map[int]string) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !r.has(want); <-time.After(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the copy never had the %d entries that were wanted", len(want))
		}
	}
}

func TestANewNodeHasTheListAtOnceAndThenGetsOnlyChanges(t *testing.T) {
	t.Parallel()
	b := broker.Start(t)
	owner, want := open(t.Context(), t, b.Join(t, cluster.Peer{Name: "owner"}), list), map[int]string{}
	watching := open(t.Context(), t, b.Join(t, cluster.Peer{Name: "watching"}), list)
	for key := range 300 { // more than one message of NATS holds
		want[key] = strings.Repeat("x", 5000)
		owner.Set(key, want[key])
	}
	watching.await(t, want)

	node := b.Join(t, cluster.Peer{Name: "late"})
	late := open(t.Context(), t, node, list)
	if !late.has(want) {
		t.Fatal("a new node lacks entries")
	}
	var bytes atomic.Int64
	if _, err := node.Conn.Subscribe(">", func(m *nats.Msg) { bytes.Add(int64(len(m.Data))) }); err != nil || node.Conn.Flush() != nil {
		t.Fatal(err)
	}
	owner.Set(1, want[1])
	owner.Delete(2)
	owner.Set(3, "changed")
	delete(want, 2)
	want[3] = "changed"
	late.await(t, want)
	if bytes.Load() >= int64(len(want[1])) {
		t.Errorf("two small changes took %d bytes", bytes.Load())
	}
}

func TestACopyCatchesUpWhateverUpdatesAreLost(t *testing.T) {
	t.Parallel()
	b := broker.Start(t)
	from, to := b.Join(t, cluster.Peer{Name: "owner"}), b.Join(t, cluster.Peer{Name: "reader"})
	// The owner's updates reach the reader only through this, which loses some.
	losses, lossy := rand.New(rand.NewPCG(1, 2)), wire.List[int, string]{Updates: "lossy", Whole: list.Whole}
	err := cluster.Listen(to, list.Updates, func(_ string, update wire.ListUpdate[int, string]) {
		if losses.IntN(3) > 0 {
			cluster.Broadcast(from, lossy.Updates, update)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	owner, copied := open(t.Context(), t, from, list), open(t.Context(), t, to, lossy)
	random, want := rand.New(rand.NewPCG(3, 4)), map[int]string{}
	for step := range 500 {
		key := random.IntN(20)
		if random.IntN(3) == 0 {
			owner.Delete(key)
			delete(want, key)
		} else {
			want[key] = fmt.Sprint(step)
			owner.Set(key, want[key])
		}
		owner.Flush()
		if step%100 == 99 {
			copied.await(t, want)
		}
	}
}

func TestASilentNodesEntriesAreForgotten(t *testing.T) {
	t.Parallel()
	b := broker.Start(t)
	life, end := context.WithCancel(t.Context())
	node := b.Join(t, cluster.Peer{Name: "owner"})
	owner, copied := open(life, t, node, list), open(t.Context(), t, b.Join(t, cluster.Peer{Name: "reader"}), list)
	owner.Set(1, "one")
	copied.await(t, map[int]string{1: "one"})
	if value, _ := copied.Get(node.Self.ID, 1); value != "one" || !copied.Live(node.Self.ID) {
		t.Errorf("the entry is %q, or not live", value)
	}
	end()
	copied.await(t, nil)
	if copied.Live(node.Self.ID) {
		t.Error("it is still live")
	}
}
