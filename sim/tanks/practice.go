package tanks

import (
	_ "embed" // for the arena
	"fmt"
	"slices"

	"github.com/hovershell/hovershell/sim"
)

//go:embed maps/practice.txt
var practiceArena string

// A lesson teaches one thing, by targets that nothing else breaks. Its texts name
// controls by their labels, as in [sim.Mode.Tutorial].
type lesson struct {
	text   string
	stages []stage
	// A lesson's weapon lies at a place for as long as the player is without it.
	weapon   *weapon
	weaponAt vector
}

// place counts from 1, as a map file does.
func place(column, row int) vector { return cell{column - 1, row - 1}.centre() }

// inTurn makes a stage of each place.
func inTurn(kind *targetRule, places ...vector) (stages []stage) {
	for _, at := range places {
		stages = append(stages, stage{{kind, at}})
	}
	return stages
}

var practiceStart = place(3, 13)

var lessons = []lesson{
	{text: "Drive into the green ring, with {drive}.", stages: inTurn(&ramTarget, place(11, 13), place(11, 3), place(22, 3))},
	{text: "Turn to the orange target, and fire with {fire}.", stages: inTurn(&shootTarget, place(27, 3), place(19, 14))},
	{text: "The turret turns apart from the hull. Aim it with {aim}, and fire.", stages: inTurn(&aimedTarget, place(27, 14), place(19, 3), place(19, 13), place(8, 14))},
	{text: "Only a shell that has bounced breaks this one. Fire at the mark on the wall.", stages: inTurn(&bounceTarget, place(4, 4), place(10, 9), place(21, 2))},
	{text: "Boost with {boost} on your way into the ring.", stages: inTurn(&boostTarget, place(24, 14), place(8, 3))},
	{
		text:   "The beam warns, and then pierces cover and tanks. Line both up, and fire.",
		weapon: &beamGun, weaponAt: place(17, 9), stages: []stage{{{&beamTarget, place(21, 9)}, {&beamTarget, place(28, 9)}}},
	},
	{
		text:   "Scatter is three pellets that do not fly far. Drive up close, and fire.",
		weapon: &scatterGun, weaponAt: place(19, 14), stages: inTurn(&scatterTarget, place(9, 14), place(8, 4)),
	},
	{
		text:   "Now each shot also lays a mine. Fire, and let the drone follow you over it.",
		weapon: &mineLayer, weaponAt: place(4, 8), stages: inTurn(&mineTarget, place(27, 3)),
	},
}

// A practice is the lessons, in order. Nothing in it can hurt the player.
type practice struct {
	*course
	lessonOf []int // by stage, and one more for the end

	navigator navigator
	toPlayer  field
}

func newPractice(m *match) *practice {
	p := &practice{}
	var stages []stage
	for i, l := range lessons {
		stages = append(stages, l.stages...)
		p.lessonOf = append(p.lessonOf, slices.Repeat([]int{i}, len(l.stages))...)
	}
	p.lessonOf, p.course = append(p.lessonOf, len(lessons)), newCourse(m, practiceStart, stages)
	return p
}

func (p *practice) learned() int { return p.lessonOf[p.done] }

func (p *practice) advance() {
	p.course.advance()
	if p.over() {
		return
	}
	p.offerWeapon(&lessons[p.learned()])
	for t := range p.living {
		for d := range p.standing {
			if d.model.speed > 0 {
				d.input.Move = p.navigator.route(p.match, &p.toPlayer, t.at).course(d.at, &p.grid)
			}
		}
		return
	}
}

func (p *practice) offerWeapon(l *lesson) {
	wanted := false
	for t := range p.living {
		if t.weapon != l.weapon {
			t.arm(&cannon)
			// The last shot may still break the target.
			wanted = l.weapon != nil && !p.charging(t)
		}
	}
	if !wanted {
		p.pickups = nil
	} else if len(p.pickups) == 0 || p.pickups[0].weapon() != l.weapon {
		p.pickups = []pickup{{id: p.newID(), kind: weaponKind, at: l.weaponAt, turn: slices.Index(arsenal[:], l.weapon)}}
	}
}

func (p *practice) show(scene *sim.Scene) {
	p.course.show(scene)
	if p.markID != 0 {
		label(scene, p.mark.wall.plus(p.clearOfMark()), "aim here", bounceInk)
	}
	for i := range p.pickups {
		label(scene, p.pickups[i].at, "take", weaponInk)
	}
	scene.Sides[sim.NoTeam] = sim.Side{Points: p.learned(), Status: p.instruction()}
	for t := range p.living {
		scene.Scores[t.seat].Points = p.learned()
	}
}

// clearOfMark puts the label under a mark that has no room above it.
func (p *practice) clearOfMark() vector {
	if p.mark.wall.y < 2*tile {
		return vector{0, 3 * tile}
	}
	return vector{}
}

func (p *practice) instruction() string {
	if p.over() {
		return "Well done! In a match the others shoot back, and three hits kill."
	}
	l := &lessons[p.learned()]
	text := l.text
	switch {
	case len(p.pickups) > 0:
		text = fmt.Sprintf("Drive over the white pickup, to take the %s.", l.weapon.variant)
	case l.stages[0][0].bounced && p.markID == 0:
		text = "Only a shell that has bounced breaks this one. Drive until a mark shows on a wall."
	}
	return fmt.Sprintf("%d/%d %s", p.learned()+1, len(lessons), text)
}

func (p *practice) figures(*tank) []sim.Figure {
	return []sim.Figure{{Name: "lessons", Value: fmt.Sprintf("%d of %d", p.learned(), len(lessons))}}
}
