package keys

import (
	"bytes"
	"image"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// What a terminal says of itself, when it is asked.
type (
	// CellSize is in pixels.
	CellSize image.Point
	// HasGraphics is its OK to a command of the kitty graphics protocol.
	HasGraphics struct{}
	// Version is its name and its release.
	Version string
)

// These begin the answers that are strings.
const graphicsReply, versionReply = "\x1b_G", "\x1bP>|"

const maxReply = 1024

// replyLength is eventLength for what may be a string with a prefix. A control character
// cuts one short, so that a string which never ends cannot swallow Enter or Ctrl+C.
func replyLength(data []byte, prefix string) int {
	if !strings.HasPrefix(prefix, string(data[:min(len(data), len(prefix))])) {
		return 1
	}
	for i := len(prefix); i < len(data); i++ {
		switch c := data[i]; {
		case c == ansi.ESC && i+1 == len(data):
			return 0
		case c == ansi.ESC && data[i+1] == '\\':
			return i + 2
		case c < ' ' || i == maxReply:
			return i
		}
	}
	return 0
}

// takeReply reports whether an event was such a string.
func (d *decoder) takeReply(event []byte) bool {
	if version, ok := bytes.CutPrefix(event, []byte(versionReply)); ok {
		d.emit(Version(bytes.TrimSuffix(version, []byte("\x1b\\"))))
		return true
	}
	graphics := bytes.HasPrefix(event, []byte(graphicsReply))
	if graphics && bytes.HasSuffix(event, []byte(";OK\x1b\\")) {
		d.emit(HasGraphics{})
	}
	return graphics
}
