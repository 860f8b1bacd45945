package duel_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/tools/duel"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
)

// The first tick of a round depends on no input, so it can be compared whole.
func TestABotIsShownWhatALiveServerShows(t *testing.T) {
	t.Parallel()
	for _, game := range games() {
		t.Run(game.Name, func(t *testing.T) {
			t.Parallel()
			fixed := game
			// A slow tick leaves the live client time to get the first.
			fixed.TickRate, fixed.Countdown, fixed.Maps = 1, 0, game.Maps[:min(1, len(game.Maps))]
			fixed.New = func(settings sim.Settings) sim.Match {
				settings.Seed = 1
				return game.New(settings)
			}
			file := filepath.Join(t.TempDir(), "states")
			_, log, err := run(t.Context(), []sim.Game{fixed}, duel.Options{Game: game.Name, Bots: []string{bot("echo") + " > " + file, "normal"}, Settings: set("time", "5s")})
			first, _ := os.ReadFile(file)
			offline := new(protocol.State)
			if err != nil || json.NewDecoder(bytes.NewReader(first)).Decode(offline) != nil {
				t.Fatalf("%v\n%s", err, log)
			}
			live := firstLiveState(t, fixed)
			live.Tick, live.Scores[0].Latency, live.Scores[1].Name = 1, 0, "normal"
			if !proto.Equal(live, offline) {
				t.Errorf("live: %v\nduel: %v", live, offline)
			}
		})
	}
}

func firstLiveState(t *testing.T, game sim.Game) *protocol.State {
	c, err := client.Dial(t.Context(), host.StartServer(t, server.New(game)).WebSocket(), client.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	if _, err := c.Join(t.Context(), &protocol.Join{Name: "rusty", Bot: true, Room: "duel", Seats: 2, Seconds: 5}); err != nil {
		t.Fatal(err)
	}
	state, err := client.Await[*protocol.State](t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return state
}
