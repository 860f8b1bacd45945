package duel

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/tools/duel/results"
	"github.com/hovershell/hovershell/sim"
)

// pairUp lists every pair, in batches in which nobody plays twice. So the first rounds are
// a fair sample for the estimate, and a league that is stopped has a fair table.
func pairUp(all []*entrant) (pairs [][2]*entrant) {
	for sum := 1; sum <= len(all); sum++ {
		for i, first := range all {
			if j := (sum - i + len(all)) % len(all); i < j {
				pairs = append(pairs, [2]*entrant{first, all[j]})
			}
		}
	}
	return pairs
}

// scheduled returns the seats and the setup of a round. A pair plays each seed and map twice,
// once from each seat. Each pair has seeds of its own, and starts on another map, or a league
// of two rounds a pair would show only who is best from one start.
func (d *duel) scheduled(number int) (seated [2]*entrant, setup round.Setup) {
	turn, pair := (number-1)/len(d.pairs), (number-1)%len(d.pairs)
	seated = d.pairs[pair]
	setup = round.Setup{Room: d.room, Seed: rand.NewPCG(d.Seed, uint64(pair)<<32+uint64(turn/2)).Uint64()}
	if arenas := d.arenas(); len(arenas) > 0 {
		setup.Map = arenas[(turn/2+seated[0].index+seated[1].index-1)%len(arenas)]
	}
	if turn%2 == 1 {
		slices.Reverse(seated[:])
	}
	return seated, setup
}

// arenas are the maps that are played in turn.
func (d *duel) arenas() []sim.Map {
	return slices.DeleteFunc(slices.Clone(d.game.Maps), func(m sim.Map) bool { return d.room.Map != "" && m.Name != d.room.Map })
}

func (d *duel) newPlan() results.Plan {
	plan := results.Plan{
		Game: d.game.Name, Mode: d.room.Mode, Options: maps.Collect(d.room.Extra.All()), Maps: results.Digest(d.arenas()),
		Seconds: int(d.room.RoundTime.Seconds()), Seed: d.Seed, Rounds: d.Rounds, Contest: d.Entrants != "",
		Patience: d.Patience, Thinking: d.Thinking,
	}
	for _, e := range d.entrants {
		plan.Entrants = append(plan.Entrants, results.Entrant{Name: e.name, Command: results.Digest(e.command + string(e.level))})
	}
	return plan
}
