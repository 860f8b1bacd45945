package main

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
)

func TestItHuntsOnARealServerAndIsMarkedAsABot(t *testing.T) {
	server := host.Start(t)
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	ada, err := client.Dial(ctx, server.WebSocket(), client.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer ada.Close()
	if _, err := ada.Join(ctx, &protocol.Join{Name: "ada", Room: "duel", Bots: "off", Seats: 2}); err != nil {
		t.Fatal(err)
	}
	stopped := make(chan error, 1)
	go func() {
		stopped <- play(ctx, server.WebSocket(), &protocol.Join{Name: "rusty", Room: "duel", Bot: true})
	}()

	scored := errors.New("rusty scored")
	handlers := client.Handlers{State: func(state *protocol.State) error {
		for _, score := range state.Scores {
			if score.Name == "rusty" && score.Bot && score.Kills > 0 {
				return scored
			}
		}
		return nil
	}}
	if err := ada.Run(ctx, handlers.Dispatch); !errors.Is(err, scored) {
		t.Errorf("no kill by a marked bot: %v", err)
	}
	cancel()
	if err := <-stopped; !errors.Is(err, context.Canceled) {
		t.Errorf("the bot ended with %v", err)
	}
}
