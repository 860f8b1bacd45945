package tui

import (
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/hud"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

var (
	previousChoice = ui.Bind("←", "previous", "left", "up", "h", "k")
	nextChoice     = ui.Bind("→", "next", "right", "down", "l", "j")
	// typingKeys keep their meaning while a line is typed.
	typingKeys = ui.Bind("", "", "tab", "f1")
)

// A question is the one that the game has put to the player.
type question struct {
	hud.Question
	round     int
	id        uint32
	meanwhile bool
	field     *ui.Field // nil where there are choices
}

// followTurn reports whether the question has changed.
func (m *match) followTurn(frame *room.Frame) bool {
	var turn round.Turn
	if frame.Turn != nil {
		turn = *frame.Turn
	}
	if turn.ID == m.question.id && (turn.ID == 0 || frame.Round == m.question.round) {
		return false
	}
	m.question = question{
		Question: hud.Question{Text: turn.Text, Choices: turn.Choices, Cursor: -1}, round: frame.Round, id: turn.ID, meanwhile: turn.Meanwhile,
	}
	m.view.Question = nil
	if turn.ID == 0 {
		return true
	}
	m.view.Question = &m.question.Question
	if len(turn.Choices) == 0 {
		m.question.field = ui.NewField("", sim.MaxText)
		m.question.Entry = m.question.field.View
	}
	if m.answering() {
		m.releaseKeys()
	}
	return true
}

// answering reports whether a question has the keys that would steer.
func (m *match) answering() bool {
	return m.view.Question != nil && (m.question.field != nil || !m.question.meanwhile)
}

// answer reports whether the question has used up a message. Enter is left for
// chat until something is typed or marked, so that a turn that has just begun
// cannot take it by surprise.
func (m *match) answer(msg tea.Msg) bool {
	q := m.view.Question
	if q == nil {
		return false
	}
	press, _ := msg.(ui.Key)
	if field := m.question.field; field != nil {
		pasted, _ := msg.(keys.UnmarkedPaste)
		switch entered := ui.Pressed(msg, ui.Enter) || pasted.Code == tea.KeyEnter; {
		case ui.Pressed(msg, typingKeys), entered && field.Value() == "":
			return false
		case entered:
			m.send(sim.Answer{Line: field.Value()})
		default:
			field.Update(msg)
		}
		return true
	}
	switch step := ui.Step(msg, previousChoice, nextChoice); {
	case step != 0:
		q.Cursor = (max(q.Cursor+step, -1) + len(q.Choices)) % len(q.Choices)
	case press.IsRepeat:
		return false
	case ui.Pressed(msg, ui.Choose) && q.Cursor >= 0:
		m.send(sim.Answer{Choice: q.Cursor})
	case len(press.Name) == 1 && int(press.Name[0]-'1') < min(len(q.Choices), hud.NumberedChoices):
		m.send(sim.Answer{Choice: int(press.Name[0] - '1')})
	default:
		return false
	}
	return true
}

// send takes the question off the screen, unless the answer is refused.
func (m *match) send(answer sim.Answer) {
	given := &protocol.Answer{Question: m.question.id, Choice: uint32(answer.Choice), Line: answer.Line}
	if err := request.Answer.Do(m.env.Ctx, m.env.Visit, given); err != nil {
		m.env.News = canvas.Bad.Span(err.Error())
		return
	}
	m.view.Question = nil
	m.view.StopLooking()
}
