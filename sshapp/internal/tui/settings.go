package tui

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/prefs"
)

// settings takes effect and is saved at each change, so the whole screen is its
// preview. After the settings comes a row for each game's keys.
type settings struct {
	*session
	cursor
	sample *sim.Board
}

func (p *settings) update(key string, _ tea.Msg) {
	game := int(p.cursor) - len(prefs.All)
	step := sideways(key)
	if key == "enter" {
		step = 1
	}
	switch {
	case key == "esc":
		p.back()
	case p.move(key, len(prefs.All)+len(p.games())) || step == 0:
	case game >= 0:
		p.open(&rebinding{session: p.session, game: &p.games()[game]})
	default:
		setting := prefs.All[p.cursor]
		value := next(setting.Values, p.saved.Value(setting), step)
		p.save(setting.Name, pick(value == setting.Values[0], "", value))
	}
}

func (s *session) save(name, value string) {
	s.refused(s.visit.SaveSetting(name, value))
	s.loadSettings()
}

// loadSettings reads the visit's settings, and updates what follows from them.
func (s *session) loadSettings() {
	s.saved = s.visit.Settings()
	s.layout = s.saved.Layout()
	s.pilot.ReleaseAll()
	if s.saved.Value(prefs.Releases) == "off" {
		s.pilot.Releases = false
	}
	if s.match != nil {
		s.pilot.Start(s.saved.Controls(s.match.info.Game))
	}
}

func (p *settings) draw(c canvas.Canvas, area image.Rectangle) {
	body := p.frame(c, area, "Settings", canvas.Hints("↑↓", "move", "←→", "change", "Esc", "back"))
	var rows []string
	help := "Give any control another key."
	for i, setting := range prefs.All {
		rows = append(rows, option(setting.Label, p.saved.Value(setting), i == int(p.cursor)))
		if i == int(p.cursor) {
			help = setting.Help
		}
	}
	rows = append(rows, "")
	for i, game := range p.games() {
		rows = append(rows, canvas.Choice(canvas.Pad("Keys for "+game.Name, 29), len(prefs.All)+i == int(p.cursor)))
	}
	left, right := split(body, 36)
	c.Styled(left, canvas.Lines(append(rows, "", canvas.Dim.Wrap(help, 32))...))
	p.drawPreview(c, right)
}

// drawPreview shows the opening of the first game, and its keys.
func (p *settings) drawPreview(c canvas.Canvas, area image.Rectangle) {
	game := &p.games()[0]
	box := image.Rect(area.Min.X, area.Min.Y, area.Max.X, area.Min.Y+12)
	c.Box(box, "Preview")
	c.Board(box.Inset(1), p.sampleBoard(game), c.Depth)
	y := box.Max.Y
	for _, hint := range p.layout.Hints(p.saved.Controls(game), true) {
		if y < area.Max.Y {
			c.Write(area.Min.X+2, y, canvas.Warm.Span(canvas.Pad(hint.Keys, 7)), canvas.Dim.Span(hint.Label))
			y++
		}
	}
}

// sampleBoard returns the opening position of a full round.
func (p *settings) sampleBoard(game *sim.Game) *sim.Board {
	if p.sample != nil {
		return p.sample
	}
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
	p.sample = &scene.Board
	return p.sample
}
