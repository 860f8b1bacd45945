package chart

import (
	"slices"
	"strings"

	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

const (
	mostColumns                   = 4
	narrowestColumn, widestColumn = 19, 25
	// joinWidth is the room between two columns, for the lines that join them.
	joinWidth = 3
)

// A tree is the stages of a knockout that fit a space, side by side.
type tree struct {
	stages [][]*protocol.Pairing
	chosen *protocol.Pairing
	viewer string
	// height is a match's, and pitch the distance between those of the first column.
	height, pitch int
	column        int
	first, rows   int
}

// newTree begins with the earliest stage that fits whole, or else with the chosen
// match's. So the picture closes in as the tournament goes on.
func newTree(t *protocol.Tournament, chosen *protocol.Pairing, viewer string, width, rows int) tree {
	stages, height, at := byStage(t), int(t.Seats), int(chosen.Stage)-1
	from, columns := at, min(mostColumns, (width+joinWidth)/narrowestColumn)
	for from > 0 && at-from+1 < columns && len(stages[from-1])*height <= rows {
		from--
	}
	tr := tree{stages: stages[from:min(len(stages), from+columns)], chosen: chosen, viewer: viewer, height: height, pitch: height + 1, rows: rows}
	if count := len(tr.stages[0]); count*height <= rows && count*tr.pitch-1 > rows {
		tr.pitch = height
	}
	tr.column = min(widestColumn, (width+joinWidth)/len(tr.stages))
	tr.first = window(tr.top(at-from, slices.Index(stages[at], chosen))+height/2, tr.total(), rows)
	return tr
}

func (t tree) total() int { return (len(t.stages[0])-1)*t.pitch + t.height }

// top is the first row of a match: half way between those that feed it.
func (t tree) top(column, index int) int {
	span := t.pitch << column
	return index*span + (span-t.pitch)/2
}

func (t tree) String() string {
	lines := make([]string, 1+min(t.rows, t.total()))
	for column, matches := range t.stages {
		title := matches[0].Title
		if column == 0 {
			title += t.more()
		}
		lines[0] += canvas.Dim.Text(canvas.Pad(" "+title, t.column))
		cells, joins := t.cells(column), t.joins(column)
		for row := range lines[1:] {
			lines[1+row] += cells[t.first+row] + canvas.Edge.Text(joins[t.first+row].String())
		}
	}
	return canvas.Lines(lines...)
}

// more points to the matches that are out of sight.
func (t tree) more() (arrows string) {
	if t.stages[0][0].Stage > 1 {
		arrows += "←"
	}
	if t.first > 0 {
		arrows += "↑"
	}
	if t.first+t.rows < t.total() {
		arrows += "↓"
	}
	return " " + arrows
}

func (t tree) cells(column int) []string {
	width := t.column - joinWidth - 1
	cells := slices.Repeat([]string{strings.Repeat(" ", 1+width)}, t.total())
	for i, match := range t.stages[column] {
		chosen, top := match == t.chosen, t.top(column, i)
		if top+t.height <= t.first || top >= t.first+t.rows {
			continue
		}
		for slot := range t.height {
			text := styled(canvas.Pad(vacancy(match, slot), width), canvas.Dim, chosen)
			if slot < len(match.Players) {
				text = contender(match, match.Players[slot], t.viewer, chosen, width)
			}
			cells[top+slot] = marker(chosen && slot == 0) + text
		}
	}
	return cells
}

func vacancy(match *protocol.Pairing, slot int) string {
	switch {
	case !match.Drawn:
		return "…"
	case match.Decision == "bye" && slot == len(match.Players):
		return "(bye)"
	}
	return ""
}

// A join is one row between two columns: for each cell, the ways that its line goes.
type join [joinWidth]byte

const (
	left = 1 << iota
	right
	up
	down
)

var strokes = []rune(" ───│╯╰┴│╮╭┬│┤├┼")

func (j join) String() string { return string([]rune{strokes[j[0]], strokes[j[1]], strokes[j[2]]}) }

// joins brackets each match of a column, and leads from it to the match that it feeds.
func (t tree) joins(column int) []join {
	joins := make([]join, t.total())
	if column == len(t.stages)-1 {
		return joins
	}
	upright := func(cell, from, to int) {
		for row := min(from, to); row < max(from, to); row++ {
			joins[row][cell] |= down
			joins[row+1][cell] |= up
		}
	}
	for i := range t.stages[column] {
		top, next := t.top(column, i), t.top(column+1, i/2)
		joins[top][0] |= left
		joins[top+t.height-1][0] |= left
		upright(0, top, top+t.height-1)
		from := top + (t.height-i%2)/2
		to := max(next, min(from, next+t.height-1))
		joins[from][0] |= right
		joins[from][1] |= left
		upright(1, from, to)
		joins[to][1] |= right
		joins[to][2] |= left | right
	}
	return joins
}
