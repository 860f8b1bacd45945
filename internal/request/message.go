package request

import (
	"context"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/replay/playback"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/protocol"
)

// A Conn is a connection that speaks the protocol, as its requests see it.
type Conn interface {
	// Visit is nil until the connection has signed in.
	Visit() *arcade.Visit
	Payer() limits.Payer
	// SignIn admits a newcomer, or gives a guest an account.
	SignIn(ctx context.Context, name, token, newToken string, bot bool) error
	// SignInByCode admits a newcomer to the account that made a code.
	SignInByCode(context.Context, *protocol.Link) error
	// Welcome returns that message, which the caller must have sent.
	Welcome() *protocol.Welcome
	// SendNewToken sends Welcome if the client does not know its token yet.
	SendNewToken()
	// WantStatus asks for RoomStatus from now on.
	WantStatus()
	// ShowBoards asks for the board from now on, in a game that has terrain too.
	ShowBoards() error
	// Replay is nil unless the connection is being shown one. StopReplay ends that.
	Replay() *playback.Player
	StopReplay()
	Pong(*protocol.Pong)
}

// A Reply says how a message is answered. If it is zero, the message has no answer of its own.
type Reply struct {
	// Message is the answer, to be sent now.
	Message proto.Message
	// Event recognises the answer among the visit's events. It may be a moment in coming.
	Event func(room.Event) bool
}

// A sendable is an answer that is not itself a message.
type sendable interface{ message() proto.Message }

// Serve makes the request that a packet holds.
func Serve(ctx context.Context, a *arcade.Arcade, conn Conn, packet protocol.Packet) (reply Reply, err error) {
	row, visit := byAction[packet.Action.Index], conn.Visit()
	switch {
	case packet.Action.FromServer:
		return reply, refusal.New("bad_message", "Only the server sends %s.", packet.Action.Name)
	case visit == nil && (row == nil || !row.BeforeSignIn):
		return reply, refusal.New("not_joined", "Send Join or Hello before %s.", packet.Action.Name)
	case row == nil:
		return reply, refusal.New("bad_message", "This server does not serve %s.", packet.Action.Name)
	}
	c := &Call{ctx: ctx, arcade: a, conn: conn, payer: conn.Payer()}
	if visit != nil {
		c.from(visit)
	}
	out, err := row.serve(c, packet.Message)
	if err != nil {
		return reply, err
	}
	reply.Event = c.expected
	switch out := out.(type) {
	case sendable:
		reply.Message = out.message()
	case proto.Message:
		if out.ProtoReflect().IsValid() { // not a nil pointer
			reply.Message = out
		}
	}
	return reply, nil
}
