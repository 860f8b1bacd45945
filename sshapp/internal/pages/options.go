package pages

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// optionRows returns the rows of a form that change a room's options, which must be complete.
func optionRows(env *Env, o *spec.Options) []ui.Row {
	games := env.games()
	index := func() int { return slices.IndexFunc(games, func(g sim.Game) bool { return g.Name == o.Game }) }
	game := func() *sim.Game { return &games[index()] }
	row := func(label string, value, note func() string, change func(step int)) ui.Row {
		return ui.Row{Label: label, Value: value, Note: note, Change: func(step int) tea.Cmd {
			before := *o
			change(step)
			*o = o.After(before, game())
			return nil
		}}
	}
	botsNote := func() string { return ui.If(o.ModeOf(game()).Cooperative, "This mode has none.", "") }
	return []ui.Row{
		row("Game", func() string { return o.Game }, func() string { return game().Summary },
			func(step int) { o.Game = games[ui.Cycle(index(), step, len(games))].Name }),
		row("Mode", func() string { return o.Mode }, func() string { return o.ModeOf(game()).Goal },
			func(step int) { o.Mode = ui.Next(game().Modes, o.ModeOf(game()), step).Name }),
		row("Map", func() string { return cmp.Or(o.Map, ui.If(len(game().Maps) == 0, "none", "all in turn")) }, nil,
			func(step int) { o.Map = ui.Next(mapNames(game()), o.Map, step) }),
		row("Seats", func() string { return strconv.Itoa(o.Seats) }, nil,
			func(step int) { o.Seats = 1 + ui.Cycle(o.Seats-1, step, o.Usual(game()).Seats) }),
		row("Bots", func() string { return string(o.Bots) }, botsNote,
			func(step int) {
				o.Bots = ui.Next([]sim.Level{room.NoBots, sim.Easy, sim.Normal, sim.Insane}, o.Bots, step)
			}),
		row("How many", func() string {
			return ui.If(o.Bots == room.NoBots, "none", ui.If(o.BotCount == 0, "fill up", strconv.Itoa(o.BotCount)))
		}, nil,
			func(step int) {
				o.BotCount, o.Bots = ui.Cycle(o.BotCount, step, game().Seats), ui.If(o.Bots == room.NoBots, sim.Normal, o.Bots)
			}),
		row("Round", func() string { return spec.Length(o.RoundTime) }, nil, func(step int) {
			times := []time.Duration{o.RoundTime, o.Usual(game()).RoundTime, time.Minute, 2 * time.Minute, 3 * time.Minute, 5 * time.Minute, 10 * time.Minute}
			slices.Sort(times)
			o.RoundTime = ui.Next(slices.Compact(times), o.RoundTime, step)
		}),
	}
}

func mapNames(game *sim.Game) []string {
	names := []string{""}
	for _, m := range game.Maps {
		names = append(names, m.Name)
	}
	return names
}

// roomOptions is the form with which whoever is in charge changes their room.
type roomOptions struct {
	env     *Env
	form    ui.Form
	options spec.Options
}

func newRoomOptions(env *Env) tea.Model {
	p := &roomOptions{env: env, options: env.Panel.Next}
	p.form.Rows = append(optionRows(env, &p.options), ui.Row{Label: "Use these options", Apart: true})
	p.form.Submit = func() tea.Cmd {
		o := p.options
		return env.order(ui.Close(nil), spec.Set, o.Settings()...)
	}
	return p
}

func (p *roomOptions) Init() tea.Cmd { return nil }

func (p *roomOptions) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if ui.Pressed(msg, ui.Back) {
		return p, ui.Close(nil)
	}
	return p, p.form.Update(msg)
}

func (p *roomOptions) View() tea.View {
	body := canvas.Lines(p.form.View(), "", canvas.Dim.Text("A round that is in play keeps its own."))
	return p.env.Sheet("Options of room "+p.env.Room.Name, body, ui.Move, ui.Change, ui.For("use", ui.Enter), ui.Back)
}
