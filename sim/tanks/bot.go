package tanks

import (
	"math/rand/v2"

	"github.com/hovershell/hovershell/sim"
)

// bots is all that Bot changes. Step never reads it.
type bots struct {
	random    *rand.Rand
	memories  sim.BySeat[botMemory]
	navigator navigator
	toTank    []field // by slot
	toPickup  []field
}

// A botMemory is what a bot carries from one decision to the next. Its times are ticks.
type botMemory struct {
	input    sim.Input
	quarry   *tank                              // whom it is after
	target   *tank                              // whom it has in sight and aims at
	expects  [sim.MaxSeats + 1 + mostDrones]int // by slot, until when the sight of each enemy is no surprise
	sweeps   bool                               // with no target, it aims at a mine
	hurries  bool                               // it has a reason to boost
	thinkAt  int
	fireAt   int
	legUntil int // the end of the present strafing leg
	leg      int // its angle from the line of fire; zero is a rest
	aimError int
	spot     vector // on a course, from where it will shoot the target with the ID spotFor
	spotFor  uint32
}

// A pilot is one bot while it decides.
type pilot struct {
	*match
	*botMemory
	*skill
	self *tank
}

func (m *match) Bot(seat sim.Seat, level sim.Level) sim.Input {
	p := pilot{match: m, botMemory: &m.bots.memories[seat], skill: skillAt(level), self: &m.tanks[seat]}
	if !p.self.alive() {
		*p.botMemory = botMemory{}
		return sim.Input{}
	}
	if m.course != nil {
		return p.runCourse()
	}
	if m.tick >= p.thinkAt {
		p.thinkAt = m.tick + p.thinkTime/2 + 1 + p.roll(p.thinkTime)
		p.chooseEnemies()
		p.hurries = false
		p.input.Move = p.steer()
		p.input.Aim = p.point()
	}
	p.input.Buttons = p.trigger()
	if p.hurries && p.boosts {
		p.input.Buttons |= boostButton
	}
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
	var quarry, target *tank
	var quarryCost, targetCost int
	for _, enemy := range p.fighters {
		if !p.harms(p.self.seat, enemy) {
			continue
		}
		cost := p.costOf(enemy)
		if quarry == nil || cost < quarryCost {
			quarry, quarryCost = enemy, cost
		}
		if (target == nil || cost < targetCost) && p.canHit(enemy) {
			target, targetCost = enemy, cost
		}
	}
	if target != nil {
		if p.tick >= p.expects[target.slot] {
			p.fireAt = max(p.fireAt, p.tick+p.noticeTime)
		}
		p.expects[target.slot] = p.tick + memoryTime
	}
	p.quarry, p.target = quarry, target
}

// costOf is an enemy's distance, adjusted so that bots finish their fights, do
// not gang up, and come for the leader and for whoever sits still.
func (p *pilot) costOf(enemy *tank) int {
	cost := enemy.at.minus(p.self.at).length()
	if enemy == p.quarry {
		cost -= loyalty
	}
	if p.shielded(enemy) {
		cost += crowding
	}
	if enemy.carrying {
		return cost - carrierLure
	}
	if p.camping(enemy) {
		return cost - camperLure
	}
	cost += leaderLure * p.leadOver(enemy)
	for _, other := range p.fighters {
		if other != p.self && p.bots.memories[other.seat].quarry == enemy {
			cost += crowding
		}
	}
	return cost
}

func (p *pilot) leadOver(enemy *tank) int {
	if !enemy.seated() {
		return 0
	}
	return max(-mostLead, min(mostLead, p.self.points-enemy.points))
}

func (p *pilot) camping(enemy *tank) bool {
	return enemy.seated() && p.tick-enemy.activeAt > campTime
}

func (p *pilot) canHit(enemy *tank) bool {
	return enemy.at.within(p.self.weapon.reach(), p.self.at) && p.inSight(p.self.at, enemy.at)
}

// pause is the idle time after a reload, which is how a bot goes easy on someone.
func (p *pilot) pause(target *tank) int {
	pause := p.roll(p.firePause + 1)
	if p.camping(target) {
		return pause / 2
	}
	if target.carrying {
		return pause / 4
	}
	if p.rapid(p.self) {
		pause /= 4
	}
	return pause + p.mercy*max(0, p.leadOver(target))
}

func (p *pilot) point() sim.Direction {
	target := p.target
	p.sweeps = false
	if target == nil {
		return p.pointAtMine()
	}
	miss := p.botMemory.aimError
	if p.camping(target) {
		miss /= 3
	}
	return directionOf(p.leadAngle(p.self, target, p.lead) + miss)
}

// trigger fires once the gun is loaded and has come round, and draws the error
// of the next shot.
func (p *pilot) trigger() sim.Buttons {
	target := p.target
	if !p.sweeps && (!target.alive() || p.shielded(target)) || p.tick < max(p.fireAt, p.self.loadedAt-1) {
		return 0
	}
	if abs(turnBetween(p.self.aim, angleOf(vectorOf(p.input.Aim)))) > turretTurn {
		return 0
	}
	p.fireAt = p.tick + p.reloadTimeOf(p.self, p.self.weapon)
	if !p.sweeps {
		p.fireAt += p.pause(target)
	}
	p.botMemory.aimError = p.roll(2*p.skill.aimError+1) - p.skill.aimError
	return sim.Fire
}
