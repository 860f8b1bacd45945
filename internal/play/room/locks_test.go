package room

import (
	"testing"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

func TestKeysFramesAndRoomChatPassNoLockOfTheHub(t *testing.T) {
	hub := NewHub(Config{Games: []sim.Game{tanks.Game()}})
	defer hub.Close("bye")
	ada := hub.Enter(Person{ID: 1, Name: "ada"})
	if err := ada.Join(Request{}); err != nil {
		t.Fatal(err)
	}
	hub.mu.Lock()
	defer hub.mu.Unlock()
	hub.lobby.mu.Lock()
	defer hub.lobby.mu.Unlock()
	ada.Input(sim.Input{Seq: 7})
	ada.Ready(true)
	ada.SetLatency(1)
	if err := ada.Say("", "hello"); err != nil {
		t.Fatal(err)
	}
	for range ada.Wake() {
		if _, frame, seat := ada.Poll(nil); frame != nil && frame.Players[seat].Ack == 7 {
			return
		}
	}
}
