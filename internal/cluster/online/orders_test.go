package online

import (
	"sync/atomic"
	"testing"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/test/broker"
)

func TestOrdersAreObeyedOnceTheyHaveBeenAwaited(t *testing.T) {
	b := broker.Start(t)
	var obeyed atomic.Int64
	var giver *List
	var order func(int64)
	for _, name := range []string{"east", "west", "north"} {
		giver = New(b.Join(t, cluster.Peer{Name: name, Edge: true}))
		order = Others(giver, "add", func(n int64) { obeyed.Add(n) })
		if err := giver.Start(Hooks{Here: func(map[int64]Entry) {}, Tick: func(bool) {}, Missed: func() {}}); err != nil {
			t.Fatal(err)
		}
	}
	for given := int64(1); given <= 50; given++ {
		order(1)
		giver.AwaitObeyed()
		if obeyed.Load() != 2*given {
			t.Fatalf("two other edges have obeyed %d orders, of %d each", obeyed.Load(), given)
		}
	}
}
