package stepped

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

// Tank returns a seat's tank, or the zero value while it has none.
func Tank(scene *sim.Scene, seat sim.Seat) sim.Entity {
	for _, e := range scene.Entities {
		if e.Kind == "tank" && e.Owner == seat {
			return e
		}
	}
	return sim.Entity{}
}

// ExpectBotToHunt sets a motionless player in a tank room, and calls start to
// send the example bot there. Within a minute of game time the bot must find a
// way round the walls and score, and be shown as a bot.
func ExpectBotToHunt(t *testing.T, start func(url, room string)) {
	t.Helper()
	rules := tanks.Game()
	// With no cover to shoot away, the bot aims straight at its target.
	grid, _, _ := strings.Cut(rules.Maps[0].Text, "\n\n") // its course follows
	rules.Maps = []sim.Map{{Name: "walls", Text: strings.NewReplacer("1", ".", "2", ".", "3", ".").Replace(grid)}}
	game := New(t, rules)
	url := host.StartServer(t, server.New(game.Served)).WebSocket()
	seen := SeatTarget(t, url, &protocol.Join{Name: "ada", Room: "duel", Bots: "off", Seats: 2, Seconds: 3600})
	start(url, "duel")

	// Each answer holds for three ticks, as over a link with 100 ms of round trip.
	const target, bot, lag = 1, 2, 3
	for tick := 0; game.Scene().Scores[bot].Points == 0; tick += lag {
		if tick > 60*rules.TickRate {
			t.Fatalf("no kill in a minute, which ends with %+v", game.Scene().Entities)
		}
		game.StepWhen("the bot to answer the newest state", lag, func(scene *sim.Scene, inputs *Inputs) bool {
			from, to := Tank(scene, bot), Tank(scene, target)
			// The bot leads a target that is drifting from a shove.
			return to.VX != 0 || to.VY != 0 || inputs[bot].Aim == sim.Direction{X: int16(to.X - from.X), Y: int16(to.Y - from.Y)}
		})
	}
	host.Eventually(t, "the target to see a kill by a bot", func() bool {
		return slices.ContainsFunc(seen().GetScores(), func(s *protocol.Score) bool { return s.Name == "rusty" && s.Bot && s.Kills > 0 })
	})
}

// SeatTarget seats a player who never moves, and returns what gives its newest state.
func SeatTarget(t *testing.T, url string, join *protocol.Join) (seen func() *protocol.State) {
	t.Helper()
	target, err := client.Dial(t.Context(), url, client.Options{Encoding: protocol.Protobuf})
	if err == nil {
		_, err = target.Join(t.Context(), join)
	}
	if err != nil {
		t.Fatal(err)
	}
	var newest atomic.Pointer[protocol.State]
	handlers := client.Handlers{State: func(state *protocol.State) error { newest.Store(state); return nil }}
	var listening sync.WaitGroup
	listening.Go(func() { _ = target.Run(context.Background(), handlers.Dispatch) }) // ends when the connection does
	t.Cleanup(func() {
		_ = target.Close()
		listening.Wait()
	})
	return newest.Load
}
