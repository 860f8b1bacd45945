package pages

import (
	"slices"
	"strconv"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// privateRoom is the form that makes a room, or enters one by its name.
type privateRoom struct {
	env  *Env
	form ui.Form
	name *ui.Field
	game *sim.Game
	// request holds the options. Its Room is filled in from the name.
	request room.Request
}

func newPrivateRoom(env *Env) tea.Model {
	p := &privateRoom{env: env, name: ui.NewField(arcade.ProposeRoom(), 32)}
	p.setGame(&env.games()[0])
	r := &p.request
	option := func(label string, value, note func() string, change func(step int)) ui.Row {
		return ui.Row{Label: label, Value: value, Note: note, Change: func(step int) tea.Cmd {
			change(step)
			return nil
		}}
	}
	p.form.Submit = func() tea.Cmd { return p.join(*r) }
	p.form.Rows = []ui.Row{
		{Label: "Name", Field: p.name},
		option("Game", func() string { return r.Game }, func() string { return p.game.Summary }, p.changeGame),
		option("Mode", func() string { return r.Mode }, func() string { return p.mode().Goal },
			func(step int) { r.Mode = ui.Next(p.game.Modes, p.mode(), step).Name }),
		option("Map", p.mapName, nil, p.changeMap),
		option("Seats", func() string { return strconv.Itoa(r.Seats) }, nil,
			func(step int) { r.Seats = 1 + ui.Cycle(r.Seats-1, step, p.game.Seats) }),
		option("Bots", func() string { return string(r.Bots) }, nil,
			func(step int) {
				r.Bots = ui.Next([]sim.Level{room.NoBots, sim.Easy, sim.Normal, sim.Insane}, r.Bots, step)
			}),
		option("Round", func() string { return canvas.Clock(r.RoundTime) }, nil, p.changeTime),
		{Label: "Play in this room", Apart: true, Note: func() string { return "It is made if it is not there." }},
		{Label: "Watch this room", Submit: func() tea.Cmd { return p.join(room.Request{Watch: true}) }},
	}
	return p
}

func (p *privateRoom) setGame(game *sim.Game) {
	p.game = game
	p.request = room.Request{Game: game.Name, Mode: game.Modes[0].Name, Bots: sim.Normal, Seats: game.Seats, RoundTime: game.RoundTime}
}

func (p *privateRoom) changeGame(step int) {
	games := p.env.games()
	index := slices.IndexFunc(games, func(g sim.Game) bool { return g.Name == p.game.Name })
	p.setGame(&games[ui.Cycle(index, step, len(games))])
}

func (p *privateRoom) mode() sim.Mode {
	return p.game.Modes[slices.IndexFunc(p.game.Modes, func(m sim.Mode) bool { return m.Name == p.request.Mode })]
}

func (p *privateRoom) mapName() string {
	return ui.If(p.request.Map == "", ui.If(len(p.game.Maps) == 0, "none", "all in turn"), p.request.Map)
}

func (p *privateRoom) changeMap(step int) {
	names := []string{""}
	for _, m := range p.game.Maps {
		names = append(names, m.Name)
	}
	p.request.Map = ui.Next(names, p.request.Map, step)
}

func (p *privateRoom) changeTime(step int) {
	times := []time.Duration{p.game.RoundTime, time.Minute, 2 * time.Minute, 3 * time.Minute, 5 * time.Minute, 10 * time.Minute}
	slices.Sort(times)
	p.request.RoundTime = ui.Next(slices.Compact(times), p.request.RoundTime, step)
}

func (p *privateRoom) join(request room.Request) tea.Cmd {
	if request.Room = p.name.Value(); request.Room == "" {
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
	ssh, url := p.env.Visit.Invite(p.request.Game, p.name.Value())
	body := canvas.Lines(p.form.View(), "",
		canvas.Dim.Text("The room is not listed. Send a friend either of these:"),
		canvas.Accent.Wrap(ssh, ui.BodyWidth),
		canvas.Accent.Wrap(url, ui.BodyWidth))
	return p.env.Sheet("Private room", body, ui.Move, ui.Change, ui.For("go", ui.Enter), ui.Back)
}
