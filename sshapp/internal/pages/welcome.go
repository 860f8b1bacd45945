package pages

import (
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// welcome asks for a name on a key's first visit.
type welcome struct {
	env  *Env
	name *ui.Field
}

func newWelcome(env *Env, proposal string) tea.Model {
	return &welcome{env: env, name: ui.NewField(proposal, ui.AnswerLimit)}
}

func (w *welcome) Init() tea.Cmd { return nil }

func (w *welcome) Typing() bool { return true }

// skips reports whether Enter does what Esc does, which a phone may lack.
func (w *welcome) skips() bool { return w.env.Phone && w.name.Value() == "" }

func (w *welcome) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch {
	case ui.Pressed(msg, ui.Back) || ui.Pressed(msg, ui.Enter) && w.skips():
		return w, ui.Close(nil)
	case ui.Pressed(msg, ui.Enter):
		name := w.name.Value()
		return w, ui.Try(func() error { return w.env.register(name) }, ui.Close(nil))
	case ui.Pressed(msg, ui.Tab):
		return w, ui.Close(w.env.askForLinkCode())
	}
	w.name.Update(msg)
	return w, nil
}

func (w *welcome) View() tea.View {
	const indent = 15
	e, hints := w.env, []string{canvas.Hints("Enter", "take this name"), canvas.Hints("Tab  ", "I have an account: enter a link code"), canvas.Hints("Esc  ", "play as a guest")}
	if e.Phone {
		hints[0] = canvas.Hints("Enter", ui.If(w.skips(), "play as a guest", "take this name"))
		hints[1] = canvas.Hints("Tab  ", "I have an account")
		hints[2] = canvas.Dim.Wrap("With no name you are a guest, who can enter a link code under Account.", e.asideWidth())
	}
	body := canvas.Lines("",
		canvas.Bright.Strong("Welcome! What is your name?"),
		w.name.Boxed(e.homeWidth()),
		canvas.Dim.Wrap("Your SSH key keeps it, with your stats.", e.homeWidth()), "", canvas.Lines(hints...))
	if e.small() {
		return e.underHeading(e.WithNews(body, e.homeWidth(), e.rowsUnderHeading()))
	}
	return e.underLogo(canvas.Indent(indent, e.WithNews(body, logoWidth-indent, e.PageRows()-logoHeight)))
}
