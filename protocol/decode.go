package protocol

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

// ErrUnknownAction is wrapped by the error for a sound packet that is not in
// the table. A client should skip such a packet: servers gain actions.
var ErrUnknownAction = errors.New("unknown action")

// Decode reads one packet in any encoding, and keeps no reference to data.
//
// An error names the cause in words fit for the sender. The packet then has
// only its Encoding, in which to answer: [Plain] if the data does not tell.
func (t *Table) Decode(data []byte) (Packet, error) {
	var packet Packet
	var payload []byte
	var err error
	if bytes.HasPrefix(bytes.TrimLeft(data, " \t\r\n"), []byte("{")) {
		payload = data
		packet.Action, err = t.readPlain(data)
	} else if packet.Encoding, err = readEncoding(data); err == nil {
		packet.Action, payload, err = t.readHeader(data)
	}
	if err == nil {
		packet.Message, err = readPayload(packet.Encoding, packet.Action, payload)
	}
	if err != nil {
		return Packet{Encoding: packet.Encoding}, err
	}
	return packet, nil
}

func (t *Table) readPlain(data []byte) (Action, error) {
	var named struct {
		Action any `json:"action"`
	}
	if err := json.Unmarshal(data, &named); err != nil {
		return Action{}, fmt.Errorf("bad JSON: %w", err)
	}
	name, ok := named.Action.(string)
	if !ok {
		return Action{}, errors.New(`no action: plain JSON names its message in the field "action"`)
	}
	action, ok := t.byName[name]
	if !ok {
		return Action{}, fmt.Errorf("%w %.40q", ErrUnknownAction, name)
	}
	return action, nil
}

func readEncoding(data []byte) (Encoding, error) {
	if len(data) > 0 && data[0] != flag {
		return Plain, fmt.Errorf("wrong flag 0x%02X: a packet starts with 0x7E, or with { in plain JSON", data[0])
	}
	if len(data) < 2 {
		return Plain, shortHeader(data)
	}
	encoding := Encoding(data[1] & 7)
	if encoding != JSON && encoding != Protobuf {
		return Plain, fmt.Errorf("wrong encoding %d: a header has 1 for JSON or 2 for protobuf", encoding)
	}
	return encoding, nil
}

func shortHeader(data []byte) error {
	return fmt.Errorf("wrong length: a header has %d bytes, and the packet has %d", headerSize, len(data))
}

func (t *Table) readHeader(data []byte) (Action, []byte, error) {
	if got := data[1] >> 3; got != version {
		return Action{}, nil, fmt.Errorf("wrong version %d: this is version %d", got, version)
	}
	if len(data) < headerSize {
		return Action{}, nil, shortHeader(data)
	}
	payload := data[headerSize:]
	if size := uint24(data[5:]); int(size) != len(payload) {
		return Action{}, nil, fmt.Errorf("wrong length: the header says %d bytes, and %d follow it", size, len(payload))
	}
	index := uint24(data[2:])
	action, ok := t.byIndex[index]
	if !ok {
		return Action{}, nil, fmt.Errorf("%w 0x%06X", ErrUnknownAction, index)
	}
	return action, payload, nil
}

func readPayload(encoding Encoding, action Action, payload []byte) (proto.Message, error) {
	message := action.New()
	var err error
	if encoding == Protobuf || len(payload) == 0 {
		err = proto.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(payload, message)
	} else {
		err = protojson.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(payload, message)
	}
	if err != nil {
		// The cause may quote the payload, at any length and in any bytes.
		return nil, fmt.Errorf("bad payload for %s: %.160s", action.Name, bytes.ToValidUTF8([]byte(err.Error()), nil))
	}
	return message, nil
}
