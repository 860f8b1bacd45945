package keys

import (
	"bytes"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// maxPaste is room for a full line of chat in any script.
const maxPaste = 2048

// UnmarkedPaste is a key that seems to be part of a paste, from a terminal that does
// not mark its pastes. It may be typed into a field, and must do nothing else.
type UnmarkedPaste tea.KeyPressMsg

// takePaste keeps the start of a paste, and returns how much it has used.
func (d *decoder) takePaste(data []byte) int {
	end := []byte(ansi.BracketedPasteEnd)
	text, _, ended := bytes.Cut(data, end)
	if last := bytes.LastIndexByte(text, ansi.ESC); !ended && last >= 0 && bytes.HasPrefix(end, text[last:]) {
		text = text[:last]
	}
	d.pasted = append(d.pasted, text[:min(len(text), maxPaste-len(d.pasted))]...)
	if !ended {
		return len(text)
	}
	line := strings.Join(strings.Fields(ansi.Strip(strings.ToValidUTF8(string(d.pasted), ""))), " ")
	d.pasting, d.pasted = false, nil
	d.emit(tea.PasteMsg{Content: line})
	return len(text) + len(end)
}

// looksPasted reports whether data starts with more varied text than fingers
// put in one packet. Held keys that queued up behind a stall are not varied.
func looksPasted(data []byte) bool {
	const length, variety = 24, 10
	if len(data) < length {
		return false
	}
	var seen [256]bool
	kinds := 0
	for i, c := range data[:min(len(data), 2*length)] {
		if c < ' ' {
			return i >= length && kinds >= variety
		}
		if !seen[c] {
			seen[c] = true
			kinds++
		}
	}
	return kinds >= variety
}
