package duel

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/transport/convert"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

// A duel is what all the rounds share.
type duel struct {
	Options
	game    *sim.Game
	room    spec.Room
	table   *protocol.Table
	actions convert.GameActions
	console *console
}

// Run plays the rounds, with its progress and forfeits on stderr, and prints the
// report. If ctx ends first, the report is of the rounds so far.
func Run(ctx context.Context, games []sim.Game, arguments Options, stdout, stderr io.Writer) error {
	d := &duel{Options: arguments, table: protocol.NewTable()}
	numbered, err := convert.NumberGames(games, d.table)
	if err == nil {
		d.game, d.room, err = d.settle(games)
	}
	if err == nil && d.Replays != "" {
		err = os.MkdirAll(d.Replays, 0o755)
	}
	if err != nil {
		return err
	}
	entrants, began := newEntrants(d.Bots), time.Now()
	total, report := d.total(), d.newReport(entrants)
	d.actions, d.console = numbered[d.game.Name], newConsole(stderr, total)

	group, playing := errgroup.WithContext(ctx)
	group.SetLimit(d.Jobs)
	for b := range d.schedule(entrants) {
		if playing.Err() != nil {
			break
		}
		group.Go(func() error { return b.playInto(playing, report) })
	}
	err = group.Wait()
	d.console.close()
	if err != nil && ctx.Err() == nil {
		return err
	}

	report.finish(time.Since(began))
	err = d.print(report, stdout)
	if report.Rounds < total {
		err = errors.Join(err, fmt.Errorf("stopped after %d of %d rounds", report.Rounds, total))
	}
	return err
}

func (d *duel) print(report *report, out io.Writer) error {
	if d.JSON {
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(report)
	}
	text := report.String()
	if d.Replays != "" && report.played > 0 {
		text += d.describeReplays(report)
	}
	_, err := io.WriteString(out, text)
	return err
}

// schedule has every pair play each seed and map twice, once from each seat.
func (d *duel) schedule(entrants []*entrant) func(yield func(*bout) bool) {
	return func(yield func(*bout) bool) {
		number := 0
		for turn := range d.Rounds {
			for i, first := range entrants {
				for _, second := range entrants[i+1:] {
					number++
					if !yield(d.newBout(number, turn, first, second)) {
						return
					}
				}
			}
		}
	}
}

// setup depends on the seed and on a count of the pair's rounds, and on nothing else.
func (d *duel) setup(turn int) round.Setup {
	setup := round.Setup{Room: d.room, Seed: rand.NewPCG(d.Seed, uint64(turn/2)).Uint64()}
	for i, arena := range d.game.Maps {
		if arena.Name == d.room.Map || d.room.Map == "" && i == turn/2%len(d.game.Maps) {
			setup.Map = arena
		}
	}
	return setup
}

func (b *bout) playInto(ctx context.Context, report *report) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("round %d: the game panicked: %v\n%s", b.number, fault, debug.Stack())
		}
	}()
	if err := b.play(ctx); err != nil {
		return err
	}
	if err := b.saveReplay(); err != nil {
		return err
	}
	report.add(b)
	b.console.ended(b)
	return nil
}
