package maptest

import (
	"cmp"
	"context"
	"image"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/hovershell/hovershell/sim"
)

// A first life is followed for at most lifeSeconds. Sides play for sideSeconds, since many
// short rounds say more than a few long ones.
const lifeSeconds, sideSeconds = 30, 60

// A trial is the rounds of one mode. They are seeded, so a map gets the same report on any machine.
type trial struct {
	game   *sim.Game
	arena  sim.Map
	mode   sim.Mode
	level  sim.Level
	rounds int
}

func (t trial) unsuited() string {
	if t.game.Unsuited == nil {
		return ""
	}
	return t.game.Unsuited(t.mode, t.arena)
}

// seats are all taken, so that every spawn is tried as often as it can be.
func (t trial) seats() sim.Seat {
	seats := cmp.Or(t.mode.Seats, t.game.Seats)
	if t.mode.Teams {
		seats -= seats % 2
	}
	return sim.Seat(seats)
}

// contested reports whether the mode has rivals.
func (t trial) contested() bool { return !t.mode.Cooperative && t.seats() > 1 }

// A bout is one round between bots.
type bout struct {
	trial
	match sim.Match
	scene sim.Scene
}

func (t trial) begin(round int, seats sim.Seat) *bout {
	b := &bout{trial: t, match: t.game.New(sim.Settings{Mode: t.mode, Map: t.arena, Seed: uint64(round) + 1})}
	for seat := range seats {
		b.match.Join(seat + 1)
	}
	return b
}

func (b *bout) step() []sim.Kill {
	var inputs sim.BySeat[sim.Input]
	for seat := range b.seats() {
		inputs[seat+1] = b.match.Bot(seat+1, b.level)
	}
	return b.match.Step(&inputs)
}

func (b *bout) paint() *sim.Scene {
	b.scene.Clear()
	b.match.Paint(&b.scene)
	return &b.scene
}

// A life is a player's first. Only that one shows what a spawn is worth, since
// a game may choose later ones by who is near.
type life struct {
	from          image.Point
	points, ticks int
}

func (b *bout) starts() (living map[sim.Seat]image.Point) {
	living = map[sim.Seat]image.Point{}
	for seat, score := range b.paint().Scores {
		if score.Alive {
			living[sim.Seat(seat)] = image.Pt(score.X, score.Y)
		}
	}
	return living
}

func (b *bout) firstLives() (lives []life) {
	living, ticks := b.starts(), 0
	end := func(seat sim.Seat) {
		if from, alive := living[seat]; alive {
			lives = append(lives, life{from, b.paint().Scores[seat].Points, ticks})
			delete(living, seat)
		}
	}
	for len(living) > 0 && ticks < lifeSeconds*b.game.TickRate && !b.match.Over() {
		ticks++
		for _, kill := range b.step() {
			end(kill.Victim)
		}
	}
	for seat := range b.seats() {
		end(seat + 1)
	}
	return lives
}

// sidePoints is indexed by [sim.Team].
func (b *bout) sidePoints() (points [3]int) {
	for ticks := 0; ticks < sideSeconds*b.game.TickRate && !b.match.Over(); ticks++ {
		b.step()
	}
	scene := b.paint()
	if b.mode.Objective != "" {
		return [3]int{sim.Blue: scene.Sides[sim.Blue].Points, sim.Red: scene.Sides[sim.Red].Points}
	}
	for seat := range b.seats() {
		points[b.mode.Team(seat+1)] += scene.Scores[seat+1].Points
	}
	return points
}

// playAll returns each round's outcome, in order. It uses every core.
func playAll[T any](ctx context.Context, t trial, play func(*bout) T) ([]T, error) {
	outcomes := make([]T, t.rounds)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for round := 0; round < t.rounds && ctx.Err() == nil; round++ {
		group.Go(func() error {
			outcomes[round] = play(t.begin(round, t.seats()))
			return nil
		})
	}
	return outcomes, cmp.Or(group.Wait(), ctx.Err())
}
