package protocol_test

import (
	"encoding/hex"
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/protocol"
)

var encodings = []protocol.Encoding{protocol.Plain, protocol.JSON, protocol.Protobuf}

func unhex(text string) string {
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		panic(err)
	}
	return string(data)
}

// These bytes are the contract with clients written for gogs.
var fixedPackets = []struct {
	encoding protocol.Encoding
	action   protocol.Action
	message  proto.Message
	bytes    string
}{
	{protocol.Protobuf, protocol.ActionPong, &protocol.Pong{Time: "1660360915556"}, unhex("7E 0A 41 00 02 00 00 0F 0A 0D 31 36 36 30 33 36 30 39 31 35 35 35 36")},
	{protocol.Protobuf, protocol.ActionPong, &protocol.Pong{}, unhex("7E 0A 41 00 02 00 00 00")},
	{protocol.Protobuf, protocol.ActionJoin, &protocol.Join{Name: "123"}, unhex("7E 0A 81 00 01 00 00 05 0A 03 31 32 33")},
	{protocol.JSON, protocol.ActionJoin, &protocol.Join{Name: "ada"}, unhex("7E 09 81 00 01 00 00 0E") + `{"name":"ada"}`},
	{protocol.Plain, protocol.ActionJoin, &protocol.Join{Name: "ada", Game: "tanks", Room: "duel"}, `{"action":"Join","name":"ada","game":"tanks","room":"duel"}`},
	{protocol.Plain, protocol.ActionLeave, &protocol.Leave{}, `{"action":"Leave"}`},
	{protocol.Plain, protocol.ActionSnakesInput, &protocol.Input{MoveX: -1}, `{"action":"SnakesInput","move_x":-1}`},
}

func TestFixedBytes(t *testing.T) {
	for _, c := range fixedPackets {
		data, err := protocol.Append([]byte("kept"), c.encoding, c.action, c.message)
		if err != nil || string(data) != "kept"+c.bytes {
			t.Errorf("%v %s: got %q, %v; want %q", c.encoding, c.action.Name, data, err, c.bytes)
		}
		packet, err := protocol.NewTable().Decode([]byte(c.bytes))
		if err != nil || packet.Encoding != c.encoding || packet.Action.Index != c.action.Index || !proto.Equal(packet.Message, c.message) {
			t.Errorf("%q: got %v, %v", c.bytes, packet, err)
		}
	}
}

func TestFixedIndexes(t *testing.T) {
	want := map[string]uint32{
		"Ping": 0x410001, "Pong": 0x410002, "Join": 0x810001, "Joined": 0x810002, "Say": 0x810003, "Said": 0x810004, "Error": 0x810005,
		"TanksInput": 0x820001, "TanksState": 0x820002, "SnakesInput": 0x830001, "SnakesState": 0x830002,
	}
	for _, action := range protocol.Actions() {
		if want[action.Name] == action.Index {
			delete(want, action.Name)
		}
	}
	if len(want) > 0 {
		t.Errorf("moved or missing: %x", want)
	}
}

func TestLooseButValidPackets(t *testing.T) {
	for data, want := range map[string]proto.Message{
		" \r\n" + `{"new":[{}],"name":"ada","action":"Join","room":null}` + "\r\n": &protocol.Join{Name: "ada"},
		`{"action":"TanksInput","moveX":"3"}`:                                      &protocol.Input{MoveX: 3},
		unhex("7E 09 41 00 02 00 00 00"):                                           &protocol.Pong{},
		unhex("7E 0A 41 00 02 00 00 02 78 01"):                                     &protocol.Pong{},
	} {
		if packet, err := protocol.NewTable().Decode([]byte(data)); err != nil || !proto.Equal(packet.Message, want) {
			t.Errorf("%q: got %v, %v", data, packet.Message, err)
		}
	}
}

