// Package lockfree shows that playing does not need some lock.
package lockfree

import (
	"sync"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
)

// A Member is the part of a hub's that a player uses.
type Member interface {
	Input(sim.Input)
	Ready(bool)
	SetLatency(time.Duration)
	Say(room.Channel, string) error
	Wake() <-chan struct{}
	Poll([]room.Event) ([]room.Event, *room.Frame, sim.Seat)
}

// Play presses a key, talks to the room and waits for the key's frame, while it holds the locks.
func Play(t *testing.T, seated Member, locks ...sync.Locker) {
	for _, lock := range locks {
		lock.Lock()
		defer lock.Unlock()
	}
	seated.Input(sim.Input{Seq: 7})
	seated.Ready(true)
	seated.SetLatency(1)
	if err := seated.Say("", "hello"); err != nil {
		t.Fatal(err)
	}
	for range seated.Wake() {
		if _, frame, seat := seated.Poll(nil); frame != nil && frame.Players[seat].Ack == 7 {
			return
		}
	}
}
