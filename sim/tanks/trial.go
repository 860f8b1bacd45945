package tanks

import (
	"fmt"

	"github.com/hovershell/hovershell/sim"
)

// A trial is a map's course against the clock.
type trial struct {
	*course
	medals  sim.Medals
	targets int
	nextID  uint32 // of the marker in the first stage; each stage has the next
}

func newTrial(m *match, l *layout) *trial {
	if len(l.stages) == 0 {
		l.start = l.spawns[0].centre()
	}
	t := &trial{course: newCourse(m, l.start, l.stages), medals: l.medals, nextID: m.lastID + 1}
	m.lastID += uint32(len(l.stages))
	for _, targets := range l.stages {
		t.targets += len(targets)
	}
	return t
}

func (t *trial) show(scene *sim.Scene) {
	t.course.show(scene)
	if t.done+1 < len(t.stages) {
		following := t.stages[t.done+1]
		at := following[len(following)-1].at
		t.list(scene, t.nextID+uint32(t.done), markerKind, sim.Nobody, at).Variant = nextVariant
		label(scene, at, nextVariant, nextInk)
	}
	scene.Sides[sim.NoTeam] = sim.Side{Points: t.awarded, Status: t.nextMedal()}
	for player := range t.living {
		if score := &scene.Scores[player.seat]; (score.Status == "" || t.shielded(player)) && !t.over() {
			score.Status = fmt.Sprintf("%d to go", t.targets-t.awarded)
		}
	}
}

// nextMedal names the best that can still be won.
func (t *trial) nextMedal() string {
	switch medal := t.medals.Earned(max(1, t.tick), true); {
	case len(t.stages) == 0:
		return "no course here"
	case medal == sim.NoMedal:
		return "no medal"
	case t.over():
		return medal.String()
	default:
		seconds := t.medals.For(medal) / second
		return fmt.Sprintf("%s by %d:%02d", medal, seconds/60, seconds%60)
	}
}

func (t *trial) figures(*tank) []sim.Figure {
	return []sim.Figure{{Name: "targets", Value: fmt.Sprintf("%d of %d", t.awarded, t.targets)}}
}

// medals is the game's Medals.
func medals(mode sim.Mode, arena sim.Map) sim.Medals {
	if mode.Name != trialMode {
		return sim.Medals{}
	}
	return medalsOf(arena.Text)
}

// unsuited is the game's Unsuited.
func unsuited(mode sim.Mode, arena sim.Map) string {
	if mode.Name == trialMode && medalsOf(arena.Text) == (sim.Medals{}) {
		return "it has no course"
	}
	return ""
}
