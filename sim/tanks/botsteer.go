package tanks

import "github.com/hovershell/hovershell/sim"

// steer does the most urgent thing that applies.
func (p *pilot) steer() sim.Direction {
	if course, ok := p.evade(); ok {
		return directionOf(course)
	}
	quarry := &p.tanks[p.quarry]
	if !quarry.alive() || !p.camping(quarry) {
		if route := p.routeToPickup(); route != nil {
			return p.follow(route)
		}
	}
	if !quarry.alive() {
		return sim.Direction{}
	}
	if course, ok := p.takeCover(); ok {
		return course
	}
	if p.target == p.quarry && quarry.at.within(p.standOff, p.self.at) {
		return p.strafe(quarry)
	}
	return p.follow(p.route(&p.bots.toTank[p.quarry], quarry.at))
}

// evade steps out of the path of the shell that would arrive first.
func (p *pilot) evade() (course int, ok bool) {
	const margin, horizon = hitRadius + pixel, 2 * second / 3
	var threat *shell
	soonest := horizon
	for i := range p.shells {
		s := &p.shells[i]
		if !p.notices(s) {
			continue
		}
		gap, closing := p.self.at.minus(s.at), s.velocity.minus(p.self.velocity)
		arrival := gap.dot(closing) / closing.dot(closing)
		if arrival > 0 && arrival < soonest && gap.within(margin, closing.scaled(arrival, 1)) && p.inSight(s.at, p.self.at) {
			threat, soonest = s, arrival
		}
	}
	if threat == nil {
		return 0, false
	}
	side := fullTurn / 4
	drifted := p.self.at.plus(p.self.velocity.scaled(min(soonest, 4), 1))
	if threat.velocity.cross(drifted.minus(threat.at)) < 0 {
		side = -side
	}
	if !p.open(angleOf(threat.velocity) + side) {
		side = -side
	}
	return angleOf(threat.velocity) + side, true
}

// notices gives the same answer for a shell every time, once it has been seen.
func (p *pilot) notices(s *shell) bool {
	luck := int(s.id * 2654435761 >> 16 % 100)
	return luck < p.dodge && p.tick-s.firedAt >= p.noticeTime && p.hostile(s.owner, p.self.seat)
}

func (p *pilot) open(course int) bool {
	return p.drivable(p.self.at, p.self.at.plus(polar(course, 2*pixel)))
}

// takeCover keeps a bot that is one hit from death out of sight while it reloads.
func (p *pilot) takeCover() (course sim.Direction, ok bool) {
	if !p.hides || p.self.health > 1 || p.target == sim.Nobody || p.self.loadedAt-p.tick < reloadTime/3 {
		return course, false
	}
	for _, way := range compass {
		spot := p.self.at.plus(way.scaled(3*pixel, 1))
		if p.drivable(p.self.at, spot) && !p.inSight(spot, p.tanks[p.target].at) {
			return directionOf(angleOf(way)), true
		}
	}
	return course, false
}

// strafe crosses the enemy's line of fire in legs of random length, keeping it
// in sight. With no room for that, it closes in.
func (p *pilot) strafe(enemy *tank) sim.Direction {
	if p.tick >= p.legUntil {
		p.legUntil = p.tick + second/2 + p.roll(second)
		p.leg = fullTurn / 4 * (2*p.roll(2) - 1)
		if enemy.at.within(p.standOff/2, p.self.at) {
			p.leg += p.leg / 2
		}
		if p.roll(100) < p.rest {
			p.leg = 0
		}
	}
	if p.leg == 0 {
		return sim.Direction{}
	}
	bearing := angleOf(enemy.at.minus(p.self.at))
	for range 2 {
		if course := bearing + p.leg; p.open(course) && p.inSight(p.self.at.plus(polar(course, 2*pixel)), enemy.at) {
			return directionOf(course)
		}
		p.leg = -p.leg
	}
	return directionOf(bearing)
}

func (p *pilot) routeToPickup() *field {
	var best *field
	here, fewest := nodeAt(p.self.at), p.pickupTrip+1
	for i := range p.pickups {
		pickup := &p.pickups[i]
		if !p.present(pickup) || !pickup.usefulTo(p.self) || !pickup.at.within(fewest*tile, p.self.at) {
			continue
		}
		if route := p.route(&p.bots.toPickup[i], pickup.at); int(route.steps[here]) < fewest {
			best, fewest = route, int(route.steps[here])
		}
	}
	return best
}

// route brings a shared field up to date. One whose goal has moved is good
// enough for half a second.
func (p *pilot) route(f *field, goal vector) *field {
	b := &p.bots
	if b.surveyed != p.terrain {
		b.surveyed = p.terrain
		b.roads.survey(&p.grid)
	}
	if f.terrain != p.terrain || f.goal != nodeAt(goal) && p.tick-f.tick >= second/2 {
		f.flood(&b.roads, nodeAt(goal))
		f.terrain, f.tick = p.terrain, p.tick
	}
	return f
}

func (p *pilot) follow(route *field) sim.Direction {
	return directionOf(angleOf(route.waypoint(p.self.at, &p.grid).minus(p.self.at)))
}
