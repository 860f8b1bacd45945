package pages

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/hud"
	"github.com/hovershell/hovershell/sshapp/internal/prefs"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

var resetKey = ui.Bind("Backspace", "reset", "backspace", "delete", "r")

// rebinding lists a game's controls, and gives one the next key pressed.
type rebinding struct {
	env       *Env
	game      *sim.Game
	cursor    ui.Cursor
	listening bool
}

func (r *rebinding) Init() tea.Cmd { return nil }

func (r *rebinding) Typing() bool { return r.listening }

func (r *rebinding) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	switch press, isKey := msg.(ui.Key); {
	case !isKey:
	case r.listening:
		r.listening, cmd = false, r.hear(press)
	case ui.Pressed(press, ui.Back):
		cmd = ui.Close(nil)
	case len(r.game.Controls) == 0:
	case ui.Pressed(press, ui.Enter):
		r.listening = true
	case ui.Pressed(press, resetKey):
		cmd = r.bind("")
	default:
		r.cursor.Move(press, len(r.game.Controls))
	}
	return r, cmd
}

func (r *rebinding) hear(press ui.Key) tea.Cmd {
	switch {
	case ui.Pressed(press, ui.Back):
		return nil
	case press.Place != press.Name || press.Place == hud.ReadyPlace || press.Name == "?" || press.Name == "/":
		return ui.Reply(ui.News(canvas.Bad.Span("That key cannot be a control. Use a letter, a digit, an arrow or Space.")))
	default:
		return r.bind(press.Place)
	}
}

func (r *rebinding) bind(place string) tea.Cmd {
	return r.env.save(prefs.BindingsName(r.game), r.env.Saved.Rebind(r.game, r.game.Controls[r.cursor].Name, place))
}

func (r *rebinding) cells(control sim.Control) []any {
	var labels []string
	for _, place := range control.Keys {
		labels = append(labels, r.env.Layout.Label(place))
	}
	if r.listening && control.Name == r.game.Controls[r.cursor].Name {
		return []any{control.Name, "press a key"}
	}
	return []any{control.Name, ui.If(len(labels) == 0, "no key", strings.Join(labels, " or "))}
}

func (r *rebinding) View() tea.View {
	table := ui.Table[sim.Control]{Columns: canvas.Columns{22, 14}, Cells: r.cells, Rows: r.env.Saved.Controls(r.game), Cursor: r.cursor}
	return r.env.Sheet("Keys for "+r.game.Name, table.View(r.env.BodyWidth(), r.env.Rows()), ui.Move, ui.For("change", ui.Enter), resetKey, ui.Back)
}
