package tui

import (
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// A cursor is the chosen row of a list.
type cursor int

// move follows a key up or down a list of so many rows, and reports whether it
// was such a key. W and S, and J and K, serve beside the arrows.
func (c *cursor) move(key string, rows int) bool {
	step := map[string]int{"up": -1, "w": -1, "k": -1, "shift+tab": -1, "down": 1, "s": 1, "j": 1, "tab": 1}[key]
	*c = cursor(cycle(min(int(*c), rows-1), step, rows))
	return step != 0
}

// window returns the rows to show, in a space for so many.
func (c cursor) window(rows, space int) (first, end int) {
	first = max(0, min(int(c)-space/2, rows-space))
	return first, min(rows, first+space)
}

func cycle(index, step, length int) int {
	if length <= 0 {
		return 0
	}
	return (max(index, 0) + step + length) % length
}

// sideways returns the step through a row's values that a key asks for.
func sideways(key string) int {
	return map[string]int{"left": -1, "a": -1, "right": 1, "d": 1, "space": 1}[key]
}

// option is a row whose value is changed with the left and right keys.
func option(label, value string, chosen bool) string {
	if chosen {
		value = "‹ " + value + " ›"
	} else {
		value = "  " + value
	}
	return canvas.Choice(canvas.Pad(label, 12)+canvas.Pad(value, 17), chosen)
}

// An item is a row that does something.
type item struct {
	label, help string
	choose      func()
}

// A menu is a cursor over items, which are made anew for each use.
type menu struct{ cursor }

func (m *menu) press(key string, items []item) {
	if !m.move(key, len(items)) && (key == "enter" || key == "space") {
		m.chosen(items).choose()
	}
}

func (m *menu) chosen(items []item) item { return items[min(int(m.cursor), len(items)-1)] }

func (m *menu) render(items []item, width, rows int) string {
	var lines []string
	first, end := m.window(len(items), rows)
	for i := first; i < end; i++ {
		lines = append(lines, canvas.Choice(canvas.Pad(items[i].label, width), i == min(int(m.cursor), len(items)-1)))
	}
	return canvas.Lines(lines...)
}

// keyName names a key press for the menus: a letter by its place, and any other
// key as Bubble Tea does. It is empty for other messages.
func (s *session) keyName(msg tea.Msg) string {
	press, ok := msg.(tea.KeyPressMsg)
	if !ok {
		return ""
	}
	key := press.Key()
	key.Mod &= tea.ModShift | tea.ModCtrl | tea.ModAlt | tea.ModSuper
	switch place := s.layout.Place(key); {
	case key.Code == tea.KeyKpEnter:
		return "enter"
	case key.Text == "?" || key.Text == "/":
		return key.Text
	case place != "" && key.Mod&^tea.ModShift == 0:
		return place
	default:
		return key.Keystroke()
	}
}
