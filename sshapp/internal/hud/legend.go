package hud

import (
	"cmp"
	"image"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// legend sets the pieces of the room's mode in two columns.
func (v *View) legend(c canvas.Canvas, width int) string {
	const pictureWidth, textWidth = 8, 28
	look, info := screen.Look{Depth: c.Depth, ASCII: c.ASCII()}, &v.frame.Room
	single := width < 2*textWidth+pictureWidth
	var entries []string
	rows := 0
	for i, piece := range info.Game.Legend {
		if piece.Mode != "" && piece.Mode != info.Mode.Name {
			continue
		}
		picture := cmp.Or(v.iconMarks(i), canvas.Picture(&piece.Picture, image.Pt(pictureWidth-1, 4), look))
		text := canvas.Lines(canvas.Bright.Strong(piece.Name), canvas.Dim.Text(screen.Shorten(piece.Text, textWidth)))
		if single {
			text = canvas.Lines(canvas.Bright.Strong(piece.Name), canvas.Dim.Wrap(piece.Text, width-pictureWidth))
		}
		entries = append(entries, canvas.Beside(picture, pictureWidth, text))
		rows += canvas.Height(entries[len(entries)-1])
	}
	split := 0
	for left := 0; 2*left < rows; split++ {
		left += canvas.Height(entries[split])
	}
	table := canvas.Beside(canvas.Lines(entries[:split]...), min(pictureWidth+textWidth, width/2), canvas.Lines(entries[split:]...))
	if single {
		table = canvas.Lines(entries...)
	}
	note := v.closeHint("?")
	if v.frame.Scores[max(v.seat, 1)].MaxHealth > 1 && !v.images {
		note = canvas.Dim.Text("@ is you. Digits match the scores. Hollow: one hit to go.  ") + note
	}
	return canvas.Lines(table, note)
}
