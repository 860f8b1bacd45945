package tanks

import (
	"strings"

	"github.com/hovershell/hovershell/sim"
)

const roundTicks = 180 * second

var ffa, teams, ctf, waves = Game().Modes[0], Game().Modes[1], Game().Modes[2], Game().Modes[3]

var timeTrial, tutorial = Game().Modes[4], Game().Modes[5]

// A player chooses a seat's input on every tick.
type player func(m *match, seat sim.Seat) sim.Input

func bot(level sim.Level) player {
	return func(m *match, seat sim.Seat) sim.Input { return m.Bot(seat, level) }
}

// A round is a match with players in the seats from 1.
type round struct {
	*match
	players []player
	inputs  sim.BySeat[sim.Input]
	deaths  sim.BySeat[int]
}

func newRound(settings sim.Settings, players ...player) *round {
	r := &round{match: newMatch(settings), players: players}
	for i := range players {
		r.Join(sim.Seat(i + 1))
	}
	return r
}

// seeded takes the maps in turn.
func seeded(mode sim.Mode, seed int) sim.Settings {
	maps := Game().Maps
	return sim.Settings{Mode: mode, Map: maps[seed%len(maps)], Seed: uint64(seed)}
}

func (r *round) play(ticks int) *round {
	for range ticks {
		for i, choose := range r.players {
			r.inputs[i+1] = choose(r.match, sim.Seat(i+1))
		}
		for _, kill := range r.Step(&r.inputs) {
			r.deaths[kill.Victim]++
		}
	}
	return r
}

// openMap is bare floor, 24 tiles by 12, with a row of spawns.
var openMap = strings.Repeat(".", 24) + "\n" + strings.Repeat(".S.", 8) + "\n" + strings.Repeat(strings.Repeat(".", 24)+"\n", 10)
