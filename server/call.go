package server

import (
	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/accounts"
	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/limits"
	"github.com/hovershell/hovershell/internal/text"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/wsbridge"
)

// A Call is a handler's view of the player who sent a message. Its methods do
// not block, and it may be kept and used after the handler returns.
type Call struct {
	visit *arcade.Visit
}

// Player returns the sender's name.
func (c *Call) Player() string { return c.visit.Person().Name }

// Room returns the name of the sender's room. It is empty in the lobby.
func (c *Call) Room() string {
	info, _ := c.visit.Room()
	return info.Name
}

// Game returns the name of the game in the sender's room. It is empty in the lobby.
func (c *Call) Game() string {
	if info, ok := c.visit.Room(); ok {
		return info.Game.Name
	}
	return ""
}

// Input plays an input for the sender's seat, which is the only way from a
// handler to the rules. Its Seq is ignored.
func (c *Call) Input(input sim.Input) { c.visit.Interject(input) }

// Reply sends a message to the sender alone.
func (c *Call) Reply(action protocol.Action, message proto.Message) {
	c.visit.Payer().Owe(limits.Delivery, 1)
	c.visit.SendSized(customEvent(action, message), proto.Size(message))
}

// Send sends a message to an audience. Terminal players do not get it: use
// Notify for what they should see.
func (c *Call) Send(to Audience, action protocol.Action, message proto.Message) {
	c.deliver(to, customEvent(action, message), proto.Size(message))
}

// Notify shows a line of text to an audience, in terminals and browsers alike.
// It counts as the sender's: whoever ignores them does not see it, and while they
// are muted nobody else does.
func (c *Call) Notify(to Audience, line string) {
	if audience := to.includes; audience != nil && c.visit.Mute().InForce() {
		to.includes = func(p *accounts.Presence) bool { return p.Record() == c.visit.Record() && audience(p) }
	}
	c.deliver(to, room.Event{Kind: room.Notice, From: room.Party{Person: c.visit.Person()}, Text: text.Clean(line)}, 0)
}

// JoinGroup puts the sender in a named [Group], until LeaveGroup or the end of
// the connection.
func (c *Call) JoinGroup(name string) { c.visit.Groups.Store(name, true) }

// LeaveGroup takes the sender out of a group.
func (c *Call) LeaveGroup(name string) { c.visit.Groups.Delete(name) }

// The message is copied because it is encoded later, on other goroutines.
func customEvent(action protocol.Action, message proto.Message) room.Event {
	return room.Event{Kind: room.Custom, Payload: &wsbridge.Message{Action: action, Body: proto.Clone(message)}}
}

func (c *Call) deliver(to Audience, event room.Event, bytes int) {
	reached := 0
	for _, p := range c.visit.Arcade.People.Everyone() {
		if to.includes != nil && to.includes(p) {
			p.SendSized(event, bytes)
			reached++
		}
	}
	c.visit.Payer().Owe(limits.Delivery, reached)
}

// An Audience is a set of connected players. Its zero value is nobody.
type Audience struct {
	includes func(*accounts.Presence) bool
}

// Everyone is all who are connected.
func Everyone() Audience {
	return Audience{func(*accounts.Presence) bool { return true }}
}

// Player is one player, on every device where they are connected.
func Player(name string) Audience {
	return Audience{accounts.Named(name)}
}

// Room is a room's players and spectators. With an empty name it is the lobby.
func Room(name string) Audience {
	return Audience{func(v *accounts.Presence) bool {
		info, _ := v.Room()
		return info.Name == name
	}}
}

// Group is those for whom [Call.JoinGroup] was called with the name.
func Group(name string) Audience {
	return Audience{func(v *accounts.Presence) bool {
		_, member := v.Groups.Load(name)
		return member
	}}
}

// Except returns the audience without the players named.
func (a Audience) Except(names ...string) Audience {
	for _, name := range names {
		includes, excluded := a.includes, accounts.Named(name)
		a.includes = func(v *accounts.Presence) bool { return includes != nil && includes(v) && !excluded(v) }
	}
	return a
}
