package pages

import (
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// optionRows returns a form's rows for some of the table, which change complete options.
// Each change may bring other rows, so a form asks again after every key.
func optionRows(o *spec.Options, games []sim.Game, wanted func(options.Option) bool) (rows []ui.Row) {
	table, game := options.Form(*o, games)
	for _, option := range table {
		if !wanted(option) {
			continue
		}
		rows = append(rows, ui.Row{
			Label: option.Label,
			Value: func() string { return option.Shown(*o) },
			Note:  func() string { return option.Note(*o, game) },
			Change: func(step int) tea.Cmd {
				value := option.Value(*o)
				next := options.Setting{Name: option.Name, Value: ui.Next(option.Offered(value), value, step)}
				if changed, err := options.Change(*o, []options.Setting{next}, games); err == nil {
					*o = changed
				}
				return nil
			},
		})
	}
	return rows
}

func anyOption(options.Option) bool { return true }

// roomOptions is the form with which whoever is in charge changes their room.
type roomOptions struct {
	env     *Env
	form    ui.Form
	options spec.Options
	// opened is what the form began with.
	opened spec.Options
}

func newRoomOptions(env *Env) tea.Model {
	p := &roomOptions{env: env, options: env.Panel.Next, opened: env.Panel.Next}
	p.form.Submit = func() tea.Cmd { return p.use(ui.Close(nil)) }
	p.layOut()
	return p
}

func (p *roomOptions) use(then tea.Cmd) tea.Cmd {
	return p.env.order(then, spec.Set, options.Words(p.options, p.env.games())...)
}

func (p *roomOptions) useAndRestart() tea.Cmd {
	backToTheGame := ui.Close(ui.Close(nil))
	return p.env.confirmRestart(p.use(p.env.order(backToTheGame, spec.Restart)))
}

func (p *roomOptions) layOut() {
	p.form.Rows = append(optionRows(&p.options, p.env.games(), anyOption), ui.Row{Label: "Use these options", Apart: true})
	if p.env.Room.Phase == room.Playing {
		p.form.Rows = append(p.form.Rows, ui.Row{Label: "Use them, and restart", Submit: p.useAndRestart})
	}
	p.form.Cursor = min(p.form.Cursor, ui.Cursor(len(p.form.Rows)-1))
}

func (p *roomOptions) Init() tea.Cmd { return nil }

func (p *roomOptions) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if ui.Pressed(msg, ui.Back) && p.options == p.opened {
		return p, ui.Close(nil)
	}
	if ui.Pressed(msg, ui.Back) {
		return p, p.env.Offer("Changed options", "You have changed the options, and they are not in use yet.",
			ui.Does("Use them", p.form.Submit()), ui.Does("Drop the changes", ui.Close(nil)))
	}
	defer p.layOut()
	return p, p.form.Update(msg)
}

func (p *roomOptions) View() tea.View {
	note := canvas.Lines("", p.env.Fold(canvas.Dim.Text("A round that is in play keeps its own.")))
	body := canvas.Lines(p.form.View(p.env.BodyWidth(), p.env.Rows()-canvas.Height(note)), note)
	return p.env.Sheet("Options of room "+p.env.Room.Name, body, ui.Move, ui.Change, ui.For("use", ui.Enter), ui.Back)
}
