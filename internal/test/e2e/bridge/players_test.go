package bridge

import (
	"context"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/protocol"
)

const roomName = "arena"

// join seats a player in the one room, for as long as the test lasts.
func join(tb testing.TB, address string, encoding protocol.Encoding, name, token string) (*client.Client, *protocol.Joined) {
	tb.Helper()
	return joinWith(tb, address, client.Options{Encoding: encoding}, name, token)
}

func joinWith(tb testing.TB, address string, options client.Options, name, token string) (*client.Client, *protocol.Joined) {
	tb.Helper()
	c, err := client.Dial(tb.Context(), "ws://"+address+"/ws", options)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { c.Close() })
	joined, err := c.Join(tb.Context(), &protocol.Join{Name: name, Token: token, Room: roomName, Seconds: 600})
	if err != nil {
		tb.Fatal(err)
	}
	return c, joined
}

// fight drives and fires at random in the background, and shows each state to see.
func fight(tb testing.TB, c *client.Client, seed uint64, see func(*protocol.State)) {
	random := rand.New(rand.NewPCG(seed, 0))
	direction := func() int32 { return random.Int32N(3) - 1 }
	handlers := client.Handlers{State: func(state *protocol.State) error {
		see(state)
		if random.IntN(8) > 0 {
			return nil
		}
		return c.SendInput(&protocol.Input{MoveX: direction(), MoveY: direction(), AimX: direction(), AimY: direction(), Buttons: 1})
	}}
	var playing sync.WaitGroup
	playing.Go(func() { _ = c.Run(tb.Context(), handlers.Dispatch) }) // it ends with the test
	tb.Cleanup(playing.Wait)
}

// awaitScore reads until a player's score fits.
func awaitScore(t *testing.T, c *client.Client, name string, fits func(*protocol.Score) bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for {
		state, err := client.Await[*protocol.State](ctx, c)
		if err != nil {
			t.Fatalf("waiting for %s's score: %v", name, err)
		}
		for _, score := range state.Scores {
			if score.Name == name && fits(score) {
				return
			}
		}
	}
}
