package tui

import (
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
)

// A field is one line of text being typed.
type field struct {
	input textinput.Model
	// proposed text is replaced by the first thing typed.
	proposed bool
}

func newField(proposal string, limit int) *field {
	input := textinput.New()
	input.CharLimit = limit
	input.KeyMap.Paste.SetEnabled(false) // it would read the server's clipboard
	input.SetVirtualCursor(false)        // it would blink, on a timer
	input.Focus()
	input.SetValue(proposal)
	return &field{input: input, proposed: proposal != ""}
}

func (f *field) update(msg tea.Msg) {
	var typed string
	if key, ok := msg.(keys.Unmarked); ok {
		msg = tea.KeyPressMsg(key)
	}
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		typed = msg.Text
	case tea.PasteMsg:
		typed = msg.Content
	default:
		return
	}
	if f.proposed && typed != "" {
		f.input.Reset()
	}
	f.proposed = false
	f.input, _ = f.input.Update(msg)
}

func (f *field) value() string { return strings.TrimSpace(f.input.Value()) }

func (f *field) view(cells int) string {
	text, cursor := []rune(f.input.Value()), f.input.Position()
	return canvas.Entry(string(text[:cursor]), string(text[cursor:]), cells)
}
