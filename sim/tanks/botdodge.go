package tanks

import "github.com/hovershell/hovershell/sim"

// evade steps out of the path of the shell that would arrive first.
func (p *pilot) evade() (course int, ok bool) {
	const margin, horizon = hitRadius + pixel, 2 * second / 3
	var threat *shell
	soonest := horizon
	for i := range p.shells {
		s := &p.shells[i]
		if !p.notices(s.id, &s.shot, 1) {
			continue
		}
		gap, closing := p.self.at.minus(s.at), s.velocity.minus(p.self.velocity)
		if closing == (vector{}) {
			continue
		}
		arrival := gap.dot(closing) / closing.dot(closing)
		if arrival > 0 && arrival < soonest && gap.within(margin, closing.scaled(arrival, 1)) && p.inSight(s.at, p.self.at) {
			threat, soonest = s, arrival
		}
	}
	if threat == nil {
		return 0, false
	}
	p.hurries = p.jinks && soonest < lateDodge
	return p.aside(threat.at, threat.velocity, min(soonest, 4)), true
}

// evadeBeam steps out of a warning line.
func (p *pilot) evadeBeam() (course int, ok bool) {
	for i := range p.beams {
		b := &p.beams[i]
		if p.tick < b.strikesAt() && p.notices(b.id, &b.shot, 2) && b.passes(beamReach+pixel, p.self.at) {
			p.hurries = b.strikesAt()-p.tick < 2*lateDodge
			return p.aside(b.at, polar(b.angle, pixel), 4), true
		}
	}
	return 0, false
}

// aside is the way off a line, on the side to which some ticks of drift will bring the bot.
func (p *pilot) aside(from, along vector, drift int) int {
	side := fullTurn / 4
	if drifted := p.self.at.plus(p.self.velocity.scaled(drift, 1)); along.cross(drifted.minus(from)) < 0 {
		side = -side
	}
	if !p.open(angleOf(along) + side) {
		side = -side
	}
	return angleOf(along) + side
}

// notices gives the same answer for a shot every time, once it has been seen. One
// that is twice as plain is seen twice as soon and as often.
func (p *pilot) notices(id uint32, s *shot, plainness int) bool {
	luck := int(id * 2654435761 >> 16 % 100)
	if s.owner != sim.Nobody && p.parked(&p.tanks[s.owner]) {
		luck, plainness = 0, 4 // it fires the same shot again and again
	}
	return luck < p.dodge*plainness && (p.tick-s.firedAt)*plainness >= p.noticeTime && p.hostile(s.owner, p.self.seat)
}

// mineNear finds an enemy's mine that the bot has seen within a distance of a place.
func (p *pilot) mineNear(at vector, distance int) *mine {
	for i := range p.mines {
		if mine := &p.mines[i]; mine.at.within(distance, at) && p.notices(mine.id, &mine.shot, 2) && p.inSight(p.self.at, mine.at) {
			return mine
		}
	}
	return nil
}

// avoidMines turns a course that would lead onto a mine.
func (p *pilot) avoidMines(course sim.Direction) sim.Direction {
	if len(p.mines) == 0 || course == (sim.Direction{}) {
		return course
	}
	mine := p.mineNear(p.self.at.plus(polar(angleOf(vectorOf(course)), 3*pixel)), mineTrigger+pixel/2)
	if mine == nil {
		return course
	}
	p.hurries = false
	return directionOf(p.aside(p.self.at, mine.at.minus(p.self.at), 4))
}

func (p *pilot) pointAtMine() sim.Direction {
	mine := p.mineNear(p.self.at, sweepRange)
	p.sweeps = mine != nil && p.self.weapon.shells > 0
	if !p.sweeps {
		return p.input.Move
	}
	return directionOf(angleOf(mine.at.minus(p.self.at)))
}
