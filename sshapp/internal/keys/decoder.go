package keys

import (
	"bytes"
	"regexp"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// maxSequence bounds an escape sequence, with room for maxText code points. Of a
// longer one, the start and the last packet are kept.
const maxSequence = 4096

// A decoder finds where each event ends, across packets.
type decoder struct {
	emit    func(tea.Msg)
	events  uv.EventDecoder
	pending []byte
	// escaped means that a lone Esc has just been given up on.
	escaped bool
	// returned means that the last byte was a carriage return.
	returned bool
	pasting  bool
	pasted   []byte
	// flooding means that the rest of this packet is an unmarked paste.
	flooding bool
}

// feed decodes one read. More says that the packet goes on in the next.
func (d *decoder) feed(data []byte, more bool) {
	if d.escaped && lateTail.Match(data) {
		d.pending = append(d.pending, ansi.ESC)
	}
	d.escaped = false
	if string(data) == "\x03" { // Ctrl+C works even in a paste that never ends
		d.pasting, d.pasted = false, nil
	}
	d.pending = append(d.pending, data...)
	rest := d.pending
	for len(rest) > 0 {
		used := d.next(rest)
		if used == 0 {
			break
		}
		rest = rest[used:]
	}
	d.pending = append(d.pending[:0], rest[:min(len(rest), maxSequence)]...)
	d.flooding = d.flooding && more
}

// lateTail is an arrow key or an answer whose Esc came long before. Its letters must not count as keys.
var lateTail = regexp.MustCompile(`^([\[O][A-D]|\[\d+;\d+R|\[6;\d|_Gi=|P>\|)`)

func (d *decoder) awaitsEscape() bool {
	return !d.pasting && len(d.pending) == 1 && d.pending[0] == ansi.ESC
}

func (d *decoder) expire() {
	if d.awaitsEscape() {
		d.pending, d.escaped = d.pending[:0], true
		d.emit(tea.KeyPressMsg{Code: tea.KeyEscape})
	}
}

// next handles the first event, and returns its length, or 0 if it is not whole.
func (d *decoder) next(data []byte) int {
	if d.pasting {
		return d.takePaste(data)
	}
	length := eventLength(data)
	if length == 0 || length == 1 && data[0] >= utf8.RuneSelf {
		return length
	}
	if d.takeReply(data[:length]) {
		return length
	}
	d.flooding = d.flooding || looksPasted(data)
	switch text, typed, ok := kittyText(data[:length]); {
	case ok && typed:
		d.emit(Reporting{})
	case ok:
		d.emit(tea.PasteMsg{Content: decodeText(text)})
		return length
	}
	_, event := d.events.Decode(data[:length])
	afterReturn := d.returned
	d.returned = data[0] == '\r'
	if data[0] == '\n' {
		// Piped input ends its lines with LF, and some clients with CR LF.
		if afterReturn {
			return length
		}
		event = uv.KeyPressEvent{Code: uv.KeyEnter}
	}
	switch event := event.(type) {
	case uv.KeyPressEvent:
		if d.flooding {
			d.emit(UnmarkedPaste(event))
		} else {
			d.emit(tea.KeyPressMsg(event))
		}
	case uv.KeyReleaseEvent:
		d.emit(tea.KeyReleaseMsg(event))
	case uv.MouseClickEvent:
		d.emit(tea.MouseClickMsg(event))
	case uv.MouseReleaseEvent:
		d.emit(tea.MouseReleaseMsg(event))
	case uv.MouseWheelEvent:
		d.emit(tea.MouseWheelMsg(event))
	case uv.MouseMotionEvent:
		d.emit(tea.MouseMotionMsg(event))
	case uv.BlurEvent:
		d.emit(tea.BlurMsg{})
	case uv.CursorPositionEvent:
		d.emit(tea.CursorPositionMsg(event))
	case uv.CellSizeEvent:
		d.emit(CellSize{event.Width, event.Height})
	case uv.PasteStartEvent:
		d.pasting = true
	}
	return length
}

// eventLength returns 0 while an event is incomplete. Keys, the mouse and a
// cursor report go on from Esc with [ or O, and other answers with _G or P>|. Before anything
// else, Esc is the Esc key.
func eventLength(data []byte) int {
	switch {
	case !utf8.FullRune(data):
		return 0
	case data[0] != ansi.ESC:
		_, size := utf8.DecodeRune(data)
		return size
	case len(data) == 1:
		return 0
	case data[1] == '_':
		return replyLength(data, graphicsReply)
	case data[1] == 'P':
		return replyLength(data, versionReply)
	case data[1] != '[' && data[1] != 'O':
		return 1
	}
	fixed := 0
	switch {
	case bytes.HasPrefix(data, []byte("\x1b[M")): // the mouse, in its oldest encoding
		fixed = 6
	case bytes.HasPrefix(data, []byte("\x1b[[")): // F1 to F5 of the Linux console
		fixed = 4
	}
	if fixed > len(data) {
		return 0
	} else if fixed > 0 {
		return fixed
	}
	for i := 2; i < len(data); i++ {
		switch c := data[i]; {
		case c < ' ' || c > '~':
			return i
		case c >= '@' || c == '$':
			return i + 1
		}
	}
	return 0
}
