package ui

import (
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/keys"
)

// A Key is a key press, named so that a binding holds on any keyboard: a letter by
// its place, and any other key as Bubble Tea names it.
type Key struct {
	tea.KeyPressMsg
	Name string
	// Place is as [keys.Layout.Place] gives it.
	Place string
}

// NewKey names a press.
func NewKey(press tea.KeyPressMsg, layout keys.Layout) Key {
	plain := press.Key()
	plain.Mod &= tea.ModShift | tea.ModCtrl | tea.ModAlt | tea.ModSuper
	named := Key{KeyPressMsg: press, Place: layout.Place(plain)}
	switch {
	case plain.Code == tea.KeyKpEnter:
		named.Name = "enter"
	case plain.Text == "?" || plain.Text == "/":
		named.Name = plain.Text
	case named.Place != "" && plain.Mod&^tea.ModShift == 0:
		named.Name = named.Place
	default:
		named.Name = plain.Keystroke()
	}
	return named
}

// String is what [key.Matches] compares.
func (k Key) String() string { return k.Name }

// Pressed reports whether a message is a key of any of the bindings.
func Pressed(msg tea.Msg, bindings ...key.Binding) bool {
	k, ok := msg.(Key)
	return ok && key.Matches(k, bindings...)
}

// Bind returns a binding and its help. A label of one small letter is a place, and
// is shown as the player's keyboard has it.
func Bind(label, purpose string, names ...string) key.Binding {
	return key.NewBinding(key.WithKeys(names...), key.WithHelp(label, purpose))
}

// For returns a binding with another purpose in its help.
func For(purpose string, binding key.Binding) key.Binding {
	binding.SetHelp(binding.Help().Key, purpose)
	return binding
}

// The keys that most pages have.
var (
	Up    = Bind("↑", "up", "up", "w", "k", "shift+tab")
	Down  = Bind("↓", "down", "down", "s", "j", "tab")
	Move  = Bind("↑↓", "move", slices.Concat(Up.Keys(), Down.Keys())...)
	Left  = Bind("←", "previous", "left", "a", "h")
	Right = Bind("→", "next", "right", "d", "l", "space")
	// Change goes through the values of a row.
	Change = Bind("←→", "change", slices.Concat(Left.Keys(), Right.Keys())...)
	Enter  = Bind("Enter", "choose", "enter")
	// Choose is Enter where nothing can be typed or changed.
	Choose   = Bind("Enter", "choose", "enter", "space")
	Tab      = Bind("Tab", "next", "tab")
	Back     = Bind("Esc", "back", "esc")
	PageUp   = Bind("PgUp", "page up", "pgup")
	PageDown = Bind("PgDn", "page down", "pgdown")
	// The session sees Quit and Repaint before any page.
	Quit    = Bind("Ctrl+C", "quit", "ctrl+c")
	Repaint = Bind("Ctrl+L", "redraw", "ctrl+l")
)

// Sideways returns Left and Right for a page that has other uses for A, D and Space.
func Sideways(purpose string) (back, forward key.Binding) {
	return Bind("←→", purpose, "left", "h"), Bind("←→", purpose, "right", "l")
}

// Step returns -1 or 1 for a key of either binding, and 0 for any other message.
func Step(msg tea.Msg, back, forward key.Binding) int {
	switch {
	case Pressed(msg, back):
		return -1
	case Pressed(msg, forward):
		return 1
	default:
		return 0
	}
}
