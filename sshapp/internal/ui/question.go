package ui

import (
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// AnswerLimit is the length of a name or a code, with room to spare.
const AnswerLimit = 64

// A Question asks for one line of text.
type Question struct {
	Title, Text, Proposal string
	// Answer runs as a command. After an error the question stays.
	Answer func(string) error
	// Then, if set, is run for the page beneath once the answer has been taken.
	Then tea.Cmd
}

// Ask opens a question.
func (w *Window) Ask(q Question) tea.Cmd {
	return Open(&questionPage{Question: q, window: w, field: NewField(q.Proposal, AnswerLimit)})
}

type questionPage struct {
	Question
	window *Window
	field  *Field
}

func (q *questionPage) Init() tea.Cmd { return nil }

func (q *questionPage) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch {
	case Pressed(msg, Back):
		return q, Close(nil)
	case Pressed(msg, Enter):
		text := q.field.Value()
		return q, Try(func() error { return q.Answer(text) }, Close(q.Then))
	}
	q.field.Update(msg)
	return q, nil
}

func (q *questionPage) View() tea.View {
	return q.window.Sheet(q.Title, canvas.Lines(canvas.Plain.Wrap(q.Text, BodyWidth), q.field.Boxed()), For("done", Enter), Back)
}
