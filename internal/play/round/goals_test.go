package round_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

// shooter is a clicker in which seat 1 kills seat 2 in three ways.
type shooter struct {
	clicker
	steps int
}

func (s *shooter) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	s.clicker.Step(inputs)
	causes := []sim.Cause{{With: "shell"}, {With: "shell", Bounced: true}, {With: "mine"}}
	s.steps++
	if s.steps > len(causes) {
		return nil
	}
	return []sim.Kill{{Killer: 1, Victim: 2, Cause: causes[s.steps-1]}}
}

func (s *shooter) Figures(seat sim.Seat) []sim.Figure {
	return []sim.Figure{{Name: "accuracy", Value: fmt.Sprint(60/seat, "%")}}
}

func TestAResultNamesTheGoalsAndMarksOfEachPerson(t *testing.T) {
	game := clicks
	game.New = func(sim.Settings) sim.Match { return new(shooter) }
	game.Goals = []sim.Goal{
		{Name: "shells", Stat: sim.Kills, With: "shell", AtLeast: 2}, {Name: "mines", Stat: sim.Kills, With: "mine", AtLeast: 2},
		{Name: "bounce", Stat: sim.Kills, Bounced: true}, {Name: "bounced-mine", Stat: sim.Kills, With: "mine", Bounced: true},
		{Name: "aim", Stat: "accuracy", AtLeast: 50}, {Name: "teams", Stat: sim.Wins, Mode: "teams"}, {Name: "win", Stat: sim.Wins},
		{Name: "bots", Stat: sim.Wins, Bots: sim.Easy}, {Name: "finish", Stat: sim.Finishes},
	}
	game.Bests = []sim.Best{{Name: "streak", Stat: sim.KillStreak}, {Name: "fast", Stat: sim.WinSeconds}}
	for length, want := range map[time.Duration]string{
		time.Minute: "[shells bounce aim win] [{streak 3 false}] [] []",
		time.Hour:   "[shells bounce aim win] [] [] []",
	} {
		s := newTable(&game, spec.Options{RoundTime: length}, 0).seated(2).play(5, 1).result().Standings
		if got := fmt.Sprint(s[0].Goals, s[0].Marks, s[1].Goals, s[1].Marks); got != want {
			t.Errorf("in %v: got %s, want %s", length, got, want)
		}
	}
}

// ace plays seat 1 as an insane bot would.
type ace struct{ sim.Match }

func (a ace) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	inputs[1] = a.Bot(1, sim.Insane)
	return a.Match.Step(inputs)
}

func (a ace) Figures(seat sim.Seat) []sim.Figure {
	if reporter, ok := a.Match.(sim.Reporter); ok {
		return reporter.Figures(seat)
	}
	return nil
}

func TestAGoodPlayerReachesEveryBuiltInGoal(t *testing.T) {
	t.Parallel()
	for _, game := range []sim.Game{tanks.Game(), snakes.Game()} {
		newMatch := game.New
		game.New = func(s sim.Settings) sim.Match { return ace{newMatch(s)} }
		var reached []string
		for _, goal := range game.Goals {
			for seed := uint64(0); seed < 40 && !slices.Contains(reached, goal.Name); seed++ {
				options := spec.Options{Mode: goal.Mode, Bots: goal.Bots}.Complete(&game)
				table := newTable(&game, options, seed).seated(1)
				table.Round = round.New(&game, table.Setup().OnDay(round.Day(1+seed), &game))
				for seat := 2; seat <= game.FillTo && !options.ModeOf(&game).Cooperative; seat++ {
					table.lineup[seat].Player = round.BuiltIn
				}
				result := table.result()
				reached = append(reached, result.Standings[result.Find(1, 1)].Goals...)
			}
			if !slices.Contains(reached, goal.Name) {
				t.Errorf("%s: nobody reached %q", game.Name, goal.Text)
			}
		}
	}
}
