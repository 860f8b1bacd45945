package accounts

import (
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
)

// maxWaiting bounds the bytes of a game's own messages that wait for one
// connection. The hub bounds only their number, and they may be of any size.
const maxWaiting = 512 << 10

// Notify shows a line to some connections. One with a code is shown on any page.
func Notify(to []*Presence, code, line string) {
	for _, p := range to {
		p.Send(room.Event{Kind: room.Notice, Code: code, Text: line})
	}
}

// SendSized is Send for an event that holds some bytes. The event is lost if
// the connection is too far behind.
func (p *Presence) SendSized(event room.Event, bytes int) {
	if bytes == 0 || p.waiting.Load() < maxWaiting {
		p.waiting.Add(int64(bytes))
		p.Send(event)
	}
}

// Poll is [hub.Member.Poll], which makes room for [Presence.SendSized].
func (p *Presence) Poll(events []room.Event) ([]room.Event, *room.Frame, sim.Seat) {
	p.waiting.Store(0)
	return p.Member.Poll(events)
}
