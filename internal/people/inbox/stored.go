package inbox

import (
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/store"
)

// messageFrom drops a guest's ID, which a later run of the server gives to someone else.
func messageFrom(sender room.Person, text string) store.Message {
	return store.Message{From: max(sender.ID, 0), Name: sender.Name, Bot: sender.Bot, Text: text, Sent: time.Now()}
}

func senderOf(m store.Message) room.Person { return room.Person{ID: m.From, Name: m.Name, Bot: m.Bot} }

func said(m store.Message, channel room.Channel) room.Event {
	return room.Event{Kind: room.Said, Line: m.Line, Time: m.Sent, Channel: channel, From: room.Party{Person: senderOf(m)}, Text: m.Text}
}
