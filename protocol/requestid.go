package protocol

import (
	"encoding/json"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// RequestID returns a message's request_id. It is zero for a message that has none.
func RequestID(message proto.Message) uint32 {
	if m, ok := message.(interface{ GetRequestId() uint32 }); ok {
		return m.GetRequestId()
	}
	return 0
}

// SetRequestID sets a message's request_id, and reports whether it has that field.
func SetRequestID(message proto.Message, id uint32) bool {
	reflected := message.ProtoReflect()
	field := reflected.Descriptor().Fields().ByName("request_id")
	if field == nil || field.Kind() != protoreflect.Uint32Kind || field.IsList() {
		return false
	}
	reflected.Set(field, protoreflect.ValueOfUint32(id))
	return true
}

// PeekRequestID looks for the request_id of a packet that [Table.Decode] has refused, such
// as one of an unknown action, so that the Error can name it. It is zero if there is none to read.
func PeekRequestID(data []byte) uint32 {
	payload := data
	if encoding, err := readEncoding(data); err == nil && len(data) >= headerSize {
		payload = data[headerSize:]
		if encoding == Protobuf {
			var done RequestDone                                                       // which has only that field
			_ = proto.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(payload, &done) // what precedes a fault is kept
			return done.GetRequestId()
		}
	}
	var fields struct {
		ID uint32 `json:"request_id"`
	}
	_ = json.Unmarshal(payload, &fields) // a fault leaves it zero
	return fields.ID
}
