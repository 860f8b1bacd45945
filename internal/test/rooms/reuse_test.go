package rooms_test

import (
	"testing"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
)

func TestReleasedFramesAreReusedWithoutTheirSharedValues(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.join("ada", room.Request{})
		seen := map[*room.Frame]bool{}
		for range 50 {
			frame := ada.frame()
			seen[frame] = true
			want(w, "the tick of the shared value", room.Shared(frame, "tick", func() uint32 { return frame.Tick }), frame.Tick)
			frame.Release()
			w.advance(tick)
		}
		if len(seen) > 4 {
			t.Errorf("50 ticks took %d frames", len(seen))
		}
	})
}

func TestAFrameStaysAsItIsUntilItsLastHolderLetsGo(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob := w.join("ada", room.Request{}), w.join("bob", room.Request{})
		held := map[*room.Frame]uint32{}
		for i := range 30 {
			frame := ada.frame()
			switch i % 3 {
			case 0:
				held[bob.frame()] = frame.Tick
			case 1:
				frame.Retain()
				held[frame] = frame.Tick
			}
			frame.Release()
			w.advance(tick)
		}
		want(w, "frames held", len(held), 20)
		for frame, then := range held {
			want(w, "a held frame's tick", frame.Tick, then)
		}
	})
}

func TestAReusedFrameForgetsWhoLeft(t *testing.T) {
	inWorld(t, func(w *world) {
		request := room.Request{Room: "den", Options: spec.Options{Bots: room.NoBots}}
		ada, bob := w.join("ada", request), w.join("bob", request)
		w.advance(5 * tick)
		bob.Leave()
		for range 5 {
			w.advance(tick)
			frame := ada.frame()
			want(w, "players", count(frame, func(room.Player) bool { return true }), 1)
			frame.Release()
		}
	})
}
