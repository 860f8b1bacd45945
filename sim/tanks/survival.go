package tanks

import (
	"fmt"
	"strconv"

	"github.com/hovershell/hovershell/sim"
)

// A survival is the rules of players against waves of drones.
type survival struct {
	*match
	settings sim.Settings
	gates    []cell // where drones arrive, in the map's order
	begun    bool   // someone has been in play
	wave     int
	resting  bool
	nextAt   int // of the next arrival, or of the next wave while resting
	waiting  []pendingDrone
	arriving []pendingDrone

	status string
	left   int // the drones that status counts

	// The drones find their way apart from the bots, whom a step must not depend on.
	navigator navigator
	toPlayer  sim.BySeat[field]
}

func newSurvival(m *match, l *layout, settings sim.Settings) *survival {
	m.drones = make([]tank, mostDrones)
	return &survival{match: m, settings: settings, gates: l.spawns, resting: true, nextAt: restTime, status: "get ready"}
}

// admit makes a latecomer wait out the wave, so that joining is no extra life.
func (s *survival) admit(t *tank) {
	if s.resting {
		s.spawn(t, s.safeSpawn(t, s.spawns))
	}
}

func (s *survival) release(*tank) {}

func (s *survival) over() bool { return s.begun && s.survivors() == 0 }

func (s *survival) survivors() (n int) {
	for range s.living {
		n++
	}
	return n
}

func (s *survival) advance() {
	if s.survivors() == 0 {
		return
	}
	s.begun = true
	s.sendDrones()
	left := len(s.waiting) + len(s.arriving)
	for i := range s.drones {
		if d := &s.drones[i]; d.alive() {
			s.steerDrone(d)
			left++
		}
	}
	switch {
	case s.resting && s.tick >= s.nextAt:
		s.startWave()
	case s.resting:
		for t := range s.deadFor(0) {
			s.admit(t)
		}
	case left == 0:
		s.clearWave()
	case left != s.left:
		s.left, s.status = left, fmt.Sprintf("wave %d, %d left", s.wave, left)
	}
}

func (s *survival) clearWave() {
	s.resting, s.nextAt, s.left, s.status = true, s.tick+restTime, 0, fmt.Sprintf("wave %d cleared", s.wave)
	s.announce(newsLife, s.centre(), sim.Event{Kind: sim.News, Text: fmt.Sprintf("Wave %d cleared", s.wave)})
	for t := range s.living {
		t.health = maxHealth
		s.award(t, s.wave)
	}
}

func (s *survival) show(scene *sim.Scene) {
	for _, a := range s.arriving {
		e := s.list(scene, a.id, arrivalKind, sim.Nobody, a.at)
		e.Variant, e.Timer = a.model.variant, int32(a.dueAt-s.tick)
	}
	scene.Sides[sim.NoTeam] = sim.Side{Points: s.awarded, Status: s.status}
	for t := range s.deadFor(0) {
		scene.Scores[t.seat].Status = "back next wave"
		if s.over() {
			scene.Scores[t.seat].Status = "destroyed"
		}
	}
}

func (s *survival) objectiveCourse(pilot) (sim.Direction, bool) { return sim.Direction{}, false }

func (s *survival) figures(t *tank) []sim.Figure {
	return []sim.Figure{{Name: "wave", Value: strconv.Itoa(s.wave)}, {Name: "drones", Value: strconv.Itoa(t.dronesDown)}}
}
