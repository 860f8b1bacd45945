package room

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

func FuzzFeed(f *testing.F) {
	hub := NewHub(Config{Games: []sim.Game{tanks.Game()}})
	game := &hub.Games()[0]
	played := round.New(game, round.Setup{Room: spec.Room{Options: spec.Defaults(game)}, Map: game.Maps[0]})
	var out feed
	var messages [2][]byte
	for i := range messages {
		frame := &Frame{Room: Info{Game: game, Mode: game.Modes[0]}, Panel: &spec.Panel{}, Turn: &round.Turn{ID: 1}}
		played.Step(round.Lineup{1: {Player: round.BuiltIn}}, &sim.BySeat[sim.Input]{}, &frame.Scene)
		message, err := out.write("host", 1, &sim.BySeat[*Frame]{0: frame, 2: frame})
		if err != nil {
			f.Fatal(err)
		}
		messages[i] = append([]byte(nil), message[1:]...)
	}
	f.Add(messages[0], messages[1])
	f.Fuzz(func(t *testing.T, first, second []byte) {
		var in feedReader
		for _, message := range [][]byte{first, second} {
			frames, err := in.read(hub, 1, message)
			if err == nil && frames[sim.Nobody].Panel == nil || err != nil && strings.HasPrefix(err.Error(), "the game failed") {
				t.Fatal("a frame has no panel, or a panic:", err)
			}
		}
	})
}

func FuzzAttendance(f *testing.F) {
	input := sim.Input{Seq: 7, Move: sim.Direction{X: -1, Y: 300}, Aim: sim.Direction{X: 5, Y: -32768}, Buttons: sim.Fire}
	sent := attendance{3, 1 << 60, sentInput{9, 2, 77, time.Second, input, true, false}}
	// A later release has added a number.
	later := append(sent.appendTo(nil), 99)
	later[len(appendNumbers(nil, 3, 1<<60))]++
	for _, message := range [][]byte{sent.appendTo(nil), later} {
		if got, rest, err := readAttendance(message); got != sent || len(rest) > 0 || err != nil {
			f.Fatalf("%+v became %+v, with %d bytes left: %v", sent, got, len(rest), err)
		}
		f.Add(message)
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		if first, _, err := readAttendance(message); err == nil {
			if again, _, err := readAttendance(first.appendTo(nil)); again != first || err != nil {
				t.Fatalf("%+v became %+v: %v", first, again, err)
			}
		}
	})
}

func FuzzBundle(f *testing.F) {
	f.Add(appendToBundle(appendToBundle(nil, "den", []byte("frames")), "other", nil))
	f.Fuzz(func(t *testing.T, bundle []byte) {
		if room, message, rest, err := readBundle(bundle); err == nil {
			again := append(appendToBundle(nil, string(room), message), rest...)
			if r, m, left, err := readBundle(again); err != nil || !bytes.Equal(r, room) || !bytes.Equal(m, message) || !bytes.Equal(left, rest) {
				t.Fatalf("%q with %q became %q with %q: %v", room, message, r, m, err)
			}
		}
	})
}
