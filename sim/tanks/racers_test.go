package tanks

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hovershell/hovershell/sim"
)

// Scripts that stand in for people on a course. Like the others, they see the match 200 ms late.

// A glance is what is on the screen.
type glance struct {
	self    tank
	goals   []vector // a pickup, or else the rings
	targets []tank
	mark    vector
	lesson  string
}

// A racer sits at a terminal that reports no releases: a tap sets a course or an aim, which holds.
type racer struct {
	*course
	glance
	random    *rand.Rand
	glances   []glance
	input     sim.Input
	pressAt   int
	navigator navigator
	route     field
	spot      vector
	spotFor   uint32
}

func (r *racer) look(m *match, seat sim.Seat) {
	r.course = m.course
	now := glance{self: m.tanks[seat]}
	for _, p := range m.pickups {
		now.goals = append(now.goals, p.at)
	}
	for _, ring := range r.rings {
		now.goals = append(now.goals, ring.at)
	}
	for d := range r.standing {
		if len(m.pickups) == 0 {
			now.targets = append(now.targets, *d)
		}
	}
	if r.markID != 0 {
		now.mark = r.course.mark.wall
	}
	if p, ok := m.rules.(*practice); ok {
		now.lesson = p.instruction()
	}
	r.glances = append(r.glances[max(0, len(r.glances)-reaction):], now)
	r.glance = r.glances[0]
}

var tankControls = controls()

// press takes the key's meaning from the game's own controls, and returns a button that it taps.
func (r *racer) press(key string) (tapped sim.Buttons) {
	for _, c := range tankControls {
		switch {
		case !slices.Contains(c.Keys, key):
		case c.Kind == sim.Drive:
			r.input.Move = c.Direction
		case c.Kind == sim.Aim:
			r.input.Aim, r.input.Buttons = c.Direction, r.input.Buttons|sim.Assist
		case c.Kind == sim.Toggle:
			r.input.Buttons ^= c.Button
		default:
			return c.Button
		}
	}
	return 0
}

// typing makes a player of a choice of one key, or none. Keys are at least so many ticks apart.
func typing(seed, every int, choose func(*racer) (key string)) player {
	r := &racer{random: rand.New(rand.NewPCG(uint64(seed), 9))}
	return func(m *match, seat sim.Seat) sim.Input {
		r.look(m, seat)
		var tapped sim.Buttons
		if m.tick >= r.pressAt {
			r.pressAt = m.tick + every + r.random.IntN(2) // no hand is a metronome
			tapped = r.press(choose(r))
		}
		input := r.input
		input.Buttons |= tapped
		return input
	}
}

var (
	drivingKeys = strings.Fields("d c s z a q w e")
	arrowKeys   = strings.Fields("right down left up")
)

func drivingKey(angle, directions int) string {
	return drivingKeys[rounded(angle, directions)/(fullTurn/8)]
}

func arrowKey(angle int) string { return arrowKeys[rounded(angle, 4)/(fullTurn/4)] }

// here is where the tank will be by now, if it has gone on as it was seen to.
func (r *racer) here() vector {
	body := r.self.body
	for range reaction {
		body.advance(&sim.Input{Move: r.input.Move}, topSpeed, &r.grid)
	}
	return body.at
}

// wayTo returns the angle at which to drive for a goal, and how far that is straight.
func (r *racer) wayTo(goal vector) (angle, length int) {
	from := r.here()
	if !r.drivable(from, goal) {
		if r.route.goal != nodeAt(goal) {
			r.route.terrain = "" // which has it flooded at once
		}
		goal = r.navigator.route(r.match, &r.route, goal).waypoint(from, &r.grid)
	}
	return angleOf(goal.minus(from)), goal.minus(from).length()
}

// plan is what someone does who knows the course: where to drive, and where to aim if there is a shot.
func (r *racer) plan() (goal vector, line firingLine, aims bool) {
	goal = r.here()
	if len(r.goals) > 0 {
		goal = r.goals[0]
	}
	for i := range r.targets {
		d := &r.targets[i]
		if slices.ContainsFunc(r.shells, func(s shell) bool { return r.tick-s.firedAt >= reaction && r.breaks(s, d) }) {
			continue
		}
		if r.spotFor != d.id || r.tick%second < pressEvery {
			r.spotFor, r.spot = d.id, r.firingSpot(&r.self, d, goal)
		}
		line, aims = r.easiestLine(r.here(), d)
		_, later := r.easiestLine(r.here().plus(r.self.velocity.scaled(reaction, 1)), d)
		if aims && later && len(r.goals) > 0 {
			return goal, line, true
		}
		if !aims {
			line, _ = r.easiestLine(r.spot, d)
		}
		return r.spot, line, true
	}
	return goal, line, false
}

