package process

import (
	"strings"
	"unicode"

	"github.com/hovershell/hovershell/internal/text/plaintext"
)

const (
	keptLines   = 8
	longestLine = 2000
)

// An Output keeps the end of what a command prints, to explain a forfeit.
type Output struct {
	// Show, which may be nil, gets every line.
	Show    func(line string)
	lines   []string
	partial []byte
}

func (o *Output) Write(data []byte) (int, error) {
	for _, c := range data {
		if c == '\n' {
			o.endLine()
		} else if len(o.partial) < longestLine {
			o.partial = append(o.partial, c)
		}
	}
	return len(data), nil
}

func (o *Output) endLine() {
	raw := string(o.partial)
	o.partial = o.partial[:0]
	line := plaintext.Clean(raw)
	if line == "" {
		return
	}
	line = strings.Repeat(" ", len(raw)-len(strings.TrimLeftFunc(raw, unicode.IsSpace))) + line
	o.lines = append(o.lines[max(0, len(o.lines)+1-keptLines):], line)
	if o.Show != nil {
		o.Show(line)
	}
}

// Close returns the last lines, once nothing more is written.
func (o *Output) Close() []string {
	o.endLine()
	return o.lines
}
