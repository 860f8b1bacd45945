package tanks

import (
	"slices"

	"github.com/hovershell/hovershell/sim"
)

// A targetRule says what breaks a target. One that is shot is a drone that never attacks.
type targetRule struct {
	droneModel
	label string
	// A ring is driven into, and shells pass through it.
	ring bool
	// These must hold for it to break.
	boosted, aimed, bounced bool
	only                    *weapon
}

// A target is one that a course has placed.
type target struct {
	*targetRule
	at vector
}

// A stage is the targets that appear together. The next comes when all are down.
type stage []target

type ring struct {
	target
	id uint32
}

// A course is the rules that a trial and the practice share: stages of targets, and no enemies.
type course struct {
	*match
	start  vector
	stages []stage
	done   int // stages
	rings  []ring
	// mark is the way to a target that needs a bounce. markID is zero while there is none.
	mark     firingLine
	markedAt vector
	markID   uint32
}

func newCourse(m *match, start vector, stages []stage) *course {
	m.drones, m.pickups = make([]tank, maxStageTargets), nil
	m.spawns = slices.Repeat([]vector{start}, sim.MaxSeats)
	m.course = &course{match: m, start: start, stages: stages}
	m.course.raiseTargets()
	return m.course
}

func (c *course) admit(t *tank) { c.spawn(t, c.start) }

func (c *course) release(*tank) {}

func (c *course) over() bool { return c.done > 0 && c.done == len(c.stages) }

func (c *course) objectiveCourse(pilot) (sim.Direction, bool) { return sim.Direction{}, false }

func (c *course) raiseTargets() {
	if c.done == len(c.stages) {
		return
	}
	for i, t := range c.stages[c.done] {
		if t.ring {
			c.rings = append(c.rings, ring{t, c.newID()})
			continue
		}
		d := &c.drones[i]
		d.slot, d.input = len(c.tanks)+i, sim.Input{}
		c.spawn(d, t.at)
		d.model, d.target, d.health, d.shieldUntil = &t.droneModel, t.targetRule, t.health, 0
	}
}

// standing iterates over the targets that are still to be shot.
func (c *course) standing(yield func(*tank) bool) {
	for i := range c.drones {
		if d := &c.drones[i]; d.alive() && !yield(d) {
			return
		}
	}
}

func (c *course) advance() {
	for t := range c.living {
		t.shieldUntil = 0
		c.rings = slices.DeleteFunc(c.rings, func(r ring) bool { return c.ram(t, r) })
	}
	cleared := len(c.rings) == 0 && c.done < len(c.stages)
	for range c.standing {
		cleared = false
	}
	if cleared {
		c.done++
		c.raiseTargets()
	}
	c.placeMark()
}

// ram reports whether a tank has broken a ring.
func (c *course) ram(t *tank, r ring) bool {
	if !t.at.within(ringReach, r.at) || r.boosted && t.cooldown == 0 {
		return false
	}
	c.announce(explosionLife, r.at, sim.Event{Kind: sim.Explosion, Size: ringBurst, By: t.seat})
	c.award(t, r.points)
	return true
}

// withstands reports whether the victim is a target that such a hit does not harm.
func (m *match) withstands(h hit) bool {
	kind := h.victim.target
	return kind != nil && (kind.bounced && !h.bounced || kind.aimed && !m.tanks[h.owner].keyAim.chosen || kind.only != nil && kind.only != h.weapon)
}

// placeMark shows where on a wall to aim, from where the player is.
func (c *course) placeMark() {
	id := c.markID
	c.markID = 0
	for t := range c.living {
		for d := range c.standing {
			line, found := c.easiestLine(t.at, d)
			if !found || !d.target.bounced {
				continue
			}
			if id == 0 {
				id = c.newID()
			}
			c.mark, c.markedAt, c.markID = line, d.at, id
			return
		}
	}
}

// targetInCone is the assist on a course, where it also finds the bounces that no key could.
func (c *course) targetInCone(t *tank) (best *tank, angle int) {
	angle = t.keyAim.angle
	if c.parked(t) {
		return nil, angle
	}
	lowest := 0
	for d := range c.standing {
		for line := range c.firingLines(t.at.plus(t.velocity), d) { // it moves before it fires
			off := abs(turnBetween(t.keyAim.angle, line.angle))
			if cost := line.length * (assistCone + off) / assistCone; off <= t.cone() && (best == nil || cost < lowest) {
				best, angle, lowest = d, line.angle, cost
			}
		}
	}
	return best, angle
}

func (c *course) show(scene *sim.Scene) {
	for _, r := range c.rings {
		c.list(scene, r.id, targetKind, sim.Nobody, r.at).Variant = r.variant
		label(scene, r.at.minus(vector{0, pixel}), r.label, targetInks[r.variant])
	}
	for d := range c.standing {
		label(scene, d.at, d.target.label, targetInks[d.target.variant])
	}
	if c.markID != 0 {
		e, onwards := c.list(scene, c.markID, markerKind, sim.Nobody, c.mark.wall), c.markedAt.minus(c.mark.wall)
		e.Variant, e.Aim, e.Value = aimVariant, int32(angleOf(onwards)), int32(onwards.length())
	}
}

// label writes above a target, so that what breaks it is plain in every view.
func label(scene *sim.Scene, at vector, text string, ink uint8) {
	const above = 3
	scene.Labels = append(scene.Labels, sim.Label{X: at.x / pixel, Y: max(0, at.y/pixel-above), Text: text, Color: soloPalette[ink]})
}
