package simtest

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hovershell/hovershell/sim"
)

// A sight is all that one viewer is sent.
type sight struct {
	sim.Scene
	sim.Question
}

// sights returns what each seated player is sent, and for [sim.Nobody] what spectators
// are. It is empty for a game that shows everyone the same.
func (t *table) sights() map[sim.Seat]*sight {
	viewer, views := t.Match.(sim.Viewer)
	asker, asks := t.Match.(sim.Asker)
	all := map[sim.Seat]*sight{}
	for seat := sim.Nobody; (views || asks) && seat <= sim.MaxSeats; seat++ {
		if seat != sim.Nobody && !t.seated[seat] {
			continue
		}
		s := new(sight)
		all[seat] = s
		if views && seat != sim.Nobody {
			viewer.PaintFor(seat, &s.Scene)
		} else {
			t.Paint(&s.Scene)
		}
		s.Board.Palette = slices.Clone(s.Board.Palette)
		if asks && seat != sim.Nobody {
			s.Question = asker.Ask(seat)
			s.Choices = slices.Clone(s.Choices)
		}
	}
	return all
}

// differs names the first part in which two sights differ.
func (s *sight) differs(other *sight) string {
	if !reflect.DeepEqual(s.Question, other.Question) {
		return "Question"
	}
	a, b := reflect.ValueOf(s.Scene), reflect.ValueOf(other.Scene)
	for i := range a.NumField() {
		if !reflect.DeepEqual(a.Field(i).Interface(), b.Field(i).Interface()) {
			return "Scene." + a.Type().Field(i).Name
		}
	}
	return ""
}

func viewerName(seat sim.Seat) string {
	if seat == sim.Nobody {
		return "the spectators"
	}
	return fmt.Sprint("seat ", seat)
}

func checkQuestion(q sim.Question) error {
	switch {
	case q.Text == "" && len(q.Choices) > 0:
		return fmt.Errorf("the choices %q have no Text, so they are not asked: give the question one", q.Choices)
	case len(q.Choices) > sim.MaxChoices:
		return fmt.Errorf("a question has %d choices: offer at most %d", len(q.Choices), sim.MaxChoices)
	case slices.Contains(q.Choices, ""):
		return fmt.Errorf("the question %q has an empty choice: give it a word", q.Text)
	case q.Limit < 0 || q.Limit > 0 && q.Limit.Seconds() < 1:
		return fmt.Errorf("the question %q has the Limit %v: use a second or more, or zero for none", q.Text, q.Limit)
	}
	for _, line := range append([]string{q.Text}, q.Choices...) {
		if !isText(line) {
			return fmt.Errorf("a question has the text %q: use one line of at most %d characters", line, sim.MaxText)
		}
	}
	return nil
}

func checkLabels(scene *sim.Scene) error {
	if len(scene.Labels) > sim.MaxLabels {
		return fmt.Errorf("a scene has %d labels: use at most %d", len(scene.Labels), sim.MaxLabels)
	}
	for _, l := range scene.Labels {
		switch {
		case !isText(l.Text):
			return fmt.Errorf("a label has the Text %q: use one line of at most %d characters", l.Text, sim.MaxText)
		case l.X < 0 || l.Y < 0 || l.X >= scene.Board.Width || l.Y >= scene.Board.Height:
			return fmt.Errorf("the label %q is at %d, %d, off the board: leave out what is not in view", l.Text, l.X, l.Y)
		}
	}
	return nil
}

// isText allows the characters that stand for names.
func isText(text string) bool {
	return utf8.ValidString(text) && utf8.RuneCountInString(text) <= sim.MaxText &&
		!strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && (r < 1 || r > sim.MaxSeats) })
}
