package feed

import (
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

func FuzzRead(f *testing.F) {
	games := room.NewCatalog([]sim.Game{tanks.Game()})
	game := &games.Games()[0]
	played := round.New(game, round.Setup{Room: spec.Room{Options: spec.Defaults(game)}, Map: game.Maps[0]})
	var out Writer
	var messages [2][]byte
	for i := range messages {
		frame := &room.Frame{Room: room.Info{Game: game, Mode: game.Modes[0], Options: spec.Defaults(game)}, Panel: &spec.Panel{}, Turn: &round.Turn{ID: 1}}
		played.Step(round.Lineup{1: {Player: round.BuiltIn}}, &sim.BySeat[sim.Input]{}, &frame.Scene)
		message, err := out.Write("host", 1, &room.Frames{0: frame, 2: frame})
		if err != nil {
			f.Fatal(err)
		}
		messages[i] = append([]byte(nil), message[1:]...)
	}
	f.Add(messages[0], messages[1])
	f.Fuzz(func(t *testing.T, first, second []byte) {
		var in Reader
		for _, message := range [][]byte{first, second} {
			frames, err := in.Read(games, 1, message)
			if err == nil && frames[sim.Nobody].Panel == nil || err != nil && strings.HasPrefix(err.Error(), "the game failed") {
				t.Fatal("a frame has no panel, or a panic:", err)
			}
		}
	})
}
