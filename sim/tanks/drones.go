package tanks

import (
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// A droneModel is a kind of drone. tuning.go has them all.
type droneModel struct {
	variant   string
	firstWave int
	points    int // for whoever destroys it, and its share of a wave
	health    int
	speed     int
	reach     int // from which it attacks
	weapon    weapon
}

func (m *droneModel) rams() bool { return m.weapon.shells == 0 && m.weapon.warning == 0 }

func (s *survival) spawnDrone(a pendingDrone) {
	i := slices.IndexFunc(s.drones, func(d tank) bool { return !d.alive() })
	d := &s.drones[i]
	d.slot, d.input = len(s.tanks)+i, sim.Input{}
	s.spawn(d, a.at)
	d.model, d.health, d.weapon, d.shieldUntil = a.model, a.model.health, &a.model.weapon, 0
	d.keyAim.exact = true
}

// steerDrone chooses a drone's next input. It goes for the nearest player, and
// never leads its shots, so that moving is the answer to every drone.
func (s *survival) steerDrone(d *tank) {
	var prey *tank
	for t := range s.living {
		if gap := t.at.minus(d.at); prey == nil || gap.dot(gap) < prey.at.minus(d.at).dot(prey.at.minus(d.at)) {
			prey = t
		}
	}
	inReach := prey.at.within(d.model.reach, d.at)
	if inReach && d.model.rams() {
		s.owed = append(s.owed, hit{shot: shot{weapon: d.weapon}, victim: prey, from: angleOf(d.at.minus(prey.at))})
		s.destroy(d, sim.Nobody)
		return
	}
	if (s.tick+d.slot)%droneThinkTime != 0 {
		return
	}
	if inReach && s.inSight(d.at, prey.at) {
		d.input = sim.Input{Aim: directionOf(angleOf(prey.at.minus(d.at))), Buttons: sim.Fire}
		return
	}
	route := s.navigator.route(s.match, &s.toPlayer[prey.seat], prey.at)
	course := route.course(d.at, &s.grid)
	d.input = sim.Input{Move: course, Aim: course}
	d.loadedAt, d.queued = max(d.loadedAt, s.tick+droneNoticeTime), false
}
