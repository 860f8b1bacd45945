package tui

import (
	"image"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/hud"
	"github.com/hovershell/hovershell/sshapp/internal/prefs"
)

// rebinding lists a game's controls, and gives one the next key pressed.
type rebinding struct {
	*session
	cursor
	game      *sim.Game
	listening bool
}

func (r *rebinding) update(key string, msg tea.Msg) {
	switch {
	case key == "esc" && !r.listening:
		r.back()
	case key == "" || len(r.game.Controls) == 0:
	case r.listening:
		r.listening = false
		r.hearKey(key, r.layout.Place(msg.(tea.KeyPressMsg).Key()))
	case key == "enter":
		r.listening = true
	case key == "backspace" || key == "delete":
		r.bind("")
	default:
		r.move(key, len(r.game.Controls))
	}
}

func (r *rebinding) hearKey(key, place string) {
	switch {
	case key == "esc":
	case place != key || place == hud.ReadyPlace || key == "?" || key == "/":
		r.news = canvas.Bad.Span("That key cannot be a control. Use a letter, a digit, an arrow or Space.")
	default:
		r.bind(place)
	}
}

func (r *rebinding) bind(place string) {
	r.save(prefs.BindingsName(r.game), r.saved.Rebind(r.game, r.game.Controls[r.cursor].Name, place))
}

func (r *rebinding) draw(c canvas.Canvas, area image.Rectangle) {
	body := r.frame(c, area, "Keys for "+r.game.Name, canvas.Hints("↑↓", "move", "Enter", "change", "Backspace", "reset", "Esc", "back"))
	controls := r.saved.Controls(r.game)
	var rows []string
	first, end := r.window(len(controls), body.Dy())
	for i := first; i < end; i++ {
		var labels []string
		for _, place := range controls[i].Keys {
			labels = append(labels, r.layout.Label(place))
		}
		keys, chosen := pick(len(labels) == 0, "no key", strings.Join(labels, " or ")), i == int(r.cursor)
		if chosen && r.listening {
			keys = "press a key"
		}
		rows = append(rows, canvas.Choice(canvas.Columns{22, 14}.Row(controls[i].Name, keys), chosen))
	}
	c.Styled(body, canvas.Lines(rows...))
}
