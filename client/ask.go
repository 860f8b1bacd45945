package client

import (
	"context"
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/protocol"
)

// Ask sends a request under a new request_id, and returns the answer that has that ID. That is a
// [protocol.RequestDone] for a request with no answer of its own. The request's own Error, or a
// Bye that does not answer it, is returned as an [*Error]. The message is left unchanged.
//
// Ask receives, so only the goroutine that receives may call it. It passes all other packets to
// others, such as [Handlers.Dispatch], or discards them if that is nil.
func (c *Client) Ask(ctx context.Context, action protocol.Action, message proto.Message, others func(protocol.Packet) error) (answer proto.Message, err error) {
	id, err := c.sendNumbered(action, proto.Clone(message))
	if err != nil {
		return nil, err
	}
	err = c.each(ctx, func(packet protocol.Packet) (more bool, err error) {
		if protocol.RequestID(packet.Message) != id {
			return forward(packet, others)
		}
		if refused, ok := packet.Message.(*protocol.Error); ok {
			return false, &Error{refused.GetCode(), refused.GetMessage()}
		}
		answer = packet.Message
		return false, nil
	})
	return answer, err
}

func (c *Client) sendNumbered(action protocol.Action, message proto.Message) (id uint32, err error) {
	c.sending.Lock()
	defer c.sending.Unlock()
	c.lastID = max(1, c.lastID+1)
	if message == nil || !message.ProtoReflect().IsValid() {
		message = action.New()
	}
	if !protocol.SetRequestID(message, c.lastID) {
		return 0, fmt.Errorf("%s has no request_id, so it has no answer to wait for", action.Name)
	}
	return c.lastID, c.write(action, message)
}
