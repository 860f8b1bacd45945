package bench

import (
	"bytes"
	"errors"
	"sync/atomic"

	"github.com/gorilla/websocket"
	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/transport/states"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

// A socket decodes a state only while it waits for a key to show. Decoding all
// of them, as package client does, would load the machine more than the server.
type socket struct {
	*websocket.Conn
	encoding    protocol.Encoding
	table       *protocol.Table
	inputAction protocol.Action
	stateAction protocol.Action
	deltas      *states.Reader // nil for whole states
	seat        uint32
	input       protocol.Input
	lastSeq     atomic.Uint32
}

func (c *clientPool) dialWebSocket(r role) (connection, error) {
	url := "ws://" + c.child.http + "/ws"
	if c.options.Via == "deltas" {
		url += "?deltas=1"
	}
	conn, response, err := websocket.DefaultDialer.Dial(url, nil)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	s := &socket{Conn: conn, encoding: encodings[c.options.Via], table: protocol.NewTable()}
	if c.options.Via == "deltas" {
		s.deltas = new(states.Reader)
	}
	if r.room == "" {
		err = s.send(protocol.ActionHello, &protocol.Hello{Name: r.name})
	} else {
		err = s.join(&protocol.Join{Name: r.name, Room: r.room, Watch: r.watch, Seconds: 3600})
	}
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	return s, nil
}

func (s *socket) join(join *protocol.Join) error {
	if err := s.send(protocol.ActionJoin, join); err != nil {
		return err
	}
	for {
		_, data, err := s.ReadMessage()
		if err != nil {
			return err
		}
		packet, err := s.table.Decode(data)
		if err != nil {
			return err
		}
		switch message := packet.Message.(type) {
		case *protocol.Error:
			if message.Code == "server_full" {
				return errFull
			}
			return errors.New(message.Message)
		case *protocol.Joined:
			s.seat = message.Seat
			s.inputAction, s.stateAction = protocol.GameActions(message.Game, message.Component)
			return s.table.Add(s.inputAction, s.stateAction)
		}
	}
}

func (s *socket) send(action protocol.Action, message proto.Message) error {
	data, err := protocol.Append(nil, s.encoding, action, message)
	if err != nil {
		return err
	}
	return s.WriteMessage(websocket.BinaryMessage, data)
}

// press sends one message for a key. The button is let go by the next press.
func (s *socket) press(control sim.Control) error {
	x, y := int32(control.Direction.X), int32(control.Direction.Y)
	s.input.Buttons = uint32(sim.Assist | control.Button)
	switch control.Kind {
	case sim.Drive, sim.Turn:
		s.input.MoveX, s.input.MoveY = x, y
	case sim.Aim:
		s.input.AimX, s.input.AimY = x, y
	}
	s.input.Seq = s.lastSeq.Add(1)
	return s.send(s.inputAction, &s.input)
}

func (s *socket) receive(c *client) error {
	// A state starts as an empty one does, up to its length or its closing brace.
	start, _ := protocol.Append(nil, s.encoding, s.stateAction, new(protocol.State))
	start = start[:len(start)-1]
	if s.encoding != protocol.Plain {
		start = start[:5]
	}
	var data bytes.Buffer
	for {
		_, message, err := s.NextReader()
		data.Reset()
		if err == nil {
			_, err = data.ReadFrom(message)
		}
		if err != nil {
			return err
		}
		c.meter.bytes.Add(int64(data.Len()))
		if s.deltas != nil {
			err = s.takeDelta(c, data.Bytes())
		}
		if err != nil {
			return err
		}
		if !bytes.HasPrefix(data.Bytes(), start) {
			continue
		}
		c.sawFrames(1)
		if c.pressed.Load() != nil {
			packet, _ := s.table.Decode(data.Bytes()) // a state that cannot be read shows nothing
			if state, _ := packet.Message.(*protocol.State); s.showsLastInput(state) {
				c.keyShown()
			}
		}
	}
}

// takeDelta reads every one, since each needs the last.
func (s *socket) takeDelta(c *client, data []byte) error {
	packet, err := s.table.Decode(data)
	delta, ok := packet.Message.(*protocol.Delta)
	if !ok {
		return err
	}
	if err := s.deltas.Take(delta); err != nil {
		return err
	}
	c.sawFrames(1)
	if c.pressed.Load() != nil && s.showsLastInput(s.deltas.State()) {
		c.keyShown()
	}
	return nil
}

func (s *socket) showsLastInput(state *protocol.State) bool {
	for _, score := range state.GetScores() {
		if score.Seat == s.seat {
			return score.Ack == s.lastSeq.Load()
		}
	}
	return false
}
