package tui

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

type stalling struct {
	sim.Match
	stalled *atomic.Bool
}

func (s stalling) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	if s.stalled.Swap(false) {
		<-time.After(time.Minute)
	}
	return s.Match.Step(inputs)
}

func TestNoticesAndTheMenuShowWhileARoomSendsNoFrames(t *testing.T) {
	game, stalled := tanks.Game(), new(atomic.Bool)
	game.New = func(settings sim.Settings) sim.Match { return stalling{tanks.Game().New(settings), stalled} }
	inWorld(t, func(w *world) {
		ada := w.play("ada", room.Request{})
		w.pass(15 * time.Second)
		stalled.Store(true)
		w.pass(time.Second)
		ada.visit.Send(room.Event{Kind: room.Notice, Text: "The room has stopped."})
		w.pass(time.Second)
		ada.sees("The room has stopped.")
		ada.key(esc)
		ada.sees("Leave")
	}, game)
}
