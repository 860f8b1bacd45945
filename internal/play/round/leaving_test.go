package round_test

import (
	"math/rand/v2"
	"testing"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// wander makes a player leave, drop or come back, perhaps to a seat of the other side.
func (t *table) wander(id int64, random *rand.Rand) {
	seat := t.seatOf(id)
	switch choice, otherSide := random.IntN(3), sim.Seat(id+4)^1; {
	case seat == sim.Nobody && choice == 0 && id == 1:
		t.sit(otherSide+2, id)
	case seat == sim.Nobody:
		t.sit(sim.Seat(id), id)
	case choice == 0:
		t.away(seat, !t.lineup[seat].Away)
	default:
		t.leave(seat)
	}
}

func (t *table) seatOf(id int64) sim.Seat {
	for seat, occupant := range t.lineup {
		if occupant.ID == id {
			return sim.Seat(seat)
		}
	}
	return sim.Nobody
}

// outcomeOfPlayer1 plays a round in which the others score and wander as the seed
// has it. With tricks, player 1 wanders too, once the time for a free leave is up.
func outcomeOfPlayer1(seed uint64, tricks *rand.Rand) (place int, won bool, change int) {
	random := rand.New(rand.NewPCG(seed, 0))
	options := spec.Options{Mode: clicks.Modes[random.IntN(2)].Name, Bots: []sim.Level{sim.Normal, spec.NoBots}[random.IntN(2)]}
	people := 2 + random.IntN(4)
	t := newTable(&clicks, options, 0).seated(people).play(21)
	ratings := [6]int{}
	for id := range ratings {
		ratings[id] = 700 + random.IntN(600)
	}
	for !t.Over() {
		var scoring []sim.Seat
		for id := int64(1); id <= int64(people); id++ {
			// Without bots, leaving can end the round, and with it the chance of a rival who
			// left first to return. That rival has lost by the rules, so here they stay away.
			final := options.Bots == spec.NoBots && (t.seatOf(id) == sim.Nobody || t.lineup[t.seatOf(id)].Away)
			if id > 1 && random.IntN(150) == 0 && !final {
				t.wander(id, random)
			} else if id == 1 && tricks != nil && tricks.IntN(25) == 0 {
				t.wander(id, tricks)
			}
			if seat := t.seatOf(id); random.IntN(8) == 0 && seat != sim.Nobody && !t.lineup[seat].Away {
				scoring = append(scoring, seat)
			}
		}
		t.play(1, scoring...)
	}
	result := t.result()
	var records []rating.Record
	for _, s := range result.Standings {
		records = append(records, rating.Record{Rating: ratings[s.ID], RatedRounds: 9})
	}
	own := result.Find(1, sim.Nobody)
	return result.Standings[own].Place, result.Standings[own].Won, rating.Settle(rating.Judge(result), records)[own].Change
}

func TestNoWayOfLeavingOrReturningBeatsStaying(t *testing.T) {
	worse := 0
	for seed := range uint64(400) {
		place, won, change := outcomeOfPlayer1(seed, nil)
		for trick := range uint64(5) {
			placeNow, wonNow, changeNow := outcomeOfPlayer1(seed, rand.New(rand.NewPCG(seed, 1+trick)))
			if placeNow < place || wonNow && !won || changeNow > change {
				t.Errorf("seed %d, trick %d: staying gives place %d, won %v, %+d; wandering gives %d, %v, %+d",
					seed, trick, place, won, change, placeNow, wonNow, changeNow)
			}
			if changeNow < change {
				worse++
			}
		}
	}
	if worse < 500 {
		t.Errorf("only %d tricks made any difference", worse)
	}
}
