package simtest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// A scenario is a way that a room might use a match.
type scenario struct {
	name    string
	players int // at the start
	ticks   int
	churn   bool // players come and go
	wild    bool // inputs are random, not the bots'
}

func scenarios(game sim.Game) []scenario {
	return []scenario{
		{name: "a full room of bots", players: game.Seats, ticks: 400},
		{name: "an empty room", ticks: 20},
		{name: "one player alone", players: 1, ticks: 100},
		{name: "players who come and go", players: game.Seats, ticks: 250, churn: true},
		{name: "random inputs", players: game.Seats, ticks: 250, churn: true, wild: true},
	}
}

// A tick is what was done to a match, and what came of it. The first has no step.
type tick struct {
	toggled []sim.Seat // each joins, or leaves if it is seated
	bots    sim.BySeat[sim.Level]
	inputs  sim.BySeat[sim.Input]
	replies []reply
	outcome
}

type outcome struct {
	kills  []sim.Kill
	over   bool
	scene  sim.Scene
	sights map[sim.Seat]*sight
}

// A table is a match and who is in it.
type table struct {
	sim.Match
	seated sim.BySeat[bool]
	// stepped has the seats whose players have been through a step, and so may be asked.
	stepped sim.BySeat[bool]
	canvas  sim.Scene
}

func (t *table) toggle(seats []sim.Seat) {
	for _, seat := range seats {
		t.stepped[seat] = false
		t.seated[seat] = !t.seated[seat]
		if t.seated[seat] {
			t.Join(seat)
		} else {
			t.Leave(seat)
		}
	}
}

func (t *table) step(inputs sim.BySeat[sim.Input]) []sim.Kill {
	t.stepped = t.seated
	return slices.Clone(t.Step(&inputs))
}

// look paints on a used scene, as a room does. The next look overwrites the result.
func (t *table) look() sim.Scene {
	t.canvas.Clear()
	t.Paint(&t.canvas)
	return t.canvas
}

func record(game sim.Game, settings sim.Settings, s scenario) ([]tick, error) {
	random := rand.New(rand.NewPCG(settings.Seed, math.MaxUint64))
	t := &table{Match: game.New(settings)}
	var ticks []tick
	var watch watcher
	for n := 0; n <= s.ticks; n++ {
		now := tick{toggled: s.toggles(n, game.Seats, settings.Mode, t, random)}
		t.toggle(now.toggled)
		if n > 0 {
			if err := s.choose(&now, t, random); err != nil {
				return nil, fmt.Errorf("after %d steps: %w", n, err)
			}
			now.kills = t.step(now.inputs)
		}
		now.over, now.scene, now.sights = t.Over(), t.look(), t.sights()
		if err := watch.check(&now.outcome, &t.seated); err != nil {
			return nil, fmt.Errorf("after %d steps: %w", n, err)
		}
		now.scene.Board.Pixels, now.scene.Entities = slices.Clone(now.scene.Board.Pixels), slices.Clone(now.scene.Entities)
		now.scene.Events, now.scene.Labels = slices.Clone(now.scene.Events), slices.Clone(now.scene.Labels)
		ticks = append(ticks, now)
		if now.over && n > 0 {
			break
		}
	}
	return ticks, nil
}

func (s scenario) toggles(n, seats int, mode sim.Mode, t *table, random *rand.Rand) (toggled []sim.Seat) {
	anySeat := sim.Seat(1 + random.IntN(seats))
	switch {
	case n == 0:
		for _, i := range random.Perm(seats)[:s.players] {
			toggled = append(toggled, sim.Seat(i+1))
		}
		if s.churn {
			toggled = append(toggled, anySeat, anySeat)
		}
	case !s.churn || random.IntN(12) > 0:
	case t.seated[anySeat] && !mode.Closed && random.IntN(2) == 0:
		toggled = []sim.Seat{anySeat, anySeat} // a bot gives way to a person
	case t.seated[anySeat] || !mode.Closed:
		toggled = []sim.Seat{anySeat}
	}
	return toggled
}

// choose plays a tick's answers, and settles its inputs.
func (s scenario) choose(now *tick, t *table, random *rand.Rand) (err error) {
	levels := [...]sim.Level{sim.Easy, sim.Normal, sim.Insane}
	for seat, seated := range t.seated {
		if seated && !s.wild {
			now.bots[seat] = levels[seat%len(levels)]
		}
	}
	now.replies, err = t.answer(&now.bots, random)
	for seat := sim.Seat(1); seat <= sim.MaxSeats; seat++ {
		switch {
		case s.wild:
			now.inputs[seat] = sim.Input{
				Seq: random.Uint32(), Move: wildDirection(random), Aim: wildDirection(random), Buttons: sim.Buttons(random.Uint32()),
			}
		case t.seated[seat]:
			now.inputs[seat] = t.Bot(seat, now.bots[seat])
		}
	}
	return err
}

func wildDirection(random *rand.Rand) sim.Direction {
	parts := [...]int16{0, 0, 1, -1, math.MaxInt16, math.MinInt16, int16(random.Uint32())}
	return sim.Direction{X: parts[random.IntN(len(parts))], Y: parts[random.IntN(len(parts))]}
}
