package tanks

import (
	"math/rand/v2"

	"github.com/hovershell/hovershell/sim"
)

// Scripts that stand in for people. They see the match 200 ms late, never
// dodge, and share their way of driving, so that only the controls differ.

const (
	reaction   = second / 5
	pressEvery = second / 5
)

// A view is what a person has taken in.
type view struct {
	self, enemy body
	found, seen bool
}

type person struct {
	random *rand.Rand
	views  [2 * reaction]view
	// late is how much later still it sees enemies. A page predicts the player's own tank.
	late     int
	route    field
	passable passableNodes
	strafe   int
	input    sim.Input
}

func newPerson(seed int) *person {
	return &person{random: rand.New(rand.NewPCG(uint64(seed), 9)), strafe: fullTurn / 4}
}

// look notes the nearest enemy, and returns what was noted a reaction ago.
func (p *person) look(m *match, seat sim.Seat) view {
	now, nearest := view{self: m.tanks[seat].body}, 0
	for _, enemy := range m.fighters {
		if distance := enemy.at.minus(now.self.at).length(); m.hostile(seat, enemy.seat) && (!now.found || distance < nearest) {
			now.enemy, now.found, nearest = enemy.body, true, distance
		}
	}
	now.seen = now.found && m.inSight(now.self.at, now.enemy.at)
	ago := func(ticks int) view { return p.views[(m.tick+len(p.views)-ticks)%len(p.views)] }
	p.views[m.tick%len(p.views)] = now
	seen := ago(reaction + p.late)
	seen.self = ago(reaction).self
	seen.found = seen.found && ago(reaction).found
	return seen
}

// course closes in, then circles, in the eight directions that keys give.
func (p *person) course(m *match, v view) sim.Direction {
	way := v.enemy.at.minus(v.self.at)
	if v.seen && way.length() < 16*pixel {
		if p.random.IntN(5) == 0 {
			p.strafe = -p.strafe
		}
		return directionOf(rounded(angleOf(way)+p.strafe, 8))
	}
	if p.route.goal != nodeAt(v.enemy.at) {
		p.passable.update(&m.grid)
		p.route.flood(&p.passable, nodeAt(v.enemy.at))
	}
	return directionOf(rounded(angleOf(p.route.waypoint(v.self.at, &m.grid).minus(v.self.at)), 8))
}

func rounded(angle, directions int) int {
	step := fullTurn / directions
	return (angle + fullTurn + step/2) / step * step % fullTurn
}

// terminalPlayer presses one key at a time, five times a second: F once, then an
// arrow if the aim is wrong, or else a course.
func terminalPlayer(seed int) player {
	p := newPerson(seed)
	return func(m *match, seat sim.Seat) sim.Input {
		v := p.look(m, seat)
		if m.tick%pressEvery != 0 || !v.found {
			return p.input
		}
		switch arrow := directionOf(rounded(angleOf(v.enemy.at.minus(v.self.at)), 4)); {
		case p.input.Buttons == 0:
			p.input.Buttons = sim.Fire
		case v.seen && arrow != p.input.Aim:
			p.input.Aim, p.input.Buttons = arrow, sim.Fire|sim.Assist
		default:
			p.input.Move = p.course(m, v)
		}
		return p.input
	}
}

// mousePlayer drives with one hand and tracks with the other on every tick,
// holding the button down. It makes up for its reaction from the velocities that
// it saw, leads by half, and has a hand that is off by up to a pixel.
func mousePlayer(seed int) player { return distantMouse(seed, 0) }

func distantMouse(seed, late int) player {
	p := newPerson(seed + 1000)
	p.late = late
	return func(m *match, seat sim.Seat) sim.Input {
		v := p.look(m, seat)
		if !v.found {
			return p.input
		}
		if m.tick%pressEvery == 0 {
			p.input.Move = p.course(m, v)
		}
		flight := v.enemy.at.minus(v.self.at).length() / shellSpeed
		tremor := vector{p.random.IntN(2*pixel) - pixel, p.random.IntN(2*pixel) - pixel}
		pointer := v.enemy.at.plus(v.enemy.velocity.scaled(reaction+flight/2, 1)).plus(tremor)
		p.input.Aim, p.input.Buttons = directionOf(angleOf(pointer.minus(m.tanks[seat].at))), sim.Fire
		return p.input
	}
}

// parkedTank presses F once, and then touches nothing.
func parkedTank(int) player {
	return func(*match, sim.Seat) sim.Input { return sim.Input{Buttons: sim.Fire} }
}

// assistedMouse is the mouse player, who also asks for the help that is meant for keys.
// With eight directions, it passes for someone with a hand on the arrows.
func assistedMouse(directions int) func(seed int) player {
	return func(seed int) player {
		play := mousePlayer(seed + 2000)
		return func(m *match, seat sim.Seat) sim.Input {
			input := play(m, seat)
			input.Aim = directionOf(rounded(angleOf(vectorOf(input.Aim)), directions))
			input.Buttons |= sim.Assist
			return input
		}
	}
}

// distantTerminal predicts nothing, so all that it does is late.
func distantTerminal(seed, late int) player {
	play, onTheWay := terminalPlayer(seed), make([]sim.Input, late+1)
	return func(m *match, seat sim.Seat) sim.Input {
		onTheWay[(m.tick+late)%len(onTheWay)] = play(m, seat)
		return onTheWay[m.tick%len(onTheWay)]
	}
}

// newcomer has found only the driving keys and Space. It changes course twice a
// second, and taps Space once a second while an enemy is in sight.
func newcomer(seed int) player {
	p := newPerson(seed)
	return func(m *match, seat sim.Seat) sim.Input {
		v := p.look(m, seat)
		if v.found && m.tick%(second/2) == 0 {
			way := v.enemy.at.minus(v.self.at)
			p.input.Move = directionOf(rounded(angleOf(way), 4))
			if !v.seen {
				p.input.Move = directionOf(rounded(angleOf(vectorOf(p.course(m, v)))+p.random.IntN(3)-1, 4))
			}
		}
		p.input.Buttons = 0
		if v.seen && m.tick%second == 0 {
			p.input.Buttons = sim.Fire
		}
		return p.input
	}
}
