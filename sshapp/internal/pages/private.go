package pages

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// privateRoom is the form that makes a room, or enters one by its name.
type privateRoom struct {
	env     *Env
	form    ui.Form
	name    *ui.Field
	options spec.Options
}

func newPrivateRoom(env *Env) tea.Model {
	untouched := spec.Options{}.Complete(&env.games()[0])
	p := &privateRoom{env: env, name: ui.NewField(arcade.ProposeRoom(), 32), options: untouched}
	p.form.Submit = func() tea.Cmd {
		o := p.options
		return p.join(room.Request{IfNew: o == untouched, Options: spec.Options{Game: o.Game, Mode: o.Mode, Map: o.Map, Bots: o.Bots, BotCount: o.BotCount, Seats: o.Seats, RoundTime: o.RoundTime}})
	}
	p.form.Rows = slices.Concat([]ui.Row{{Label: "Name", Field: p.name}}, optionRows(env, &p.options), []ui.Row{
		{Label: "Play in this room", Apart: true, Note: func() string { return "If it is new, it is yours." }},
		{Label: "Watch this room", Submit: func() tea.Cmd { return p.join(room.Request{Watch: true}) }},
	})
	return p
}

func (p *privateRoom) join(request room.Request) tea.Cmd {
	request.Room = p.name.Value()
	if request.Room == "" {
		p.form.Cursor = 0
		return ui.Reply(ui.News(canvas.Bad.Span("The room needs a name.")))
	}
	return p.env.Join(request)
}

func (p *privateRoom) Init() tea.Cmd { return nil }

func (p *privateRoom) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if ui.Pressed(msg, ui.Back) {
		return p, ui.Close(nil)
	}
	return p, p.form.Update(msg)
}

func (p *privateRoom) View() tea.View {
	ssh, url := p.env.Visit.Invite(p.options.Game, p.name.Value())
	body := canvas.Lines(p.form.View(), "",
		canvas.Dim.Text("The room is not listed. Send a friend either of these:"),
		canvas.Accent.Wrap(ssh, ui.BodyWidth),
		canvas.Accent.Wrap(url, ui.BodyWidth))
	return p.env.Sheet("Private room", body, ui.Move, ui.Change, ui.For("go", ui.Enter), ui.Back)
}
