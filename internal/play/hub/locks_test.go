package hub

import (
	"testing"

	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/test/lockfree"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

func TestKeysFramesAndRoomChatPassNoLockOfTheHub(t *testing.T) {
	e := engine.New(engine.Config{Games: []sim.Game{tanks.Game()}})
	h := New(e)
	defer h.Close("bye")
	ada := h.Enter(room.Person{ID: 1, Name: "ada"})
	if err := ada.Join(room.Request{}); err != nil {
		t.Fatal(err)
	}
	lockfree.Play(t, ada, &h.mu, &h.lobby.mu)
}
