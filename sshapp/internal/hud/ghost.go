package hud

import (
	"image"
	"slices"
	"strconv"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// ghostMark stands for a ghost on the board and in the sidebar. It is made of letters, as no
// piece is, so that it needs no colour to be told from a rival.
const ghostMark = "(g)"

// A ghostLine is what the sidebar says of the ghost.
type ghostLine struct {
	name, gap string
	points    int
	behind    bool
}

func (v *View) ghostLine() ghostLine {
	return ghostLine{v.Ghost.Name, v.Ghost.Gap, v.Ghost.Points, v.Ghost.Lead < 0}
}

func (l ghostLine) tone() canvas.Tone {
	if l.behind {
		return canvas.Bad
	}
	return canvas.Good
}

// drawGhostLine returns the next free row.
func (v *View) drawGhostLine(c canvas.Canvas, y int) int {
	area, line := v.layout.sidebar, v.shown.sidebar.ghost
	if line.name == "" {
		return y
	}
	points := canvas.Dim.Span(strconv.Itoa(line.points))
	c.Write(area.Min.X+1, y, canvas.Dim.Span(screen.Shorten(ghostMark+" "+line.name, area.Dx()-2-canvas.Width(points))))
	c.WriteRight(area.Max.X, y, points)
	if line.gap == "" {
		return y + 1
	}
	c.Write(area.Min.X+1, y+1, line.tone().Bold(screen.Shorten("you: "+line.gap, area.Dx()-1)))
	return y + 2
}

// addGhost marks the ghost's place, in cells where it hides no piece and no other marker.
func (v *View) addGhost(display *screen.Display) {
	if !v.Ghost.Alive || v.images && v.frame.Room.Game.Art.Ghost.Draw != nil {
		return
	}
	pen := pen{viewKey: v.viewKey(display), frame: v.frame}
	pen.Picture = pen.picture(v.frame)
	place := middleOf(image.Pt(v.Ghost.X, v.Ghost.Y))
	if v.layout.zoom.detailed {
		place = image.Pt(v.Ghost.FineX, v.Ghost.FineY)
	}
	style := pen.style(canvas.Plain)
	for i, letter := range ghostMark {
		cell := v.layout.zoom.cellOf(place).Add(image.Pt(i-len(ghostMark)/2, 0))
		at := cell.Add(v.layout.board.Min)
		if cell.In(pen.cells()) && !pen.hasPiece(cell) && !slices.ContainsFunc(v.sprites, func(s screen.Sprite) bool { return s.At == at }) {
			v.sprites = append(v.sprites, screen.Sprite{At: at, Cell: screen.Cell{Rune: letter, Style: style}})
		}
	}
}

// retries reports whether the key for Ready starts the run again.
func (v *View) retries() bool { return v.frame.Room.Mode.Solo() && v.frame.Room.Mode.HasBoard() }

// timedVerdict heads the results of a run against the clock.
func timedVerdict(result *round.Result) string {
	if len(result.Standings) == 0 || result.Standings[0].Milliseconds == 0 {
		return canvas.Bright.Strong("Did not finish.")
	}
	score, _ := result.Score(result.Standings[0])
	return canvas.Bright.Strong("Finished in " + score.Label() + ".")
}
