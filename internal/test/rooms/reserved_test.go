package rooms_test

import (
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

func TestAnOrderToStartThatComesARoundLateIsIgnored(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob := w.enter("ada"), w.enter("bob")
		final := spec.Room{ID: 1, Name: "cup.1", Tournament: "cup", Options: spec.Options{Game: "duel", Bots: spec.NoBots, Seats: 2}}
		want(w, "reserving", w.hub.Reserve(final, []int64{1, 2}), nil)
		ada.join(room.Request{Room: final.Name})
		bob.join(room.Request{Room: final.Name})
		phaseAfterOrder := func(lastResult int64) room.Phase {
			w.hub.StartRound(final.Name, lastResult)
			w.advance(20 * time.Second)
			return ada.frame().Room.Phase
		}
		want(w, "the first order", phaseAfterOrder(0), room.Playing)
		ada.tap(sim.Input{Buttons: finish})
		want(w, "the same again", phaseAfterOrder(0), room.Waiting)
		want(w, "one that knows of the result", phaseAfterOrder(w.rooms()[0].LastResult), room.Playing)
	})
}
