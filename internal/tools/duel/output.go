package duel

import (
	"strings"
	"unicode"

	"github.com/hovershell/hovershell/internal/text/plaintext"
)

const (
	keptLines   = 8
	longestLine = 2000
)

// An output keeps the end of what a command prints, to explain a forfeit.
type output struct {
	// show, which may be nil, gets every line.
	show    func(line string)
	lines   []string
	partial []byte
}

func (o *output) Write(data []byte) (int, error) {
	for _, c := range data {
		if c == '\n' {
			o.endLine()
		} else if len(o.partial) < longestLine {
			o.partial = append(o.partial, c)
		}
	}
	return len(data), nil
}

func (o *output) endLine() {
	raw := string(o.partial)
	o.partial = o.partial[:0]
	line := plaintext.Clean(raw)
	if line == "" {
		return
	}
	line = strings.Repeat(" ", len(raw)-len(strings.TrimLeftFunc(raw, unicode.IsSpace))) + line
	o.lines = append(o.lines[max(0, len(o.lines)+1-keptLines):], line)
	if o.show != nil {
		o.show(line)
	}
}

// close returns the last lines, once nothing more is written.
func (o *output) close() []string {
	o.endLine()
	return o.lines
}
