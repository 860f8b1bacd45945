package duel

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/tools/duel/results"
	"github.com/hovershell/hovershell/internal/transport/convert"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

// A duel is what all the rounds share.
type duel struct {
	Options
	game     *sim.Game
	room     spec.Room
	entrants []*entrant
	pairs    [][2]*entrant
	plan     results.Plan
	table    *protocol.Table
	actions  convert.GameActions
	console  *console

	mu sync.Mutex // guards the rest
	// log is nil if there is nowhere to keep one.
	log *results.Log
	// matches starts with the resumed ones, which an earlier run played.
	matches []results.Match
	resumed int
	// played is how long this run's rounds would have taken live.
	played time.Duration
}

// Run plays the rounds, with its progress and forfeits on stderr, and prints the
// report. If ctx ends first, the report is of the rounds so far.
func Run(ctx context.Context, games []sim.Game, arguments Options, stdout, stderr io.Writer) (err error) {
	d, err := newDuel(games, arguments, stderr)
	if err != nil {
		return err
	}
	if err := d.resume(stderr); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, d.closeLog()) }()

	began := time.Now()
	d.console = d.newConsole(stderr)
	err = d.playRest(ctx)
	d.console.close()
	if err != nil && ctx.Err() == nil {
		return err
	}
	return errors.Join(d.print(stdout, time.Since(began)), d.unfinished())
}

func newDuel(games []sim.Game, arguments Options, stderr io.Writer) (*duel, error) {
	d := &duel{Options: arguments, table: protocol.NewTable()}
	numbered, err := convert.NumberGames(games, d.table)
	if err != nil {
		return nil, err
	}
	if d.entrants, err = d.readEntrants(stderr); err != nil {
		return nil, err
	}
	if d.game, d.room, err = d.settle(games, len(d.entrants)); err != nil {
		return nil, err
	}
	d.actions, d.pairs, d.plan = numbered[d.game.Name], pairUp(d.entrants), d.newPlan()
	return d, nil
}

// playRest plays the rounds that no earlier run has.
func (d *duel) playRest(ctx context.Context) error {
	done := map[int]bool{}
	for _, m := range d.matches {
		done[m.Round] = true
	}
	group, playing := errgroup.WithContext(ctx)
	group.SetLimit(d.Jobs)
	for number := 1; number <= d.plan.Total() && playing.Err() == nil; number++ {
		if !done[number] {
			group.Go(func() error { return d.playRound(playing, number) })
		}
	}
	return group.Wait()
}

func (d *duel) playRound(ctx context.Context, number int) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("round %d: the game panicked: %v\n%s", number, fault, debug.Stack())
		}
	}()
	began, b := time.Now(), d.newBout(number)
	if err := b.play(ctx); err != nil {
		return err
	}
	m := b.match()
	if m.Replay, err = b.saveReplay(); err != nil {
		return err
	}
	if err := d.count(m, time.Duration(b.round.Journal().Ticks)*d.tickTime()); err != nil {
		return err
	}
	d.console.ended(b, time.Since(began))
	return nil
}

func (d *duel) count(m results.Match, played time.Duration) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.log != nil {
		if err := d.log.Add(m); err != nil {
			return fmt.Errorf("save round %d: %w", m.Round, err)
		}
	}
	d.matches, d.played = append(d.matches, m), d.played+played
	return nil
}
