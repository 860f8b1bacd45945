package graphics

import (
	"image"
	"math"

	"github.com/hovershell/hovershell/internal/atlas"
	"github.com/hovershell/hovershell/sim"
)

// These bound what one size costs to draw, in memory and in time.
const (
	maxScale            = 40
	maxSheetPixels      = 4 << 20
	maxArtPixels        = 48 << 20
	maxBackgroundPixels = 3 << 19
)

// usableCells has the sizes in pixels that a terminal is believed about.
var usableCells = image.Rect(4, 8, 101, 201)

// A Stage says where a board is on the screen.
type Stage struct {
	// Pixels is the board's size in its own pixels.
	Pixels image.Point
	// Board is the cells of all of it, which may reach past the screen. Shown is those that are seen.
	Board, Shown image.Rectangle
}

func times(a, b image.Point) image.Point { return image.Pt(a.X*b.X, a.Y*b.Y) }

// inPixels converts a rectangle of cells.
func inPixels(cells image.Rectangle, cell image.Point) image.Rectangle {
	return image.Rectangle{Min: times(cells.Min, cell), Max: times(cells.Max, cell)}
}

// scale returns the size at which sheets are drawn. Similar fonts share one. It is
// rounded up, so that sprites which touch have no gap between them.
func (s Stage) scale(cell image.Point) atlas.Scale {
	size := times(s.Board.Size(), cell)
	round := func(screen, board int) float64 {
		const fineUpTo = 16
		exact := float64(screen) / float64(board)
		if exact > fineUpTo {
			return math.Ceil(exact)
		}
		return math.Ceil(2*exact) / 2
	}
	return atlas.Scale{X: round(size.X, s.Pixels.X), Y: round(size.Y, s.Pixels.Y)}
}

// background returns the size of its image, and the screen pixels to each of that one's. The
// terminal enlarges it, so a very fine screen gets a coarser one.
func (s Stage) background(cell image.Point) (size image.Point, coarseness int) {
	for coarseness = 1; ; coarseness++ {
		size = times(s.Board.Size(), cell).Div(coarseness)
		if size.X*size.Y <= maxBackgroundPixels {
			return size, coarseness
		}
	}
}

// sheetsOf returns a game's sheets with the ghost's, the viewer's own and the legend's after them.
func sheetsOf(art *sim.Art) []sim.Sheet {
	n := ghostSheet(art)
	return append(art.Sheets[:n:n], art.Ghost, art.Own, art.Legend)
}

func ghostSheet(art *sim.Art) int { return min(len(art.Sheets), sim.MaxSheets) }

func ownSheet(art *sim.Art) int { return ghostSheet(art) + 1 }

func legendSheet(art *sim.Art) int { return ghostSheet(art) + 2 }

// area returns the board pixels in all of a game's sheets, and in the largest.
func area(art *sim.Art) (all, largest float64) {
	for _, sheet := range sheetsOf(art) {
		pixels := float64(min(max(sheet.Frames, 1), sim.MaxFrames)*min(sheet.Width, sim.MaxFrameSize)*min(sheet.Height, sim.MaxFrameSize)) / (sim.Pixel * sim.Pixel)
		all, largest = all+pixels, max(largest, pixels)
	}
	return all, largest
}

// largestScale returns the most screen pixels to a board pixel at which a game's sheets are drawn.
func largestScale(art *sim.Art) float64 {
	all, largest := area(art)
	return math.Floor(min(maxScale, math.Sqrt(maxArtPixels/all), math.Sqrt(maxSheetPixels/largest)))
}
