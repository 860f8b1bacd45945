package tanks

import "github.com/hovershell/hovershell/sim"

// objectiveCourse has a bot attack, defend or escort. One that has arrived is left to fight.
func (c *capture) objectiveCourse(p pilot) (course sim.Direction, ok bool) {
	own, other := c.teamBases(p.self)
	defends, alone := c.roleOf(p.self)
	near := func(at vector, distance int) bool { return p.self.at.within(distance, at) }
	travel := func(route *field, to vector) sim.Direction {
		if near(to, 2*pickupRadius) && p.drivable(p.self.at, to) {
			return directionOf(angleOf(to.minus(p.self.at)))
		}
		return p.follow(p.route(route, to))
	}
	stay := func(route *field, at vector) (sim.Direction, bool) {
		if near(at, guardRange) {
			return sim.Direction{}, p.target == nil || p.target != p.quarry
		}
		return travel(route, at), true
	}
	rescues := !own.home() && (defends || other.carrier != nil || near(own.flag, rescueRange))
	switch carrying := p.self.carrying; {
	case carrying && own.home():
		p.hurries = true
		return travel(&own.toBase, own.at), true
	case carrying && !alone && !near(own.flag, rescueRange):
		return stay(&own.toBase, own.at)
	case rescues && own.carrier != nil && p.target == own.carrier && near(own.flag, guardRange):
		return course, false
	case rescues:
		p.hurries = true
		return travel(&own.toFlag, own.flag), true
	case other.carrier != nil:
		return stay(&other.toFlag, other.flag)
	case defends && !near(other.flag, rescueRange):
		return stay(&own.toBase, own.at)
	default:
		return travel(&other.toFlag, other.flag), true
	}
}

// roleOf has one of a team defend, and passes the post on from time to time.
func (c *capture) roleOf(t *tank) (defends, alone bool) {
	var place, mates int
	for i := range c.tanks {
		if mate := &c.tanks[i]; mate.seated() && !c.hostile(t.seat, mate.seat) {
			if mate == t {
				place = mates
			}
			mates++
		}
	}
	return mates > 1 && (place+c.tick/postTime)%mates == 1, mates == 1
}
