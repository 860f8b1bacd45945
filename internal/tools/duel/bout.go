package duel

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/tools/duel/results"
	"github.com/hovershell/hovershell/sim"
)

// A bout is one round between two bots. One goroutine plays it.
type bout struct {
	*duel
	number int
	round  *round.Round
	// sides are seats 1 and 2, and programs those of them that are commands.
	sides    [2]*side
	programs []*program
	lineup   round.Lineup
	inputs   sim.BySeat[sim.Input]
	scene    sim.Scene
	tick     uint32
	// result is nil if a forfeit came before the first step.
	result *round.Result
}

// A side is an entrant in one round.
type side struct {
	*entrant
	seat sim.Seat
	// shown is the name in the scores.
	shown string
	// forfeit says why it lost by default, if it did, with detail on more lines.
	forfeit, detail string
	timedOut        bool
	lateTicks       int
}

func (d *duel) newBout(number int) *bout {
	seated, setup := d.scheduled(number)
	b := &bout{duel: d, number: number}
	b.sides = [2]*side{{entrant: seated[0], seat: 1}, {entrant: seated[1], seat: 2}}
	for _, s := range b.sides {
		b.lineup[s.seat].Player, setup.Levels[s.seat] = round.BuiltIn, s.level
		if s.listed {
			b.setName(s, s.name)
		} else if s.command == "" {
			b.setName(s, string(s.level))
		}
		if s.command != "" {
			b.lineup[s.seat].ID = int64(s.index + 1)
		}
	}
	b.round = round.New(d.game, setup)
	return b
}

// setName keeps the two names apart.
func (b *bout) setName(s *side, name string) {
	s.shown = name
	if b.rival(s).shown == name {
		s.shown = fmt.Sprint(name, "-", s.seat)
	}
}

func (b *bout) rival(s *side) *side { return b.sides[2-s.seat] }

func (b *bout) forfeited() bool { return b.sides[0].forfeit != "" || b.sides[1].forfeit != "" }

func (b *bout) play(ctx context.Context) error {
	defer b.stopPrograms(ctx)
	if err := b.startPrograms(ctx); err != nil || b.forfeited() {
		return err
	}
	started := time.Now()
	for !b.round.Over() {
		if err := ctx.Err(); err != nil {
			return err
		}
		stepped, kills := b.advance()
		if b.round.Over() {
			b.result = b.round.Result(started, time.Now(), b.nameOf)
		}
		b.exchange(ctx, stepped, kills)
	}
	for _, s := range b.sides {
		if !b.forfeited() {
			s.finished.Store(true)
		}
	}
	return ctx.Err()
}

// advance plays one tick. A match that stands still may need no step.
func (b *bout) advance() (stepped bool, kills []sim.Kill) {
	b.tick++
	for _, p := range b.programs {
		b.inputs[p.seat] = p.queue.Next()
		if p.forfeit != "" {
			b.lineup[p.seat] = round.Occupant{}
		}
	}
	if b.round.Wait(b.lineup) {
		return false, nil
	}
	b.scene.Clear()
	return true, b.round.Step(b.lineup, &b.inputs, &b.scene)
}

// exchange shows the programs a tick, and waits for their answers.
func (b *bout) exchange(ctx context.Context, changed bool, kills []sim.Kill) {
	for _, p := range b.programs {
		p.show(changed, kills)
	}
	for _, p := range b.programs {
		if !b.round.Over() {
			p.await(ctx)
		}
	}
}

func (b *bout) startPrograms(ctx context.Context) error {
	for _, s := range b.sides {
		if s.givenUp() {
			s.forfeit = fmt.Sprintf("it is no longer started, after %d timeouts and no whole round", maxTimeouts)
		}
		if s.command == "" || s.forfeit != "" {
			continue
		}
		p, err := b.start(s)
		if err != nil {
			return fmt.Errorf("start %s: %w", s.name, err)
		}
		b.programs = append(b.programs, p)
	}
	for _, p := range b.programs {
		p.awaitJoin(ctx)
	}
	return ctx.Err()
}

func (b *bout) stopPrograms(ctx context.Context) {
	for _, p := range b.programs {
		p.sayBye(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, exitTime)
	defer cancel()
	for _, p := range b.programs {
		p.stop(ctx)
	}
}

// standing is how a side did. A forfeit loses, whatever the score was.
func (b *bout) standing(s *side) (standing round.Standing) {
	if b.result != nil {
		if i := slices.IndexFunc(b.result.Standings, func(each round.Standing) bool { return each.Seat == s.seat }); i >= 0 {
			standing = b.result.Standings[i]
		}
	}
	if b.forfeited() {
		standing.Won = s.forfeit == ""
	}
	return standing
}

// match is how the round went.
func (b *bout) match() results.Match {
	m := results.Match{Round: b.number, Map: b.round.Setup().Map.Name, Unstarted: b.result == nil}
	for i, s := range b.sides {
		standing := b.standing(s)
		m.Players[i], m.Forfeits[i], m.LateTicks[i], m.TimedOut[i] = s.name, s.forfeit, s.lateTicks, s.timedOut
		m.Score[i], m.Kills[i], m.Deaths[i] = standing.Points, standing.Kills, standing.Deaths
		if standing.Won && m.Winner == "" {
			m.Winner = s.name
		}
	}
	return m
}