var badPackets = []struct {
	bytes    string
	encoding protocol.Encoding
	cause    string
}{
	{"", protocol.Plain, "wrong length"},
	{"~", protocol.Plain, "wrong length"},
	{"hello", protocol.Plain, "wrong flag 0x68"},
	{unhex("7E 12 41 00 02 00 00 00"), protocol.Protobuf, "wrong version 2"},
	{unhex("7E 0B 41 00 02 00 00 00"), protocol.Plain, "wrong encoding 3"},
	{unhex("7E 08 41 00 02 00 00 00"), protocol.Plain, "wrong encoding 0"},
	{unhex("7E 09 41 00"), protocol.JSON, "wrong length"},
	{unhex("7E 0A 41 00 02 00 00 01"), protocol.Protobuf, "says 1 bytes, and 0 follow"},
	{unhex("7E 0A 41 00 02 00 00 00 00"), protocol.Protobuf, "says 0 bytes, and 1 follow"},
	{unhex("7E 0A 81 7F FF 00 00 00"), protocol.Protobuf, "unknown action 0x817FFF"},
	{unhex("7E 0A 81 00 01 00 00 02 0A 09"), protocol.Protobuf, "bad payload for Join"},
	{unhex("7E 0A 81 00 01 00 00 03 0A 01 FF"), protocol.Protobuf, "UTF-8"},
	{unhex("7E 09 81 00 01 00 00 02") + "[]", protocol.JSON, "bad payload for Join"},
	{`{"action":`, protocol.Plain, "bad JSON"},
	{`{"action":7}`, protocol.Plain, "no action"},
	{`{"action":"Fly"}`, protocol.Plain, `unknown action "Fly"`},
	{`{"action":"Join","name":7}`, protocol.Plain, "name"},
	{`{"action":"TanksInput","move_x":"` + strings.Repeat("é", 4000) + `"}`, protocol.Plain, "bad payload for TanksInput"},
}

func TestErrorsNameTheCauseAndTheEncoding(t *testing.T) {
	for _, c := range badPackets {
		packet, err := protocol.NewTable().Decode([]byte(c.bytes))
		if err == nil || !strings.Contains(err.Error(), c.cause) || packet.Encoding != c.encoding {
			t.Errorf("%q: got %v in %v; want %q in %v", c.bytes, err, packet.Encoding, c.cause, c.encoding)
		}
		if errors.Is(err, protocol.ErrUnknownAction) != strings.HasPrefix(c.cause, "unknown action") {
			t.Errorf("%q: ErrUnknownAction is wrong for %v", c.bytes, err)
		}
	}
}

func TestAppendRefusesWhatCannotBeSent(t *testing.T) {
	huge := &protocol.Say{Text: strings.Repeat("x", 1<<24)}
	for encoding, cause := range map[protocol.Encoding]string{protocol.Protobuf: "a header can count", 5: "no encoding 5"} {
		data, err := protocol.Append([]byte("kept"), encoding, protocol.ActionSay, huge)
		if err == nil || !strings.Contains(err.Error(), cause) || string(data) != "kept" {
			t.Errorf("%v: got %d bytes, %v", encoding, len(data), err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, c := range fixedPackets {
		f.Add([]byte(c.bytes))
	}
	for _, c := range badPackets {
		f.Add([]byte(c.bytes))
	}
	table := protocol.NewTable()
	f.Fuzz(func(t *testing.T, data []byte) {
		packet, err := table.Decode(data)
		if err != nil {
			if text := err.Error(); !utf8.ValidString(text) || utf8.RuneCountInString(text) > 500 {
				t.Fatalf("the error cannot go in an Error message: %q", text)
			}
			return
		}
		for _, encoding := range encodings {
			data, err := protocol.Append(nil, encoding, packet.Action, packet.Message)
			if err != nil {
				t.Fatal(err)
			}
			if again, err := table.Decode(data); err != nil || !proto.Equal(again.Message, packet.Message) {
				t.Fatalf("%v: %v became %v, %v", encoding, packet.Message, again.Message, err)
			}
		}
	})
}
