package protocol

import (
	"fmt"

	"google.golang.org/protobuf/proto"
)

// An Encoding is a form of packet.
type Encoding uint8

// The encodings, numbered as in the header.
const (
	// Plain is JSON with no header, whose field "action" names the message. It
	// travels as text, and the others as binary.
	Plain Encoding = iota
	// JSON is a header and then JSON.
	JSON
	// Protobuf is a header and then protobuf.
	Protobuf
)

// String returns "plain", "json" or "protobuf".
func (e Encoding) String() string {
	if e > Protobuf {
		return fmt.Sprintf("encoding %d", uint8(e))
	}
	return [...]string{"plain", "json", "protobuf"}[e]
}

// A Packet is a decoded message, with how it came.
type Packet struct {
	Encoding Encoding
	Action   Action
	Message  proto.Message
}

// The header is the flag, version<<3 | encoding, then the action's index and
// the payload's length in three bytes each.
const (
	headerSize = 8
	flag       = 0x7E
	version    = 1
	maxPayload = 1<<24 - 1
)

func uint24(b []byte) uint32 { return uint32(b[0])<<16 | uint32(b[1])<<8 | uint32(b[2]) }

func putUint24(b []byte, n uint32) { b[0], b[1], b[2] = byte(n>>16), byte(n>>8), byte(n) }
