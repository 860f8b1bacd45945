package wire

import (
	"bytes"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/transport/varint"
	"github.com/hovershell/hovershell/sim"
)

func FuzzMemberStatus(f *testing.F) {
	input := sim.Input{Seq: 7, Move: sim.Direction{X: -1, Y: 300}, Aim: sim.Direction{X: 5, Y: -32768}, Buttons: sim.Fire}
	sent := MemberStatus{3, 1 << 60, Input{room.Input{Input: input, Seen: 77, Active: true}, 9, 2, time.Second}}
	// A later release has added a number.
	later := append(sent.Append(nil), 99)
	later[len(varint.Append(nil, 3, 1<<60))]++
	for _, message := range [][]byte{sent.Append(nil), later} {
		if got, rest, err := ReadMemberStatus(message); got != sent || len(rest) > 0 || err != nil {
			f.Fatalf("%+v became %+v, with %d bytes left: %v", sent, got, len(rest), err)
		}
		f.Add(message)
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		if first, _, err := ReadMemberStatus(message); err == nil {
			if again, _, err := ReadMemberStatus(first.Append(nil)); again != first || err != nil {
				t.Fatalf("%+v became %+v: %v", first, again, err)
			}
		}
	})
}

func FuzzReadFrames(f *testing.F) {
	f.Add(AppendFrames(AppendFrames(nil, "den", []byte("frames")), "other", nil))
	f.Fuzz(func(t *testing.T, bundle []byte) {
		if room, message, rest, err := ReadFrames(bundle); err == nil {
			again := append(AppendFrames(nil, string(room), message), rest...)
			if r, m, left, err := ReadFrames(again); err != nil || !bytes.Equal(r, room) || !bytes.Equal(m, message) || !bytes.Equal(left, rest) {
				t.Fatalf("%q with %q became %q with %q: %v", room, message, r, m, err)
			}
		}
	})
}
