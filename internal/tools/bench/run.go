package bench

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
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
	load, err := describeLoad(ctx, game, o)
	if err != nil {
		return err
	}
	if o.NATSServer != "" {
		return runCluster(ctx, game, o, load, stdout, progress)
	}
	var runs []Report
	for range o.Runs {
		report, err := compare(ctx, game, o, progress)
		if err != nil {
			return err
		}
		runs = append(runs, report)
		fmt.Fprintf(progress, "run %d of %d: %.1f%% of a core, %.2f times the floor\n", len(runs), o.Runs, report.Server.CPUPercent, report.CPURatio)
	}
	report := medians(runs)
	report.Load, report.Machine, report.Runs = load, describeMachine(), o.Runs
	return report.write(stdout, o.JSON)
}

// compare measures a new server, and then the floor with as many clients as that let in.
func compare(ctx context.Context, game sim.Game, o Options, progress io.Writer) (Report, error) {
	folder, err := os.MkdirTemp("", "hovershell-bench")
	if err != nil {
		return Report{}, err
	}
	defer os.RemoveAll(folder)

	players := &clientPool{game: game, options: o, folder: folder}
	server, err := players.measure(ctx, "server", progress, o.serve(filepath.Join(folder, "data"))...)
	if err != nil {
		return Report{}, err
	}
	bare := players.meter.admitted(o)
	bare.Profile, bare.Chat, bare.Sprites = "", 0, false
	if !o.overSSH() {
		bare.Via = "ssh"
	}
	floor, err := (&clientPool{game: game, options: bare, folder: folder}).measure(ctx, "floor", progress, "bench", "--be-floor")
	return Report{
		Clients: bare.clients(), Refused: o.clients() - bare.clients(),
		Server: server, Floor: floor, CPURatio: ratio(server.CPUPercent, floor.CPUPercent),
	}, err
}

// serve returns the command line of a server that has a place for every client.
func (o Options) serve(data string) []string {
	const anyPort = "127.0.0.1:0"
	return []string{
		"serve", "--ssh", anyPort, "--http", anyPort, "--metrics", anyPort, "--data", data,
		"--max-per-ip", "0", "--max-players", strconv.Itoa(o.clients() + 1),
	}
}

// placeOnCores leaves the choice to the kernel where there are many processes, which need every core of a small machine.
func (o Options) placeOnCores(server int, others ...int) (release func(), err error) {
	if o.Via == "openssh" || o.Edges > 1 {
		return func() {}, nil
	}
	return reserveCore(server, others...)
}

func (c *clientPool) measure(ctx context.Context, label string, progress io.Writer, args ...string) (Figures, error) {
	o := c.options
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	child, err := startChild(ctx, args...)
	if err != nil {
		return Figures{}, fmt.Errorf("the %s did not start: %w", label, err)
	}
	defer child.stop()
	release, err := o.placeOnCores(child.pid)
	defer release()
	if err != nil {
		return Figures{}, err
	}
	empty, err := child.sample(ctx)
	if err != nil {
		return Figures{}, err
	}

	fmt.Fprintf(progress, "%s: connecting %d clients\n", label, o.clients())
	c.child, c.fail = child, cancel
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
	seen, err := c.observe(ctx, label, progress)
	if err != nil {
		return Figures{}, err
	}
	after, err := child.sample(ctx)
	if err == nil && o.Profile != "" {
		fmt.Fprintf(progress, "%s: profiling for %v\n", label, o.Time)
		err = child.profile(ctx, o.Time, o.Profile)
	}
	return newFigures(c.meter.admitted(o), c.game.TickRate, empty, before, after, seen), err
}

// observe returns what the clients see in the time of a measurement.
func (c *clientPool) observe(ctx context.Context, label string, progress io.Writer) (reading, error) {
	c.meter.take()
	for left := c.options.Time; left > 0; left -= 5 * time.Second {
		fmt.Fprintf(progress, "%s: measuring, %v left\n", label, left)
		if err := pause(ctx, min(left, 5*time.Second)); err != nil {
			return reading{}, err
		}
	}
	return c.meter.take(), nil
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
