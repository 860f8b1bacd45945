package bridge

import (
	"sync/atomic"
	"testing"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/server"
)

// dash joins a run, and has fire pressed in every round once a function says so. It returns the newest state.
func dash(t *testing.T, server *host.Host, options client.Options, join *protocol.Join, goes func(*protocol.State) bool) func() *protocol.State {
	c, err := client.Dial(t.Context(), server.WebSocket(), options)
	if err == nil {
		_, err = c.Join(t.Context(), join)
	}
	if err != nil {
		t.Fatal(err)
	}
	var latest atomic.Pointer[protocol.State]
	handlers := client.Handlers{State: func(state *protocol.State) error {
		latest.Store(state)
		if !goes(state) {
			return nil
		}
		return c.SendInput(&protocol.Input{Buttons: 1})
	}}
	go func() { _ = c.Run(t.Context(), handlers.Dispatch) }()
	return latest.Load
}

func TestAStateHasTheGhostOfTheBestRunInEveryEncoding(t *testing.T) {
	t.Parallel()
	server := host.StartServer(t, server.New(site.Dash(10)))
	dash(t, server, client.Options{}, &protocol.Join{Name: "ada", Map: "lane"}, func(*protocol.State) bool { return true })
	host.Eventually(t, "a record", func() bool {
		return server.Count("SELECT count(*) FROM personal_bests WHERE name = 'ada' AND seconds > 0") == 1
	})
	var states []func() *protocol.State
	for _, options := range []client.Options{{Encoding: protocol.JSON}, {Encoding: protocol.Protobuf}, {Encoding: protocol.Protobuf, Deltas: true}} {
		states = append(states, dash(t, server, options, &protocol.Join{Map: "lane"}, func(*protocol.State) bool { return false }))
	}
	for _, state := range states {
		host.Eventually(t, "the ghost to reach the finish", func() bool {
			ghosts := state().GetGhosts()
			return len(ghosts) == 1 && ghosts[0].Name == "ada" && ghosts[0].X == 12 && ghosts[0].Y == 10 && ghosts[0].Points == 2 && ghosts[0].Lead < 0
		})
	}
	slower := dash(t, server, client.Options{}, &protocol.Join{Name: "bob", Map: "lane"}, func(s *protocol.State) bool { return len(s.Ghosts) > 0 && s.Ghosts[0].Points > 0 })
	host.Eventually(t, "second place", func() bool {
		scores := slower().GetScores()
		return len(scores) == 1 && scores[0].Milliseconds > 1000 && scores[0].Rating.GetDailyRank() == 2
	})
}
