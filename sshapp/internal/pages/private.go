package pages

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/options"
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
	p.form.Submit = func() tea.Cmd { return p.join(room.Request{IfNew: p.options == untouched, Options: p.options}) }
	p.layOut()
	return p
}

func (p *privateRoom) layOut() {
	p.form.Rows = slices.Concat([]ui.Row{{Label: "Name", Field: p.name}}, optionRows(&p.options, p.env.games(), anyOption), []ui.Row{
		{Label: "Play in this room", Apart: true, Note: func() string { return "If it is new, it is yours." }},
		{Label: "Watch this room", Submit: func() tea.Cmd { return p.join(room.Request{Watch: true}) }},
	})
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

func (p *privateRoom) Typing() bool { return p.form.Typing() }

func (p *privateRoom) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if ui.Pressed(msg, ui.Back) {
		return p, ui.Close(nil)
	}
	defer p.layOut()
	return p, p.env.Fill(&p.form, msg)
}

func (p *privateRoom) View() tea.View {
	// The invitation carries the options, since the friend may be the first to arrive.
	_, game := options.Form(p.options, p.env.games())
	ssh, url := p.env.Visit.InviteAhead(game.Name, p.name.Value(), options.Changed(p.options, game)...)
	invitation := canvas.Lines("",
		canvas.Dim.Text(ui.If(p.env.Narrow(), "", "The room is not listed. ")+"Send a friend either of these:"),
		canvas.Copyable(ssh, p.env.BodyWidth()),
		canvas.Copyable(url, p.env.BodyWidth()))
	if p.env.Rows()-canvas.Height(invitation) < 5 { // the room shows it too
		invitation = ""
	}
	body := canvas.Lines(p.form.View(p.env.BodyWidth(), p.env.Rows()-canvas.Height(invitation)), invitation)
	return p.env.Sheet("Private room", body, p.env.FormKeys(&p.form, "go")...)
}
