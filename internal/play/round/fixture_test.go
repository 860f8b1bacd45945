package round_test

import (
	"fmt"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// clicker gives a point for Fire, one step a second.
type clicker struct{ scores sim.BySeat[sim.Score] }

func (c *clicker) Join(seat sim.Seat)                { c.scores[seat] = sim.Score{Alive: true} }
func (c *clicker) Leave(seat sim.Seat)               { c.scores[seat] = sim.Score{} }
func (c *clicker) Over() bool                        { return false }
func (c *clicker) Bot(sim.Seat, sim.Level) sim.Input { return sim.Input{} }
func (c *clicker) Paint(scene *sim.Scene)            { scene.Scores = c.scores }

func (c *clicker) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	for seat, input := range inputs {
		c.scores[seat].Points += int(input.Buttons & sim.Fire)
	}
	return nil
}

var clicks = sim.Game{
	Name: "clicks", TickRate: 1, Seats: 8, RoundTime: 3 * time.Minute,
	Modes: []sim.Mode{{Name: "ffa"}, {Name: "teams", Teams: true}},
	New:   func(sim.Settings) sim.Match { return new(clicker) },
}

// A table is a round, with the lineup and inputs that its next step gets.
type table struct {
	*round.Round
	lineup round.Lineup
	inputs sim.BySeat[sim.Input]
	scene  sim.Scene
}

func newTable(game *sim.Game, options spec.Options, seed uint64) *table {
	setup := round.Setup{Room: spec.Room{Options: options.Or(spec.Defaults(game)), Listed: true, Rated: true}, Seed: seed}
	if len(game.Maps) > 0 {
		setup.Map = game.Maps[int(seed)%len(game.Maps)]
	}
	return &table{Round: round.New(game, setup)}
}

func person(id int64) round.Occupant { return round.Occupant{Player: round.Player{ID: id}} }

// seated puts players 1, 2 and so on in the seats of those numbers.
func (t *table) seated(people int) *table {
	for seat := 1; seat <= people; seat++ {
		t.lineup[seat] = person(int64(seat))
	}
	return t
}

func (t *table) step() []sim.Kill {
	t.scene.Clear()
	return t.Step(t.lineup, &t.inputs, &t.scene)
}

// play takes so many steps, in which some seats score, or stops at the end.
func (t *table) play(steps int, scoring ...sim.Seat) *table {
	t.inputs = sim.BySeat[sim.Input]{}
	for _, seat := range scoring {
		t.inputs[seat].Buttons = sim.Fire
	}
	for ; steps > 0 && !t.Over(); steps-- {
		t.step()
	}
	return t
}

func (t *table) sit(seat sim.Seat, id int64) *table { t.lineup[seat] = person(id); return t }
func (t *table) leave(seat sim.Seat) *table         { return t.sit(seat, 0) }
func (t *table) away(seat sim.Seat, is bool) *table { t.lineup[seat].Away = is; return t }

func (t *table) result() *round.Result {
	return t.play(1<<30).Result(time.Time{}, time.Time{}, func(s round.Standing) string { return fmt.Sprint("p", s.ID) })
}

// summary gives each standing as place, name and points, with its marks.
func summary(result *round.Result) string {
	var rows []string
	for _, s := range result.Standings {
		row := fmt.Sprintf("%d %s %d", s.Place, s.Name, s.Points)
		switch {
		case s.Won:
			row += " won"
		case s.Forfeits():
			row += " forfeit"
		case s.Left:
			row += " left"
		}
		rows = append(rows, row)
	}
	if result.Draw {
		rows = append(rows, "draw")
	}
	return strings.Join(rows, ", ")
}
