package tui

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// welcome asks for a name on a key's first visit.
type welcome struct {
	*session
	name *field
}

// greet begins a session that named no room.
func (s *session) greet(user string) {
	if s.visit.CanRegister() {
		name, _ := s.visit.ProposeName(s.ctx, user) // if it is refused, the player types one
		s.open(&welcome{session: s, name: newField(name, answerLimit)})
	} else if held, dropped, _ := s.member.Held(); dropped {
		s.resume(held)
	}
}

func (w *welcome) update(key string, msg tea.Msg) {
	switch key {
	case "enter":
		if !w.refused(w.register(w.name.value())) {
			w.back()
		}
	case "tab":
		w.back()
		w.askForLinkCode()
	case "esc":
		w.back()
	default:
		w.name.update(msg)
	}
}

func (w *welcome) draw(c canvas.Canvas, area image.Rectangle) {
	body := drawLogo(c, area, w.caption())
	body.Min.X += 15
	rest := drawField(c, body, canvas.Lines("", canvas.Bright.Strong("Welcome! What is your name?")), w.name)
	c.Styled(rest, canvas.Lines(
		canvas.Dim.Text("Your SSH key keeps it, with your stats."), "",
		canvas.Hints("Enter", "take this name"),
		canvas.Hints("Tab  ", "I have an account: enter a link code"),
		canvas.Hints("Esc  ", "play as a guest")))
	w.drawNews(c, rest)
}
