package graphics

import (
	"image"
	"slices"

	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// A frame of a game's legend takes so many cells, whatever the size of the board.
const (
	iconColumns = 4
	IconRows    = 2
)

// An IconRow is one row of cells of such a frame. A dialog that scrolls may show just one.
type IconRow struct {
	At         image.Point
	Frame, Row int
}

// ShowIcons follows Show. The icons lie over the text's backgrounds.
func (s *Screen) ShowIcons(display *screen.Display, icons []IconRow) {
	if len(icons)+len(s.icons) == 0 || slices.Equal(icons, s.icons) {
		return
	}
	var needed sheetSet
	needed.add(legendSheet(s.art))
	id, sheet := firstSheetID+legendSheet(s.art), s.sheets.images[legendSheet(s.art)]
	busy := s.busy
	if !s.upload(display, &needed) {
		return
	}
	s.busy = busy
	display.SendImages(func(out []byte) []byte {
		out = appendRemove(out, id, 0)
		for i, icon := range icons {
			part := sheet.Frame(icon.Frame)
			part.Min.Y, part.Max.Y = part.Min.Y+icon.Row*part.Dy()/IconRows, part.Min.Y+(icon.Row+1)*part.Dy()/IconRows
			out = beginPlace(screen.AppendMove(out, screen.Nowhere(), icon.At), id, 1+i, iconZ, part, sheet.Size)
			out = endStretch(out, image.Pt(iconColumns, 1))
		}
		return out
	})
	s.icons = append(s.icons[:0], icons...)
}
