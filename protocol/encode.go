package protocol

import (
	"bytes"
	"encoding/json"
	"fmt"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

// Append adds one packet to dst, which may be nil. The message must be of the
// action's type. Equal messages give equal bytes.
func Append(dst []byte, encoding Encoding, action Action, message proto.Message) ([]byte, error) {
	var packet []byte
	var err error
	switch encoding {
	case Plain:
		packet, err = appendPlain(dst, action, message)
	case JSON, Protobuf:
		packet, err = appendFramed(dst, encoding, action, message)
	default:
		err = fmt.Errorf("there is no %v", encoding)
	}
	if err != nil {
		return dst, fmt.Errorf("encode %s: %w", action.Name, err)
	}
	return packet, nil
}

func appendFramed(dst []byte, encoding Encoding, action Action, message proto.Message) (packet []byte, err error) {
	packet = append(dst, flag, version<<3|byte(encoding), 0, 0, 0, 0, 0, 0) //nolint:gocritic // dst marks where the packet starts
	if encoding == JSON {
		packet, err = appendJSON(packet, message)
	} else {
		packet, err = proto.MarshalOptions{Deterministic: true}.MarshalAppend(packet, message)
	}
	if err != nil {
		return nil, err
	}
	header := packet[len(dst):]
	size := len(header) - headerSize
	if size > maxPayload {
		return nil, fmt.Errorf("the payload is %d bytes, and a header can count %d", size, maxPayload)
	}
	putUint24(header[2:], action.Index)
	putUint24(header[5:], uint32(size))
	return packet, nil
}

func appendPlain(dst []byte, action Action, message proto.Message) ([]byte, error) {
	dst = append(dst, `{"action":"`...)
	dst = append(dst, action.Name...)
	dst = append(dst, '"')
	packet, err := appendJSON(dst, message)
	if err != nil {
		return nil, err
	}
	if len(packet) == len(dst)+len("{}") {
		return append(dst, '}'), nil
	}
	packet[len(dst)] = ',' // in place of the message's own opening brace
	return packet, nil
}

// appendJSON writes compact JSON with proto field names and no zero values.
//
// Hovershell's own messages use only types on which encoding/json agrees with
// protojson, and it is several times as fast on a State.
func appendJSON(dst []byte, message proto.Message) ([]byte, error) {
	buffer := bytes.NewBuffer(dst)
	if reflected := message.ProtoReflect(); reflected.IsValid() && reflected.Descriptor().ParentFile() == File_hovershell_proto {
		encoder := json.NewEncoder(buffer)
		encoder.SetEscapeHTML(false)
		err := encoder.Encode(message)
		return bytes.TrimSuffix(buffer.Bytes(), []byte("\n")), err
	}
	spaced, err := protojson.MarshalOptions{UseProtoNames: true}.Marshal(message)
	if err != nil {
		return nil, err
	}
	err = json.Compact(buffer, spaced)
	return buffer.Bytes(), err
}
