package server

import (
	"context"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/checkpoint"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/server/internal/strain"
)

// A deployment is all that differs between a server that is one process and a node of a cluster.
type deployment interface {
	// openRecords sets the instance's records, with its store and replays if it has the data folder.
	openRecords(context.Context) error
	// openRooms makes the hub, whose rooms open at startRooms.
	openRooms(context.Context, checkpoint.Config, *strain.Gauge) (*hub.Hub, error)
	newArcade(arcade.Config) (*arcade.Arcade, error)
	startRooms(context.Context) error
	// describe returns a paragraph for the greeting, or nothing.
	describe() string
	// lost receives an error if the process may not go on.
	lost() <-chan error
	// stop ends play here. Once the context ends, it waits for nothing.
	stop(context.Context)
	// close comes before the store's. Its error says what was lost.
	close() error
}

// chooseDeployment is the one place that asks whether there is a cluster.
func (in *instance) chooseDeployment(ctx context.Context) error {
	if len(in.flags.NATS) == 0 {
		return nil
	}
	joined, err := in.joinCluster(ctx)
	if err == nil {
		in.deployment = joined
	}
	return err
}

// standalone is a server that is one process.
type standalone struct {
	in    *instance
	rooms *checkpoint.Engine
}

func (s *standalone) openRecords(context.Context) error {
	if err := s.in.openDatabase(); err != nil {
		return err
	}
	s.in.openReplays()
	return nil
}

func (s *standalone) openRooms(_ context.Context, config checkpoint.Config, _ *strain.Gauge) (*hub.Hub, error) {
	s.rooms = checkpoint.New(config)
	return hub.New(s.rooms), nil
}

// startRooms waits for nothing that could be away, so a signal does not cut it short.
func (s *standalone) startRooms(ctx context.Context) error {
	return s.rooms.Restore(context.WithoutCancel(ctx))
}

func (*standalone) newArcade(config arcade.Config) (*arcade.Arcade, error) {
	return arcade.New(config), nil
}

func (*standalone) describe() string { return "" }

func (*standalone) lost() <-chan error { return nil }

func (s *standalone) stop(ctx context.Context) {
	s.in.drain(ctx, "The server shuts down after this round, within %v.")
	s.in.hub.Close("The server is shutting down. Your stats are kept: come back in a minute.")
}

func (*standalone) close() error { return nil }
