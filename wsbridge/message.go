package wsbridge

import (
	"sync"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/wsbridge/internal/link"
)

// A Message is one of a game's own messages to clients. A pointer to it is the
// payload of a room event of kind Custom. It is encoded once for each encoding,
// however many get it, and must not change once it has been sent.
type Message struct {
	Action protocol.Action
	Body   proto.Message

	forms [protocol.Protobuf + 1]struct {
		once sync.Once
		encoded
	}
}

type encoded struct {
	link.Message
	err error
}

func (m *Message) in(encoding protocol.Encoding) encoded {
	form := &m.forms[encoding]
	form.once.Do(func() { form.encoded = encode(encoding, m.Action, m.Body) })
	return form.encoded
}

// Packets returns the message in each encoding, for the nodes that do not hold it.
// One that cannot be encoded is empty.
func (m *Message) Packets() (packets arcade.Packets) {
	for encoding := range packets {
		packets[encoding] = m.in(protocol.Encoding(encoding)).Data
	}
	return packets
}

func encode(encoding protocol.Encoding, action protocol.Action, body proto.Message) encoded {
	data, err := protocol.Append(nil, encoding, action, body)
	return encoded{packetIn(encoding, data), err}
}

func packetIn(encoding protocol.Encoding, data []byte) link.Message {
	return link.Message{Data: data, Text: encoding == protocol.Plain}
}
