package protocol_test

import (
	"slices"
	"testing"

	"github.com/hovershell/hovershell/protocol"
)

func TestEveryRequestTakesAnIDThatSurvivesAnUnknownAction(t *testing.T) {
	unanswered := []string{"Pong", "TanksInput", "SnakesInput"}
	for _, action := range protocol.Actions() {
		if action.FromServer || slices.Contains(unanswered, action.Name) {
			continue
		}
		message := action.New()
		if !protocol.SetRequestID(message, 1<<32-1) || protocol.RequestID(message) != 1<<32-1 {
			t.Errorf("%s needs the field: uint32 request_id = 100;", action.Name)
		}
		for _, encoding := range []protocol.Encoding{protocol.Plain, protocol.JSON, protocol.Protobuf} {
			data, err := protocol.Append(nil, encoding, action, message)
			if got := protocol.PeekRequestID(data); err != nil || got != 1<<32-1 {
				t.Errorf("%s in %v has the ID %d: %v", action.Name, encoding, got, err)
			}
		}
	}
}

func FuzzPeekRequestID(f *testing.F) {
	f.Add([]byte(`{"action":"Leave","request_id":7}`))
	f.Add([]byte("\x7E\x0A\x81\x00\x08\x00\x00\x03\xA0\x06\x07"))
	table := protocol.NewTable()
	f.Fuzz(func(t *testing.T, data []byte) {
		peeked := protocol.PeekRequestID(data)
		packet, err := table.Decode(data)
		if id := protocol.RequestID(packet.Message); err == nil && packet.Encoding == protocol.Protobuf && id != 0 && id != peeked {
			t.Errorf("%q has the ID %d, and %d was read", data, id, peeked)
		}
	})
}
