package tanks

import (
	"slices"
	"strconv"

	"github.com/hovershell/hovershell/sim"
)

// A pendingDrone is a drone that has yet to appear.
type pendingDrone struct {
	model *droneModel
	gate  int
	id    uint32
	at    vector
	dueAt int
}

// startWave draws a wave from the seed and its number alone, so that it is the
// same however the earlier ones went. More players get more of it.
func (s *survival) startWave() {
	s.wave++
	s.resting = false
	random := s.settings.Rand(firstWaveStream + uint64(s.wave))
	for budget := (firstWaveSize + waveGrowth*(s.wave-1)) * (100 + wavePerPlayer*(s.survivors()-1)) / 100; budget > 0; {
		model := &models[random.IntN(len(models))]
		if len(s.waiting) == 0 { // a new kind leads its first wave
			if i := slices.IndexFunc(models[:], func(m droneModel) bool { return m.firstWave == s.wave }); i >= 0 {
				model = &models[i]
			}
		}
		if model.firstWave <= s.wave {
			s.waiting = append(s.waiting, pendingDrone{model: model, gate: random.IntN(len(s.gates))})
			budget -= model.points
		}
	}
	s.announce(newsLife, s.centre(), sim.Event{Kind: sim.News, Text: "Wave " + strconv.Itoa(s.wave)})
}

// sendDrones marks the place of the next drone, and lets in the one that is due.
func (s *survival) sendDrones() {
	if len(s.arriving) > 0 && s.tick >= s.arriving[0].dueAt {
		s.spawnDrone(s.arriving[0])
		s.arriving = slices.Delete(s.arriving, 0, 1)
	}
	inPlay := len(s.arriving)
	for i := range s.drones {
		if s.drones[i].alive() {
			inPlay++
		}
	}
	if len(s.waiting) == 0 || inPlay == len(s.drones) || inPlay > 0 && s.tick < s.nextAt {
		return
	}
	next := s.waiting[0]
	next.id, next.at, next.dueAt = s.newID(), s.freeGate(next.gate), s.tick+arrivalTime
	s.waiting, s.arriving = s.waiting[1:], append(s.arriving, next)
	s.nextAt = s.tick + max(leastArrivalGap, firstArrivalGap-arrivalGapStep*s.wave)*2/(s.survivors()+1)
}

// freeGate is the first from the one that was drawn that has no player near it,
// or else the one that has most room.
func (s *survival) freeGate(drawn int) (best vector) {
	most := -1
	for i := range s.gates {
		at, room := s.gates[(drawn+i)%len(s.gates)].centre(), gateRoom
		for t := range s.living {
			room = min(room, t.at.minus(at).length())
		}
		if room > most {
			best, most = at, room
		}
	}
	return best
}
