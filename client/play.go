package client

import (
	"context"
	"errors"
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/protocol"
)

// Join enters a room and waits for the answer, as [Await] does.
func (c *Client) Join(ctx context.Context, join *protocol.Join) (*protocol.Joined, error) {
	if err := c.SendJoin(join); err != nil {
		return nil, err
	}
	return Await[*protocol.Joined](ctx, c)
}

// SendInput sends an input to the game that was joined last. One with no Seq
// gets the next number, counting from 1, and is itself left unchanged.
func (c *Client) SendInput(input *protocol.Input) error {
	c.sending.Lock()
	defer c.sending.Unlock()
	if c.input.Name == "" {
		return errors.New("join a room before sending input")
	}
	numbered := &protocol.Input{Seq: c.inputSeq + 1}
	proto.Merge(numbered, input)
	c.inputSeq = numbered.GetSeq()
	return c.write(c.input, numbered)
}

// enter learns the actions of the game, which need not be a built-in one.
func (c *Client) enter(joined *protocol.Joined) error {
	input, state := protocol.GameActions(joined.GetGame(), joined.GetComponent())
	c.sending.Lock()
	defer c.sending.Unlock()
	c.input, c.state = input, state
	return c.table.Add(state)
}

func (c *Client) carryTerrain(state *protocol.State) {
	if state.GetTerrain() != nil || len(state.GetBoard()) > 0 {
		c.terrain = state.GetTerrain()
	}
	state.Terrain = c.terrain
}

// wholeState turns a delta into the packet that it stands for.
func (c *Client) wholeState(encoding protocol.Encoding, delta *protocol.Delta) (protocol.Packet, error) {
	if err := c.deltas.Take(delta); err != nil {
		return protocol.Packet{}, fmt.Errorf("receive: %w", err)
	}
	state := c.deltas.State()
	c.carryTerrain(state)
	return protocol.Packet{Encoding: encoding, Action: c.state, Message: state}, nil
}