// breaks reports whether a shell is seen to be on its way to a target.
func (r *racer) breaks(s shell, d *tank) bool {
	return r.reaches(&s, d.at) && (!d.target.bounced || s.bouncesLeft == 0)
}

// terminalRacer knows the course. It presses one key at a time, at most five times a second.
func terminalRacer(seed int) player { return keyRacer(seed, pressEvery, true) }

// steadyRacer knows it too, but presses three keys a second and never boosts.
func steadyRacer(seed int) player { return keyRacer(seed, second/3, false) }

func keyRacer(seed, every int, boosts bool) player {
	var last struct {
		drive, aim string
		boostAt    int
	}
	return typing(seed, every, func(r *racer) string {
		goal, line, aims := r.plan()
		angle, length := r.wayTo(goal)
		off := abs(turnBetween(angleOf(vectorOf(r.input.Move)), angle))
		switch drive, aim := drivingKey(angle, 8), arrowKey(line.angle); {
		case r.input.Buttons&sim.Fire == 0:
			return "f"
		case aims && off < fullTurn/4 && (last.aim == "" || abs(turnBetween(angleOf(vectorOf(r.input.Aim)), line.angle)) > fullTurn/5):
			last.aim = aim
			return aim
		case drive != last.drive:
			last.drive = drive
			return drive
		case boosts && r.tick >= last.boostAt && length > 6*pixel:
			last.boostAt = r.tick + boostCooldown
			return "b"
		}
		return ""
	})
}

// mouseRacer drives and boosts as the terminal does. Its other hand follows the target
// or the mark on every tick, with up to a pixel of error, and fires when there is a shot.
func mouseRacer(seed int) player {
	var driver *racer
	drive, boostAt := "", 0
	keys := typing(seed, pressEvery, func(r *racer) string {
		driver = r
		goal, _, _ := r.plan()
		angle, length := r.wayTo(goal)
		if key := drivingKey(angle, 8); key != drive {
			drive = key
			return key
		}
		if r.tick >= boostAt && length > 6*pixel {
			boostAt = r.tick + boostCooldown
			return "b"
		}
		return ""
	})
	return func(m *match, seat sim.Seat) sim.Input {
		input := keys(m, seat)
		for _, d := range driver.targets {
			if line, found := m.easiestLine(m.tanks[seat].at, &d); found {
				tremor := vector{driver.random.IntN(2*pixel) - pixel, driver.random.IntN(2*pixel) - pixel}
				input.Aim = directionOf(angleOf(polar(line.angle, line.length).plus(tremor)))
				if abs(turnBetween(m.tanks[seat].aim, line.angle)) < turretTurn {
					input.Buttons |= sim.Fire
				}
			}
		}
		return input
	}
}

// newcomerRacer has only W A S D and Space, as in a match, until a lesson names another key. It
// stops for 3 s to read each new text, presses two keys a second, and fires at most once a second.
// It knows no course: it drives at a target until it has it or its mark in sight. One key in 25 is wrong.
func newcomerRacer(seed int) player {
	var (
		read, drive, aim string
		firedAt          int
		knowsArrows      bool
	)
	return typing(seed, second/2, func(r *racer) string {
		if r.lesson != read {
			read, drive, r.pressAt = r.lesson, "x", r.tick+3*second
			knowsArrows = knowsArrows || strings.Contains(read, "{aim}")
			return drive
		}
		goal, sighted := r.self.at, false
		if len(r.targets) > 0 {
			d := &r.targets[0]
			goal, sighted = d.at, !d.target.bounced && r.inSight(r.here(), d.at) && d.at.within(r.self.weapon.reach(), r.here())
			if r.glance.mark != (vector{}) {
				goal, sighted = r.glance.mark, true
			}
		} else if len(r.goals) > 0 {
			goal = r.goals[0]
		}
		angle := angleOf(goal.minus(r.self.at))
		if !sighted {
			angle, _ = r.wayTo(goal)
		}
		switch key := drivingKey(angle+r.random.IntN(3)-1, 4); {
		case sighted && knowsArrows && aim != arrowKey(angle):
			aim = arrowKey(angle)
			return aim
		case sighted && r.tick >= firedAt+second && (knowsArrows || abs(turnBetween(r.self.heading, angle)) < fullTurn/4 || key == drive):
			firedAt = r.tick
			return "space"
		case r.random.IntN(25) == 0, !sighted && len(r.targets) > 0 && goal.within(5*pixel, r.here()): // a slip, or too close for a bounce
			drive = drivingKey(r.random.IntN(fullTurn), 4)
			return drive
		case strings.Contains(read, "{boost}") && r.self.cooldown == 0 && goal.within(12*pixel, r.here()):
			return "b"
		default:
			drive = key
			return key
		}
	})
}
