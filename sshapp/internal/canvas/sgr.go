package canvas

import (
	"image"
	"image/color"
	"iter"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// runs yields each stretch of a line's text, with the parameters of the SGR sequence
// that follows it. They are empty only at the end of the line.
func runs(line string) iter.Seq2[string, string] {
	return func(yield func(run, parameters string) bool) {
		for line != "" {
			var run, parameters string
			if run, line, _ = strings.Cut(line, "\x1b["); line != "" {
				if parameters, line, _ = strings.Cut(line, "m"); parameters == "" {
					parameters = "0"
				}
			}
			if !yield(run, parameters) {
				return
			}
		}
	}
}

// restyle follows bold, reverse and colours. The 256 indexed colours stand for tones.
func (c Canvas) restyle(style screen.Style, parameters string) screen.Style {
	next := func() int {
		var number string
		number, parameters, _ = strings.Cut(parameters, ";")
		n, _ := strconv.Atoi(number)
		return n
	}
	for parameters != "" {
		var ink screen.Ink
		code := next()
		switch kind, shade := code/10, code%10; {
		case code == 0:
			style = c.style(Plain)
			continue
		case code == 1:
			style.FG |= screen.Bold
			continue
		case code == 7:
			style.FG |= screen.Reverse
			continue
		case code == 38 || code == 48:
			if next() == 5 {
				ink = (Tone(next()-firstIndex) % toneCount).Ink(c.Depth)
			} else {
				ink = c.nearest(color.RGBA{R: uint8(next()), G: uint8(next()), B: uint8(next()), A: 0xff})
			}
		case shade < 8 && (kind == 3 || kind == 4):
			ink = c.nearest(ansi.BasicColor(shade))
		case shade < 8 && (kind == 9 || kind == 10):
			ink = c.nearest(ansi.BasicColor(shade + 8))
		default:
			continue
		}
		if code/10 == 4 || code/10 == 10 {
			style.BG = ink
		} else {
			style.FG = style.FG&(screen.Bold|screen.Reverse) | ink
		}
	}
	return style
}

func (c Canvas) nearest(shade color.Color) screen.Ink {
	r, g, b, _ := shade.RGBA()
	return c.Depth.Ink(r>>8<<16|g>>8<<8|b>>8, uint8(ansi.Convert16(shade)))
}

// Picture returns as much of a board as fits a size, as a Lip Gloss string.
func Picture(board *sim.Board, size image.Point, look screen.Look) string {
	if look.Depth == screen.Colors256 { // those would be taken for tones
		look.Depth = screen.TrueColor
	}
	return screen.Text(board, size, look)
}
