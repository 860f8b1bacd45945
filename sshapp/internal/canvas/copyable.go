package canvas

import (
	"image"
	"strconv"
	"strings"

	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// In a Lip Gloss string, a copyable text lies between two sequences that take no cells,
// so that no border cuts it. The first has its bytes as parameters, and the second none.
const copyableMark = "\x1b[="

// Copyable returns lines that show a link or a command whole. One that is wider than
// the lines is drawn across the screen, through any borders, for the terminal to wrap.
func Copyable(text string, width int) string {
	var parameters []string
	for _, b := range []byte(text) {
		parameters = append(parameters, strconv.Itoa(int(b)))
	}
	shown := Accent.Text(text)
	if cells := screen.Width(text); cells > width {
		shown = strings.Repeat("\n", (cells-1)/width) + strings.Repeat(" ", width) // which widens a dialog
	}
	return copyableMark + strings.Join(parameters, ";") + "m" + shown + copyableMark + "m"
}

// HasCopyable reports whether a Lip Gloss string must be painted with the whole screen.
func HasCopyable(text string) bool { return strings.Contains(text, copyableMark) }

// A copyable is the text between two marks, and their places.
type copyable struct {
	text       string
	start, end image.Point
}

// copyables gathers those of a string. One that has lost a mark is partly out of view, and is left out.
type copyables struct {
	whole []copyable
	open  copyable
}

func (c *copyables) mark(parameters string, at image.Point) {
	if parameters != "" {
		var text []byte
		for number := range strings.SplitSeq(parameters, ";") {
			b, _ := strconv.ParseUint(number, 10, 8)
			text = append(text, byte(b))
		}
		c.open = copyable{text: string(text), start: at}
	} else if c.open.text != "" {
		c.open.end = at
		c.whole, c.open = append(c.whole, c.open), copyable{}
	}
}

func (c Canvas) drawCopyable(piece copyable) {
	at, cells, screenWidth := piece.start, screen.Width(piece.text), c.Bounds.Dx()
	if cells == 0 {
		return
	}
	if piece.end != at.Add(image.Pt(cells, 0)) {
		at.X = max(0, min(at.X, screenWidth-cells))
		c.Clear(image.Rect(0, at.Y, screenWidth, at.Y+1+(cells-1)/screenWidth), c.Background)
	}
	c.Copyable(at, piece.text, c.style(Accent))
}
