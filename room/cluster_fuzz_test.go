package room

import (
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/round"
	"github.com/hovershell/hovershell/internal/spec"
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
