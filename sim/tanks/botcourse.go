package tanks

import "github.com/hovershell/hovershell/sim"

// runCourse is a bot's whole play on a course, which is the same at every level.
func (p *pilot) runCourse() sim.Input {
	c, self := p.course, p.self
	input, goal := sim.Input{Buttons: boostButton}, self.at
	if len(c.rings) > 0 {
		goal = c.rings[0].at
	}
	if len(p.pickups) > 0 {
		goal, p.spotFor = p.pickups[0].at, 0
	}
	for d := range c.standing {
		if len(p.pickups) > 0 {
			break
		}
		if p.spotFor != d.id {
			p.spotFor, p.spot = d.id, c.firingSpot(self, d, goal)
		}
		line, found := c.easiestLine(self.at.plus(self.velocity), d)
		if found && line.length <= self.weapon.reach() {
			input.Aim, input.Buttons = directionOf(line.angle), 0
			if abs(turnBetween(self.aim, line.angle)) < turretTurn {
				input.Buttons = sim.Fire
			}
		}
		goal = p.spot
		break
	}
	input.Move = p.follow(p.route(&p.bots.toTank[self.slot], goal))
	return input
}

// firingSpot returns the place from which a tank can break a target that is least out of its way to a goal.
func (c *course) firingSpot(t, target *tank, goal vector) vector {
	var passable passableNodes
	var there, onwards field
	passable.update(&c.grid)
	there.flood(&passable, nodeAt(t.at))
	onwards.flood(&passable, nodeAt(goal))
	best, least := target.at, 4*unreachable
	for n, steps := range &there.steps {
		// Of two that are on the way, the earlier gives more time to shoot.
		cost, at := 5*int(steps)+4*int(onwards.steps[n]), node(n).position()
		if cost < least && at.within(t.weapon.reach()*2/3, target.at) && c.hasLineAround(at, target) {
			best, least = at, cost
		}
	}
	return best
}

// hasLineAround allows for a tank that does not stop exactly on a place.
func (c *course) hasLineAround(at vector, target *tank) bool {
	for i := 0; i < len(compass); i += 2 {
		if _, found := c.easiestLine(at.plus(compass[i].scaled(pixel, 1)), target); !found {
			return false
		}
	}
	return true
}
