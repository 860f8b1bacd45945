package pages

import (
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

type output struct {
	env  *Env
	text ui.Text
	wide bool
}

// Output returns the page that shows what a chat command, such as /top, has printed.
func Output(env *Env, text string) tea.Model {
	return &output{env: env, text: ui.NewText(text), wide: canvas.Measure(text).X > ui.BodyWidth}
}

func (o *output) Init() tea.Cmd { return nil }

func (o *output) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if ui.Pressed(msg, ui.Back, ui.Enter) {
		return o, ui.Close(nil)
	}
	o.text.Update(msg, o.env.Rows())
	return o, nil
}

func (o *output) View() tea.View {
	down, across := ui.For("scroll", ui.Move), ui.For("sideways", ui.Change)
	down.SetEnabled(o.text.Overflows(o.env.Rows()))
	across.SetEnabled(o.wide)
	return o.env.Sheet("Answer", o.text.View(o.env.Rows()), down, across, ui.Back)
}
