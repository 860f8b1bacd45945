package server

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
)

const (
	pruneEvery  = 6 * time.Hour
	expireEvery = time.Hour
	// farewellTime is how long players' connections get to take their last message.
	farewellTime = 3 * time.Second
)

// runUntil says how to join, looks after the server until ctx ends, and shuts it down.
func (in *instance) runUntil(ctx context.Context, hangups <-chan os.Signal, stdout io.Writer) error {
	var chores sync.WaitGroup
	defer chores.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	chores.Go(func() { in.watchMemory(ctx) })
	if in.flags.Keep > 0 && in.store != nil {
		chores.Go(func() { in.pruneUntil(ctx) })
	}
	if in.store != nil {
		chores.Go(func() { in.expireMessagesUntil(ctx) })
	}
	for _, poster := range in.webhooks {
		chores.Go(func() { poster.Run(ctx) })
	}
	chores.Go(func() { in.postSummariesUntil(ctx) })
	if in.expiry != nil {
		go in.expiry.Watch(ctx, in.log) // not a chore, since a request to the authority cannot be cancelled
	}

	in.logListeners()
	in.greet(stdout)
	defer in.shutDown()
	for {
		select {
		case <-hangups:
			in.reloadKeys()
			in.reloadMaps()
		case <-in.keys.expired:
			in.applyKeys("a key expired")
		case err := <-in.failed:
			return err
		case err := <-in.deployment.lost():
			return err
		case <-ctx.Done():
			return nil
		}
	}
}

func (in *instance) greet(stdout io.Writer) {
	fmt.Fprintf(stdout, "%s is ready.\n\n%s", in.arcade.Name, in.deployment.describe())
	address := in.arcade.Address
	if in.ssh != nil {
		fmt.Fprintf(stdout, "  In a terminal:  %s\n  In a browser:   %s\n\n", address.SSHCommand(accounts.Arrival{}), address.Page(accounts.Arrival{}))
	}
}

func (in *instance) logListeners() {
	ssh := "none"
	if in.sshListener != nil {
		ssh = in.sshListener.Addr().String()
	}
	fields := []any{"ssh", ssh, "http", in.webListener.Addr().String(), "version", currentVersion()}
	if in.tlsListener != nil {
		fields = append(fields, "https", in.tlsListener.Addr().String())
	}
	if in.metricsListener != nil {
		fields = append(fields, "metrics", in.metricsListener.Addr().String())
	}
	in.log.Info("listening", fields...)
}

func (in *instance) pruneUntil(ctx context.Context) {
	for {
		if err := in.store.Prune(ctx, in.flags.Keep); err != nil && ctx.Err() == nil {
			in.log.Warn("pruning failed", "error", err)
		}
		in.replays.Tidy()
		select {
		case <-time.After(pruneEvery):
		case <-ctx.Done():
			return
		}
	}
}

// expireMessagesUntil needs no --keep, since players are told how long their messages are kept.
func (in *instance) expireMessagesUntil(ctx context.Context) {
	for {
		if err := in.store.ExpireMessages(ctx); err != nil && ctx.Err() == nil {
			in.log.Warn("old messages were not deleted", "error", err)
		}
		select {
		case <-time.After(expireEvery):
		case <-ctx.Done():
			return
		}
	}
}

func (in *instance) shutDown() {
	in.log.Info("shutting down", "drain", in.flags.Drain)
	in.arcade.Tournaments.Halt()
	// A second signal cuts the waiting short, and still stores the results.
	patient, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	in.deployment.stop(patient)

	ctx, cancel := context.WithTimeout(context.Background(), farewellTime)
	defer cancel()
	parts := []interface{ Shutdown(context.Context) error }{in.web}
	if in.flags.takesPlayers() {
		parts = append(parts, in.ssh, in.bridge)
	}
	var closing sync.WaitGroup
	for _, part := range parts {
		closing.Go(func() {
			if err := part.Shutdown(ctx); err != nil {
				in.log.Warn("some connections were cut", "error", err)
			}
		})
	}
	closing.Wait()
	_ = in.web.Close() // for requests that outlasted the farewell
}

// drain lets rounds finish within --drain, which the notice names.
func (in *instance) drain(ctx context.Context, notice string) {
	if in.flags.Drain == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, in.flags.Drain)
	defer cancel()
	accounts.Notify(in.arcade.People.Everyone(), "shutdown", fmt.Sprintf(notice, in.flags.Drain))
	in.hub.Drain(ctx)
}
