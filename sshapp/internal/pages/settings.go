package pages

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/prefs"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// settings takes effect and is saved at each change, so the whole screen is its
// preview. After the settings comes a row for each game's keys.
type settings struct {
	env    *Env
	form   ui.Form
	sample *sim.Board
}

// Settings returns the page of terminal settings.
func Settings(env *Env) tea.Model {
	p := &settings{env: env}
	for _, setting := range prefs.All {
		p.form.Rows = append(p.form.Rows, ui.Row{
			Label: setting.Label,
			Value: func() string { return env.Saved.Value(setting) },
			Change: func(step int) tea.Cmd {
				value := ui.Next(setting.Values, env.Saved.Value(setting), step)
				return env.save(setting.Name, ui.If(value == setting.Values[0], "", value))
			},
		})
	}
	for i, game := range env.games() {
		open := func(int) tea.Cmd { return ui.Open(&rebinding{env: env, game: &game}) }
		p.form.Rows = append(p.form.Rows, ui.Row{Label: "Keys for " + game.Name, Apart: i == 0, Change: open})
	}
	return p
}

// sampleBoard answers with the opening position of a full round of the first game.
func (e *Env) sampleBoard() tea.Msg {
	game := &e.games()[0]
	round := sim.Settings{Mode: game.Modes[0]}
	if len(game.Maps) > 0 {
		round.Map = game.Maps[0]
	}
	match := game.New(round)
	for seat := range game.Seats {
		match.Join(sim.Seat(seat + 1))
	}
	var scene sim.Scene
	match.Paint(&scene)
	return &scene.Board
}

func (p *settings) Init() tea.Cmd { return ui.If(p.sample == nil, p.env.sampleBoard, nil) }

func (p *settings) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if board, ok := msg.(*sim.Board); ok {
		p.sample = board
	} else if ui.Pressed(msg, ui.Back) {
		return p, ui.Close(nil)
	}
	return p, p.form.Update(msg)
}

func (p *settings) View() tea.View {
	const formWidth = 36
	help := "Give any control another key."
	if int(p.form.Cursor) < len(prefs.All) {
		help = prefs.All[p.form.Cursor].Help
	}
	const helpRows = 3
	e := p.env
	body := canvas.Lines(p.form.View(formWidth, e.Rows()-helpRows-1), "", canvas.Dim.Wrap(help, ui.If(e.Narrow(), e.BodyWidth(), 32)))
	if !e.Narrow() {
		body = canvas.Beside(body, formWidth, p.preview(e.BodyWidth()-formWidth))
	} else if e.Rows()-canvas.Height(body) > previewRows {
		body = canvas.Lines(canvas.Fit(body, e.BodyWidth(), e.Rows()-previewRows), p.preview(e.BodyWidth()))
	}
	return p.env.Sheet("Settings", body, ui.Move, ui.Change, ui.Back)
}

const previewRows = 12

// preview shows the first game, and its keys.
func (p *settings) preview(width int) string {
	height := min(previewRows, p.env.Rows())
	e, picture := p.env, ""
	if p.sample != nil {
		picture = canvas.Picture(p.sample, image.Pt(width-2, height-2), e.Look)
	}
	lines := []string{canvas.Boxed("Preview", picture, width, height)}
	for _, hint := range e.Layout.Hints(e.Saved.Controls(&e.games()[0]), true) {
		lines = append(lines, "  "+canvas.Warm.Text(canvas.Pad(hint.Keys, 7))+canvas.Dim.Text(hint.Label))
	}
	return canvas.Lines(lines...)
}
