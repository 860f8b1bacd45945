package server

import (
	"context"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/wsbridge"
)

// A Call is a handler's view of the player who sent a message. Its methods do
// not block, and it may be kept and used after the handler returns.
type Call struct {
	ctx   context.Context
	visit *arcade.Visit
}

// Context ends when the server stops taking requests. While tracing is on it has the message's span,
// so that OpenTelemetry spans started from it are part of the same trace.
func (c *Call) Context() context.Context { return c.ctx }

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
	c.visit.SendSized(room.Event{Kind: room.Custom, Payload: newMessage(action, message)}, proto.Size(message))
}

// Send sends a message to an audience. Terminal players do not get it: use
// Notify for what they should see.
func (c *Call) Send(to Audience, action protocol.Action, message proto.Message) {
	c.visit.Arcade.Send(c.visit, to.who, newMessage(action, message), proto.Size(message))
}

// Notify shows a line of text to an audience, in terminals and browsers alike.
// It counts as the sender's: whoever ignores them does not see it, and while they
// are muted nobody else does.
func (c *Call) Notify(to Audience, line string) {
	c.visit.Arcade.Notify(c.visit, to.who, plaintext.Clean(line))
}

// JoinGroup puts the sender in a named [Group], until LeaveGroup or the end of
// the connection.
func (c *Call) JoinGroup(name string) { c.visit.Groups.Store(name, true) }

// LeaveGroup takes the sender out of a group.
func (c *Call) LeaveGroup(name string) { c.visit.Groups.Delete(name) }

// The message is copied because it is encoded later, on other goroutines.
func newMessage(action protocol.Action, message proto.Message) *wsbridge.Message {
	return &wsbridge.Message{Action: action, Body: proto.Clone(message)}
}

// An Audience is a set of connected players. Its zero value is nobody.
type Audience struct {
	who accounts.Audience
}

// Everyone is all who are connected.
func Everyone() Audience { return Audience{accounts.Audience{Anyone: true}} }

// Player is one player, on every device where they are connected.
func Player(name string) Audience { return Audience{accounts.Audience{Anyone: true, Name: &name}} }

// Room is a room's players and spectators. With an empty name it is the lobby.
func Room(name string) Audience { return Audience{accounts.Audience{Anyone: true, Room: &name}} }

// Group is those for whom [Call.JoinGroup] was called with the name.
func Group(name string) Audience { return Audience{accounts.Audience{Anyone: true, Group: &name}} }

// Except returns the audience without the players named.
func (a Audience) Except(names ...string) Audience {
	a.who.Except = slices.Concat(a.who.Except, names)
	return a
}
