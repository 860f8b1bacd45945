package tanks

import (
	"math/rand/v2"

	"github.com/hovershell/hovershell/sim"
)

// bots is all that Bot changes. Step never reads it.
type bots struct {
	random   *rand.Rand
	minds    sim.BySeat[mind]
	roads    roads
	surveyed string // the terrain that roads was made from
	toTank   sim.BySeat[field]
	toPickup []field
}

// A mind is what a bot carries from one decision to the next. Its times are ticks.
type mind struct {
	input    sim.Input
	quarry   sim.Seat        // whom it is after
	target   sim.Seat        // whom it has in sight and aims at
	expects  sim.BySeat[int] // until when the sight of each enemy is no surprise
	thinkAt  int
	fireAt   int
	legUntil int // the end of the present strafing leg
	leg      int // its angle from the line of fire; zero is a rest
	aimError int
}

// A pilot is one bot while it decides.
type pilot struct {
	*match
	*mind
	*skill
	self *tank
}

func (m *match) Bot(seat sim.Seat, level sim.Level) sim.Input {
	p := pilot{match: m, mind: &m.bots.minds[seat], skill: skillAt(level), self: &m.tanks[seat]}
	if !p.self.alive() {
		*p.mind = mind{}
		return sim.Input{}
	}
	if m.tick >= p.thinkAt {
		p.thinkAt = m.tick + p.thinkTime/2 + 1 + p.roll(p.thinkTime)
		p.chooseEnemies()
		p.input.Move = p.steer()
		p.input.Aim = p.point()
	}
	p.input.Buttons = p.trigger()
	return p.input
}

func skillAt(level sim.Level) *skill {
	switch level {
	case sim.Easy:
		return &easySkill
	case sim.Insane:
		return &insaneSkill
	default:
		return &normalSkill
	}
}

// roll returns a number from 0 to below n.
func (p *pilot) roll(n int) int { return p.bots.random.IntN(n) }

// chooseEnemies picks whom to chase and whom to shoot at meanwhile.
func (p *pilot) chooseEnemies() {
	var quarry, target sim.Seat
	var quarryCost, targetCost int
	for enemy := range p.living {
		if !p.hostile(p.self.seat, enemy.seat) {
			continue
		}
		cost := p.costOf(enemy)
		if quarry == sim.Nobody || cost < quarryCost {
			quarry, quarryCost = enemy.seat, cost
		}
		if (target == sim.Nobody || cost < targetCost) && p.canHit(enemy) {
			target, targetCost = enemy.seat, cost
		}
	}
	if target != sim.Nobody {
		if p.tick >= p.expects[target] {
			p.fireAt = max(p.fireAt, p.tick+p.noticeTime)
		}
		p.expects[target] = p.tick + memoryTime
	}
	p.quarry, p.target = quarry, target
}

// costOf is an enemy's distance, adjusted so that bots finish their fights, do
// not gang up, and come for the leader and for whoever sits still.
func (p *pilot) costOf(enemy *tank) int {
	cost := enemy.at.minus(p.self.at).length()
	if enemy.seat == p.quarry {
		cost -= loyalty
	}
	if p.shielded(enemy) {
		cost += crowding
	}
	if p.camping(enemy) {
		return cost - camperLure
	}
	cost += leaderLure * p.leadOver(enemy)
	for other := range p.living {
		if other != p.self && p.bots.minds[other.seat].quarry == enemy.seat {
			cost += crowding
		}
	}
	return cost
}

func (p *pilot) leadOver(enemy *tank) int {
	return max(-mostLead, min(mostLead, p.self.points-enemy.points))
}

func (p *pilot) camping(enemy *tank) bool { return p.tick-enemy.activeAt > campTime }

func (p *pilot) canHit(enemy *tank) bool {
	return enemy.at.within(botRange, p.self.at) && p.inSight(p.self.at, enemy.at)
}

// pause is the idle time after a reload, which is how a bot goes easy on someone.
func (p *pilot) pause(target *tank) int {
	pause := p.roll(p.firePause + 1)
	if p.camping(target) {
		return pause / 2
	}
	if p.rapid(p.self) {
		pause /= 4
	}
	return pause + p.mercy*max(0, p.leadOver(target))
}

func (p *pilot) point() sim.Direction {
	if p.target == sim.Nobody {
		return p.input.Move
	}
	target := &p.tanks[p.target]
	miss := p.mind.aimError
	if p.camping(target) {
		miss /= 3
	}
	return directionOf(p.leadAngle(p.self, target, p.lead) + miss)
}

// trigger fires once the gun is loaded and has come round, and draws the error
// of the next shot.
func (p *pilot) trigger() sim.Buttons {
	target := &p.tanks[p.target]
	if !target.alive() || p.shielded(target) || p.tick < max(p.fireAt, p.self.loadedAt-1) {
		return 0
	}
	if abs(turnBetween(p.self.aim, angleOf(vectorOf(p.input.Aim)))) > turretTurn {
		return 0
	}
	p.fireAt = p.tick + p.reloadTimeOf(p.self) + p.pause(target)
	p.mind.aimError = p.roll(2*p.skill.aimError+1) - p.skill.aimError
	return sim.Fire
}
