package bench

import (
	"context"
	"fmt"
	"io"
	"os"
	"strconv"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// warmUp lets the last players spawn and the connections find their pace.
const warmUp = 3 * time.Second

// Run measures a server that plays the game, and prints the report to stdout.
func Run(ctx context.Context, game sim.Game, o Options, stdout, progress io.Writer) error {
	if o.BeFloor {
		return serveFloor(ctx, game.TickRate, progress)
	}
	if err := o.check(game); err != nil {
		return err
	}
	data, err := os.MkdirTemp("", "hovershell-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(data)

	const anyPort = "127.0.0.1:0"
	server, err := measure(ctx, "server", game, o, progress,
		"serve", "--ssh", anyPort, "--http", anyPort, "--metrics", anyPort, "--data", data,
		"--max-per-ip", "0", "--max-players", strconv.Itoa(o.clients()+1))
	if err != nil {
		return err
	}
	bare := o
	bare.Via, bare.Profile = "ssh", ""
	floor, err := measure(ctx, "floor", game, bare, progress, "bench", "--be-floor")
	if err != nil {
		return err
	}
	return newReport(game, o, server, floor).write(stdout, o.JSON)
}

func measure(ctx context.Context, label string, game sim.Game, o Options, progress io.Writer, args ...string) (Figures, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	child, err := startChild(ctx, args...)
	if err != nil {
		return Figures{}, fmt.Errorf("the %s did not start: %w", label, err)
	}
	defer child.stop()
	empty, err := child.sample(ctx)
	if err != nil {
		return Figures{}, err
	}

	fmt.Fprintf(progress, "%s: connecting %d clients\n", label, o.clients())
	c := &crowd{game: game, options: o, child: child, fail: cancel}
	defer c.leave()
	if err := c.gather(ctx); err != nil {
		return Figures{}, err
	}
	if err := pause(ctx, warmUp); err != nil {
		return Figures{}, err
	}
	before, err := child.sample(ctx)
	if err != nil {
		return Figures{}, err
	}
	c.meter.take()
	for left := o.Time; left > 0; left -= 5 * time.Second {
		fmt.Fprintf(progress, "%s: measuring, %v left\n", label, left)
		if err := pause(ctx, min(left, 5*time.Second)); err != nil {
			return Figures{}, err
		}
	}
	seen := c.meter.take()
	after, err := child.sample(ctx)
	if err == nil && o.Profile != "" {
		fmt.Fprintf(progress, "%s: profiling for %v\n", label, o.Time)
		err = child.profile(ctx, o.Time, o.Profile)
	}
	return newFigures(o.clients(), game.TickRate, empty, before, after, seen), err
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
