package canvas

import (
	"strings"

	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// Fold breaks the lines of a Lip Gloss string that are wider than a width. A break is best
// at two spaces, which lie between hints, and the rest keeps its indent, style and tap.
func Fold(text string, width int) string {
	var folded []string
	for line := range strings.SplitSeq(text, "\n") {
		folded = appendFolded(folded, line, width)
	}
	return Lines(folded...)
}

func plainText(line string) string {
	var plain strings.Builder
	for run := range runs(line) {
		plain.WriteString(run)
	}
	return plain.String()
}

func appendFolded(lines []string, line string, width int) []string {
	if len(line) <= width {
		return append(lines, line)
	}
	plain := strings.TrimRight(plainText(line), " ")
	if screen.Width(plain) <= width || HasCopyable(line) {
		return append(lines, line)
	}
	indent := min(len(plain)-len(strings.TrimLeft(plain, " ")), width/2)
	for rest := strings.TrimLeft(plain, " "); rest != ""; {
		start := len(plain) - len(rest)
		row, after := screen.CutLine(rest, max(width-indent, 2))
		if gap := strings.LastIndex(rest[:len(rest)-len(after)], "  "); gap > 0 && after != "" {
			row, after = rest[:gap], strings.TrimLeft(rest[gap:], " ")
		}
		lines, rest = append(lines, strings.Repeat(" ", indent)+sliceLine(line, start, start+len(row))), after
	}
	return lines
}

// sliceLine keeps some bytes of a line's text, and all its sequences.
func sliceLine(line string, from, to int) string {
	var slice strings.Builder
	for run, parameters := range runs(line) {
		slice.WriteString(run[min(max(from, 0), len(run)):min(max(to, 0), len(run))])
		from, to = from-len(run), to-len(run)
		if parameters != "" {
			slice.WriteString("\x1b[" + parameters + "m")
		}
	}
	return slice.String()
}

// Squeeze takes empty lines out of a text, from the top down, while it is higher than a height.
func Squeeze(text string, height int) string {
	var kept []string
	excess, marks := Height(text)-height, 0
	for line := range strings.SplitSeq(text, "\n") {
		if line == "" && excess > 0 && marks%2 == 0 { // a copyable text needs its rows
			excess--
			continue
		}
		kept, marks = append(kept, line), marks+strings.Count(line, copyableMark)
	}
	return Lines(kept...)
}

// Scrolled returns the rows of a text that show when some have gone off the top.
func Scrolled(text string, gone, height int) string {
	lines := strings.Split(text, "\n")
	gone = max(0, min(gone, len(lines)-height))
	return Lines(lines[gone:min(len(lines), gone+max(height, 0))]...)
}
