package client

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/protocol"
)

// An Error is the server's refusal, or its reason for closing the connection.
type Error struct {
	// Code is for programs, such as "name_taken" or "kicked".
	Code    string
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%s (%s)", e.Message, e.Code) }

// Receive returns the next packet. It answers Ping, skips actions that it does
// not know, and gives every State the newest terrain. If the context ends
// first, the connection is closed.
func (c *Client) Receive(ctx context.Context) (packet protocol.Packet, err error) {
	err = c.each(ctx, func(next protocol.Packet) (bool, error) {
		packet = next
		return false, nil
	})
	return packet, err
}

// Run passes each packet to handle, such as [Handlers.Dispatch], until handle
// fails, the context ends or the connection does. After a Bye it returns the
// reason as an [*Error].
func (c *Client) Run(ctx context.Context, handle func(protocol.Packet) error) error {
	return c.each(ctx, func(packet protocol.Packet) (bool, error) { return forward(packet, handle) })
}

// forward gives a packet to handle, which may be nil, and reports whether more can follow.
func forward(packet protocol.Packet, handle func(protocol.Packet) error) (more bool, err error) {
	if handle != nil {
		err = handle(packet)
	}
	if bye, ok := packet.Message.(*protocol.Bye); ok && err == nil {
		err = &Error{bye.GetCode(), bye.GetMessage()}
	}
	return err == nil, err
}

// Await discards packets until a message of type M comes. An Error or a Bye
// that comes first is returned as an [*Error].
func Await[M proto.Message](ctx context.Context, c *Client) (message M, err error) {
	err = c.each(ctx, func(packet protocol.Packet) (bool, error) {
		if wanted, ok := packet.Message.(M); ok {
			message = wanted
			return false, nil
		}
		switch m := packet.Message.(type) {
		case *protocol.Error:
			return false, &Error{m.GetCode(), m.GetMessage()}
		case *protocol.Bye:
			return false, &Error{m.GetCode(), m.GetMessage()}
		}
		return true, nil
	})
	return message, err
}

func (c *Client) each(ctx context.Context, visit func(protocol.Packet) (more bool, err error)) error {
	stop := context.AfterFunc(ctx, func() { _ = c.Close() })
	defer stop()
	for {
		packet, err := c.read()
		if errors.Is(err, protocol.ErrUnknownAction) {
			continue
		}
		more := false
		if err == nil {
			more, err = visit(packet)
		}
		if err != nil && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if !more {
			return err
		}
	}
}

func (c *Client) read() (protocol.Packet, error) {
	_, reader, err := c.socket.NextReader()
	buffer := bytes.NewBuffer(c.inbound[:0])
	if err == nil {
		_, err = buffer.ReadFrom(reader)
	}
	if err != nil {
		return protocol.Packet{}, fmt.Errorf("receive: %w", err)
	}
	c.inbound = buffer.Bytes()
	packet, err := c.table.Decode(c.inbound)
	if err != nil {
		return packet, fmt.Errorf("receive: %w", err)
	}
	switch message := packet.Message.(type) {
	case *protocol.Ping:
		// If this fails the next read will too, after any Bye that is on its way.
		_ = c.Send(protocol.ActionPong, &protocol.Pong{Time: message.GetTime()})
	case *protocol.Joined:
		err = c.enter(message)
	case *protocol.State:
		c.carryTerrain(message)
	case *protocol.Delta:
		return c.wholeState(packet.Encoding, message)
	}
	return packet, err
}
