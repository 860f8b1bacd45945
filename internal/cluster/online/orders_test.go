package online

import (
	"log/slog"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/test/broker"
)

const add = wire.OrderKind[int64]("add")

// startEdge has no hub or store, since nobody connects.
func startEdge(t *testing.T, b *broker.Broker, name string, obeyed *atomic.Int64) (*Peers, *accounts.Directory) {
	t.Helper()
	peers, err := Open(b.Join(t, cluster.Peer{Name: name, Edge: true}), func() error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	obey(peers.orders, add, func(n int64) { obeyed.Add(n) })
	directory := accounts.New(nil, nil, peers, slog.New(slog.DiscardHandler))
	if err := peers.Start(directory, notices.New(directory, peers), moderation.New(moderation.Config{People: directory, Peers: peers})); err != nil {
		t.Fatal(err)
	}
	return peers, directory
}

func TestOrdersAndMutesHoldOnceTheyHaveBeenAwaited(t *testing.T) {
	b := broker.Start(t)
	var obeyed atomic.Int64
	_, east := startEdge(t, b, "east", &obeyed)
	_, west := startEdge(t, b, "west", &obeyed)
	giver, north := startEdge(t, b, "north", &obeyed)
	for given := int64(1); given <= 50; given++ {
		mute := accounts.Mute{Until: time.Unix(given, 0)}
		give(giver.orders, add, 1)
		north.SetMute(north.RecordByID(7), mute)
		giver.AwaitObeyed()
		if obeyed.Load() != 2*given {
			t.Fatalf("two other edges have obeyed %d orders, of %d each", obeyed.Load(), given)
		}
		for _, other := range []*accounts.Directory{east, west} {
			if got := other.RecordByID(7).Mute(); !got.Until.Equal(mute.Until) {
				t.Fatalf("the mute is %v, want %v", got, mute)
			}
		}
	}
}

func TestANewEdgeHasTheChangesThatAreNotStored(t *testing.T) {
	b := broker.Start(t)
	first, east := startEdge(t, b, "east", new(atomic.Int64))
	second, west := startEdge(t, b, "west", new(atomic.Int64))
	east.SetMute(east.RecordByID(7), accounts.Mute{Reason: "earlier"})
	first.AwaitObeyed()
	west.SetMute(west.RecordByID(7), accounts.Mute{Reason: "later"})
	second.AwaitObeyed()

	late, north := startEdge(t, b, "north", new(atomic.Int64))
	late.applyChanges(north)
	for _, directory := range []*accounts.Directory{east, west, north} {
		if got := directory.RecordByID(7).Mute().Reason; got != "later" {
			t.Errorf("the mute's reason is %q", got)
		}
	}
}

func TestAGapInTheOrdersIsNoticedOnce(t *testing.T) {
	missed := 0
	o := newOrders(nil, func() { missed++ })
	for _, step := range []struct {
		order  wire.NumberedOrder
		missed int
	}{
		{wire.NumberedOrder{Seq: 1, Name: "of a newer release"}, 0},
		{wire.NumberedOrder{Seq: 1}, 0},
		{wire.NumberedOrder{Seq: 3, Name: "after a lost one"}, 1},
		{wire.NumberedOrder{Seq: 3}, 1},
		{wire.NumberedOrder{Seq: 4}, 2},
		{wire.NumberedOrder{Seq: 4}, 2},
	} {
		o.receive("east", step.order)
		if missed != step.missed {
			t.Fatalf("after %+v, %d gaps were noticed, want %d", step.order, missed, step.missed)
		}
	}
}
