package protocol_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/hovershell/hovershell/protocol"
)

// fill sets every field, and fails on a kind for which the fast path for JSON
// would be wrong.
func fill(t testing.TB, message protoreflect.Message, items int) {
	fields := message.Descriptor().Fields()
	for i := range fields.Len() {
		field := fields.Get(i)
		value, known := map[protoreflect.Kind]any{
			protoreflect.StringKind: "<a \"é\u2028\n>", protoreflect.BoolKind: true, protoreflect.BytesKind: []byte{0xfb, 0xff},
			protoreflect.Uint32Kind: uint32(4000), protoreflect.Sint32Kind: int32(-300),
		}[field.Kind()]
		switch {
		case field.IsMap() || field.ContainingOneof() != nil || !known && field.Message() == nil:
			t.Fatalf("encoding/json and protojson may disagree on %s", field.FullName())
		case field.IsList():
			for list := message.Mutable(field).List(); list.Len() < items; {
				if known {
					list.Append(protoreflect.ValueOf(value))
				} else {
					fill(t, list.AppendMutable().Message(), items)
				}
			}
		case known:
			message.Set(field, protoreflect.ValueOf(value))
		default:
			fill(t, message.Mutable(field).Message(), items)
		}
	}
}

func TestFastJSONAgreesWithProtojson(t *testing.T) {
	for _, action := range protocol.Actions() {
		full := action.New()
		fill(t, full.ProtoReflect(), 2)
		for _, message := range []proto.Message{action.New(), full} {
			fast, err := protocol.Append(nil, protocol.JSON, action, message)
			if err != nil {
				t.Fatal(err)
			}
			slow := protojson.MarshalOptions{UseProtoNames: true}.Format(message)
			var got, want any
			if json.Unmarshal(fast[8:], &got) != nil || json.Unmarshal([]byte(slow), &want) != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s:\n got %s\nwant %s", action.Name, fast[8:], slow)
			}
		}
	}
}

func TestAnotherSchemasJSONIsCanonicalAndCompact(t *testing.T) {
	message := &descriptorpb.UninterpretedOption{NegativeIntValue: new(int64(-5)), StringValue: []byte{1}}
	data, err := protocol.Append(nil, protocol.Plain, protocol.Action{Name: "Own"}, message)
	if want := `{"action":"Own","negative_int_value":"-5","string_value":"AQ=="}`; err != nil || string(data) != want {
		t.Errorf("got %s, %v; want %s", data, err, want)
	}
}

// BenchmarkState encodes 8 scores and 8 entities with every field set. The
// baseline is protojson, which the JSON encodings would otherwise use.
func BenchmarkState(b *testing.B) {
	state := new(protocol.State)
	fill(b, state.ProtoReflect(), 8)
	state.Board, state.Terrain = nil, nil
	run := func(name string, encode func([]byte) ([]byte, error)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			var data []byte
			var err error
			for b.Loop() {
				if data, err = encode(data[:0]); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(len(data)), "bytes")
		})
	}
	run("baseline", func(dst []byte) ([]byte, error) {
		return protojson.MarshalOptions{UseProtoNames: true}.MarshalAppend(dst, state)
	})
	for _, encoding := range encodings {
		run(encoding.String(), func(dst []byte) ([]byte, error) {
			return protocol.Append(dst, encoding, protocol.ActionTanksState, state)
		})
	}
}
