package rooms_test

import (
	"sync"
	"testing"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
)

func TestQuickTurnsGetATickEach(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.join("ada", room.Request{})
		for _, x := range []int16{0, 1, 1, 2, 3, 4, 5} {
			ada.Input(sim.Input{Move: sim.Direction{X: x}})
		}
		for _, x := range []int{1, 2, 5, 5} {
			w.advance(tick)
			want(w, "move", ada.score().X, x)
		}
		want(w, "ack", [2]uint32{ada.me().Ack, ada.me().AckTicks}, [2]uint32{7, 2})
	})
}

func TestStaleInputsAreDropped(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.join("ada", room.Request{})
		ada.Input(sim.Input{Seq: 5, Move: sim.Direction{X: 5}})
		ada.Input(sim.Input{Seq: 4, Move: sim.Direction{X: 4}})
		w.advance(2 * tick)
		want(w, "move", ada.score().X, 5)
		ada.Interject(sim.Input{Move: sim.Direction{X: 9}})
		w.advance(tick)
		want(w, "a handler's move", ada.score().X, 9)
		ada.Input(sim.Input{Seq: 6, Move: sim.Direction{X: 6}})
		w.advance(tick)
		want(w, "the client's next move", ada.score().X, 6)
	})
}

func TestSharedBuildsOnceForEachKey(t *testing.T) {
	var frame room.Frame
	builds := 0
	var viewers sync.WaitGroup
	for range 8 {
		viewers.Go(func() {
			got := room.Shared(&frame, "outer", func() int {
				return room.Shared(&frame, 7, func() int { builds++; return 20 }) + 1
			})
			if got != 21 {
				t.Errorf("got %d", got)
			}
		})
	}
	viewers.Wait()
	if builds != 1 {
		t.Errorf("built %d times", builds)
	}
	if allocs := testing.AllocsPerRun(10, func() { room.Shared(&frame, 7, func() int { return builds }) }); allocs != 0 {
		t.Errorf("a hit allocates %v times", allocs)
	}
}
