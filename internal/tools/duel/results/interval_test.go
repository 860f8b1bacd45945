package results

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

// simulate plays a league in which a bot beats another with a known chance. With the chance
// sticky, the second round on a seed goes as the first did.
func simulate(random *rand.Rand, bots, rounds int, spread, sticky float64) (r *Report, truth []float64) {
	plan, strength, truth := Plan{Rounds: rounds}, make([]float64, bots), make([]float64, bots)
	for i := range bots {
		plan.Entrants, strength[i] = append(plan.Entrants, Entrant{Name: fmt.Sprint(i)}), spread*random.NormFloat64()
	}
	var matches []Match
	for i := range bots {
		for j := range i {
			chance := 1 / (1 + math.Exp(strength[j]-strength[i]))
			truth[i], truth[j] = truth[i]+chance/float64(bots-1), truth[j]+(1-chance)/float64(bots-1)
			m := Match{Players: [2]string{plan.Entrants[i].Name, plan.Entrants[j].Name}}
			for turn := range rounds {
				if turn%2 == 0 || random.Float64() >= sticky {
					m.Winner = m.Players[1]
					if random.Float64() < chance {
						m.Winner = m.Players[0]
					}
				}
				m.Round = turn*Pairs(bots) + Pairs(i) + j + 1
				matches = append(matches, m)
			}
		}
	}
	return NewReport(plan, matches, ""), truth
}

func TestTheIntervalsHoldTheTrueScoreAsOftenAsTheySay(t *testing.T) {
	for _, size := range []struct{ bots, rounds int }{{20, 2}, {6, 26}, {2, 100}} {
		for _, spread := range []float64{0, 1.5} {
			for _, sticky := range []float64{0, 0.5, 1} {
				const intervals = 1200
				random, held, heldByRounds := rand.New(rand.NewPCG(1, 2)), 0.0, 0.0
				for range intervals / size.bots {
					r, truth := simulate(random, size.bots, size.rounds, spread, sticky)
					for i, p := range r.Players {
						if p.Interval[0] <= truth[i] && truth[i] <= p.Interval[1] {
							held += 1.0 / intervals
						}
						if low, high := wilson(p.Score, float64(p.Rounds)); low <= truth[i] && truth[i] <= high {
							heldByRounds += 1.0 / intervals
						}
					}
				}
				t.Logf("%+v, spread %v, sticky %v: %.3f held, and %.3f if rounds were independent", size, spread, sticky, held, heldByRounds)
				// A count of wins is a whole number, so no interval holds exactly 95%.
				if held < 0.925 || held > 0.995 || sticky == 1 && heldByRounds > 0.92 {
					t.Error("that is too far from 95%")
				}
			}
		}
	}
}
