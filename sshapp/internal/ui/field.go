package ui

import (
	"strings"
	"unicode/utf8"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
)

// A Field is one line of text being typed.
type Field struct {
	input textinput.Model
	// proposed text is replaced by the first thing typed.
	proposed bool
}

// NewField returns a field of at most so many characters, which may propose a text.
func NewField(proposal string, limit int) *Field {
	input := textinput.New()
	input.CharLimit = limit
	input.KeyMap.Paste.SetEnabled(false) // it would read the server's clipboard
	input.SetVirtualCursor(false)        // it would blink, on a timer
	input.Focus()
	input.SetValue(proposal)
	return &Field{input: input, proposed: proposal != ""}
}

// Update takes keys and pastes.
func (f *Field) Update(msg tea.Msg) {
	var typed string
	switch input := msg.(type) {
	case Key:
		msg, typed = input.KeyPressMsg, input.Text
	case keys.UnmarkedPaste:
		msg, typed = tea.KeyPressMsg(input), input.Text
	case tea.PasteMsg:
		typed = input.Content
	default:
		return
	}
	if f.proposed && typed != "" {
		f.input.Reset()
	}
	f.proposed = false
	f.input, _ = f.input.Update(msg)
}

// Value returns the text, with no spaces round it.
func (f *Field) Value() string { return strings.TrimSpace(f.input.Value()) }

// Text returns all that is typed, and reports whether the cursor is at its end.
func (f *Field) Text() (text string, atEnd bool) {
	return f.input.Value(), f.input.Position() == f.Len()
}

// Set replaces the text, and puts the cursor at its end.
func (f *Field) Set(text string) {
	f.input.SetValue(text)
	f.input.CursorEnd()
}

// Len counts the characters typed.
func (f *Field) Len() int { return utf8.RuneCountInString(f.input.Value()) }

// View shows the text and its cursor in so many cells.
func (f *Field) View(cells int) string {
	text, cursor := []rune(f.input.Value()), f.input.Position()
	return canvas.Entry(string(text[:cursor]), string(text[cursor:]), cells)
}

// Boxed is View in a box of at most some width.
func (f *Field) Boxed(most int) string {
	width := min(38, most)
	return canvas.Boxed("", " "+f.View(width-4), width, 3)
}
