package rooms_test

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
)

func TestWhatIsReadBeforeAStepIsPlayedInIt(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.join("ada", room.Request{Room: "den"})
		bob := w.join("bob", room.Request{Room: "den", Watch: true})
		w.advance(time.Second) // an edge must first have timed the way to the room
		var reads, watcherReads atomic.Int32
		ada.BeforeStep(func() bool {
			ada.Input(sim.Input{Move: sim.Direction{X: int16(reads.Add(1))}})
			return true
		})
		bob.BeforeStep(func() bool { return watcherReads.Add(1) > 0 })
		w.advance(tick / 2)
		for step := range 3 {
			w.advance(tick)
			want(w, "move", ada.score().X, step+1)
		}
		ada.BeforeStep(nil)
		w.advance(2 * tick)
		want(w, "reads", [2]int32{reads.Load(), watcherReads.Load()}, [2]int32{3, 0})
	})
}

func TestABusyEdgeSendsInputsOnceATickAndNoneOverATickLate(t *testing.T) {
	inCluster(t, func(c *fleet) {
		c.start("rooms", roomsOnly)
		edge := c.start("edge", edgeOnly)
		var players []*client
		for _, name := range []string{"ada", "bob", "cleo", "dan", "eve"} {
			players = append(players, c.arrive(edge, name).join(room.Request{Room: name}))
		}
		c.advance(time.Second)
		var messages atomic.Int32
		_, err := edge.node.Conn.Subscribe("hovershell.inputs.*", func(*nats.Msg) { messages.Add(1) })
		want(c.world, "the error", err, nil)
		// Each input comes at another moment of the tick.
		for step := 1; step <= 50; step++ {
			for _, p := range players {
				p.Input(sim.Input{Move: sim.Direction{X: int16(step)}})
			}
			c.advance(2 * tick)
			for _, p := range players {
				want(c.world, "move", p.score().X, step)
			}
			c.advance(tick / 50)
		}
		want(c.world, "messages", messages.Load(), 50)
	})
}
