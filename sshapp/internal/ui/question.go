package ui

import (
	"cmp"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// AnswerLimit is the length of a name or a code, with room to spare.
const AnswerLimit = 64

// A Question asks for one line of text.
type Question struct {
	Title, Text, Proposal string
	// Limit is the most characters in the answer, if not [AnswerLimit].
	Limit int
	// Answer runs as a command. After an error the question stays.
	Answer func(string) error
	// Then, if set, is run for the page beneath once the answer has been taken.
	Then tea.Cmd
}

// Ask opens a question.
func (w *Window) Ask(q Question) tea.Cmd {
	return Open(&questionPage{Question: q, window: w, field: NewField(q.Proposal, cmp.Or(q.Limit, AnswerLimit))})
}

type questionPage struct {
	Question
	window *Window
	field  *Field
}

func (q *questionPage) Init() tea.Cmd { return nil }

func (q *questionPage) Typing() bool { return true }

func (q *questionPage) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch {
	case Pressed(msg, Back) || Pressed(msg, Enter) && q.window.Phone && q.field.Value() == "":
		return q, Close(nil)
	case Pressed(msg, Enter):
		text := q.field.Value()
		return q, Try(func() error { return q.Answer(text) }, Close(q.Then))
	}
	q.field.Update(msg)
	return q, nil
}

func (q *questionPage) View() tea.View {
	w := q.window
	text, box := canvas.Plain.Wrap(q.Text, w.BodyWidth()), q.field.Boxed(w.BodyWidth())
	body := canvas.Lines(canvas.Scrolled(text, 0, w.Rows()-canvas.Height(box)), box)
	return w.Sheet(q.Title, body, For(If(w.Phone, "done, or back if it is empty", "done"), Enter), Back)
}
