package tanks

import (
	"fmt"

	"github.com/hovershell/hovershell/sim"
)

// modeRules are what a mode adds to the fighting.
type modeRules interface {
	// admit takes in a player who joins after the start.
	admit(t *tank)
	// release lets go of a tank whose player is leaving.
	release(t *tank)
	// advance is the last stage of a step.
	advance()
	over() bool
	// show adds the mode's own entities, sides and statuses to a scene.
	show(scene *sim.Scene)
	figures(t *tank) []sim.Figure
	// objectiveCourse is where the mode sends a bot, if anywhere.
	objectiveCourse(p pilot) (course sim.Direction, ok bool)
}

func newModeRules(m *match, l *layout, settings sim.Settings) modeRules {
	for seat := sim.Seat(1); seat <= sim.MaxSeats; seat++ {
		switch {
		case m.mode.Teams:
			m.sides[seat] = int(m.mode.Team(seat))
		case m.mode.Cooperative:
			m.sides[seat] = 1
		default:
			m.sides[seat] = int(seat)
		}
	}
	switch m.mode.Name {
	case ctfMode:
		return newCapture(m, l)
	case trialMode:
		return newTrial(m, l)
	case practiceMode:
		return newPractice(m)
	}
	m.assignSpawns(l.spawns, func(at vector) int { return at.x })
	if m.mode.Name == survivalMode {
		return newSurvival(m, l, settings)
	}
	return deathmatch{m}
}

// A deathmatch is fighting alone, which only the clock ends.
type deathmatch struct{ *match }

func (d deathmatch) admit(t *tank) { d.spawn(t, d.safeSpawn(t, d.spawns)) }

func (d deathmatch) advance() {
	for t := range d.deadFor(respawnTime) {
		d.admit(t)
	}
}

func (deathmatch) release(*tank)                               {}
func (deathmatch) over() bool                                  { return false }
func (deathmatch) show(*sim.Scene)                             {}
func (deathmatch) figures(*tank) []sim.Figure                  { return nil }
func (deathmatch) objectiveCourse(pilot) (sim.Direction, bool) { return sim.Direction{}, false }

// Figures implements [sim.Reporter].
func (m *match) Figures(seat sim.Seat) []sim.Figure {
	t := &m.tanks[seat]
	figures := m.rules.figures(t)
	if t.shots > 0 {
		figures = append(figures, sim.Figure{Name: "accuracy", Value: fmt.Sprintf("%d%%", 100*t.shotsHit/t.shots)})
	}
	return figures
}
