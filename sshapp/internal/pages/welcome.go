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

func (w *welcome) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch {
	case ui.Pressed(msg, ui.Enter):
		name := w.name.Value()
		return w, ui.Try(func() error { return w.env.register(name) }, ui.Close(nil))
	case ui.Pressed(msg, ui.Tab):
		return w, ui.Close(w.env.askForLinkCode())
	case ui.Pressed(msg, ui.Back):
		return w, ui.Close(nil)
	}
	w.name.Update(msg)
	return w, nil
}

func (w *welcome) View() tea.View {
	const indent = 15
	body := canvas.Lines("",
		canvas.Bright.Strong("Welcome! What is your name?"),
		w.name.Boxed(),
		canvas.Dim.Text("Your SSH key keeps it, with your stats."), "",
		canvas.Hints("Enter", "take this name"),
		canvas.Hints("Tab  ", "I have an account: enter a link code"),
		canvas.Hints("Esc  ", "play as a guest"))
	return w.env.underLogo(canvas.Indent(indent, w.env.WithNews(body, logoWidth-indent, w.env.PageRows()-logoHeight)))
}
