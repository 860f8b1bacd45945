package rooms_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
)

// This fleet's home has no database, so the names can only come from what the first node sealed.
func TestNamesAndChatMoveWithALostRoom(t *testing.T) {
	inBout(t, 0, func(b *bout) {
		if err := b.bob.Say(room.RoomChat, "well played"); err != nil {
			t.Fatal(err)
		}
		b.bob.Drop()
		b.advance(time.Second)
		b.first.cutOff(true)
		b.advance(4 * time.Second)

		late := b.arrive(b.edge, "cyd").join(room.Request{Room: b.ada.frame().Room.Name, Watch: true})
		b.advance(time.Second)
		frame := late.frame()
		want(b.world, "the node", frame.Room.Node, "second")
		want(b.world, "the names", fmt.Sprint(frame.Panel.People[0].Name, " ", frame.Panel.People[1].Name), "ada bob")
		want(b.world, "the chat", late.heard(room.Said, "well played"), true)
	})
}
