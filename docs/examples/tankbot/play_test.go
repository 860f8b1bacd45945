package main

import (
	"context"
	"errors"
	"testing"

	"github.com/hovershell/hovershell/internal/test/stepped"
	"github.com/hovershell/hovershell/protocol"
)

func TestItHuntsOnARealServerAndIsMarkedAsABot(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stopped := make(chan error, 1)
	stepped.ExpectBotToHunt(t, func(url, room string) {
		go func() { stopped <- play(ctx, url, &protocol.Join{Name: "rusty", Room: room, Bot: true}) }()
	})
	cancel()
	if err := <-stopped; !errors.Is(err, context.Canceled) {
		t.Errorf("the bot ended with %v", err)
	}
}
