package tanks

import "github.com/hovershell/hovershell/sim"

// steer does the most urgent thing that applies.
func (p *pilot) steer() sim.Direction {
	if course, ok := p.evadeBeam(); ok {
		return directionOf(course)
	}
	if course, ok := p.evade(); ok {
		return directionOf(course)
	}
	return p.avoidMines(p.pursue())
}

func (p *pilot) pursue() sim.Direction {
	if course, ok := p.rules.objectiveCourse(*p); ok {
		return course
	}
	quarry := p.quarry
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
	if p.target == p.quarry && quarry.at.within(p.distance(), p.self.at) {
		return p.strafe(quarry)
	}
	return p.follow(p.route(&p.bots.toTank[quarry.slot], quarry.at))
}

// distance is how near a bot wants to be, with the weapon that it has.
func (p *pilot) distance() int { return min(p.standOff, p.self.weapon.reach()*4/5) }

func (p *pilot) open(course int) bool {
	return p.drivable(p.self.at, p.self.at.plus(polar(course, 2*pixel)))
}

// takeCover keeps a bot that is one hit from death out of sight while it reloads.
func (p *pilot) takeCover() (course sim.Direction, ok bool) {
	if !p.hides || p.self.health > 1 || p.target == nil || p.self.loadedAt-p.tick < reloadTime/3 {
		return course, false
	}
	for _, way := range compass {
		spot := p.self.at.plus(way.scaled(3*pixel, 1))
		if p.drivable(p.self.at, spot) && !p.inSight(spot, p.target.at) {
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
		if enemy.at.within(p.distance()/2, p.self.at) {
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

func (p *pilot) wants(pickup *pickup) bool {
	return pickup.usefulTo(p.self) && (pickup.kind != weaponKind || p.self.ammo == 0)
}

func (p *pilot) routeToPickup() *field {
	var best *field
	here, fewest := nodeAt(p.self.at), p.pickupTrip+1
	for i := range p.pickups {
		pickup := &p.pickups[i]
		if !p.present(pickup) || !p.wants(pickup) || !pickup.at.within(fewest*tile, p.self.at) {
			continue
		}
		if route := p.route(&p.bots.toPickup[i], pickup.at); int(route.steps[here]) < fewest {
			best, fewest = route, int(route.steps[here])
		}
	}
	return best
}

func (p *pilot) route(f *field, goal vector) *field { return p.bots.navigator.route(p.match, f, goal) }

func (p *pilot) follow(route *field) sim.Direction { return route.course(p.self.at, &p.grid) }
