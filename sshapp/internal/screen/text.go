package screen

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"
)

const zeroWidthJoiner = 0x200d

// nextGlyph takes one character and its accents from the front of text. A
// width of zero means that there is nothing to draw.
//
// Terminals disagree on the width of an emoji with a skin tone, a variation
// selector or a joiner, and of flags. So an emoji is cut down to its first
// picture and a flag to its two letters, which every terminal measures alike.
func nextGlyph(text string) (glyph Cell, width int, rest string) {
	if c := text[0]; c >= ' ' && c < 0x7f && (len(text) == 1 || text[1] < utf8.RuneSelf) {
		return Cell{Rune: rune(c)}, 1, text[1:]
	}
	r, size := utf8.DecodeRuneInString(text)
	if r >= 0x1f1e6 && r <= 0x1f1ff {
		r += 'A' - 0x1f1e6
	}
	glyph, width, rest = Cell{Rune: r}, runeWidth(r), text[size:]
	for marks := 0; rest != ""; rest = rest[size:] {
		r, size = utf8.DecodeRuneInString(rest)
		switch {
		case r < 0x300 || runeWidth(r) > 0:
			return glyph, width, rest
		case r == zeroWidthJoiner:
			if joined, n := utf8.DecodeRuneInString(rest[size:]); unicode.Is(unicode.So, joined) {
				size += n
			}
		case marks < len(glyph.Marks) && isAccent(r):
			glyph.Marks[marks] = uint16(r)
			marks++
		}
	}
	return glyph, width, rest
}

func runeWidth(r rune) int {
	switch {
	case r >= 0x2500 && r <= 0x259f:
		return 1
	case !unicode.IsGraphic(r), r >= 0x1f3fb && r <= 0x1f3ff, unicode.In(r, unicode.Mn, unicode.Me):
		return 0
	default:
		return displaywidth.Rune(r)
	}
}

func isAccent(r rune) bool {
	return r <= 0xffff && unicode.Is(unicode.Mn, r) && !unicode.Is(unicode.Variation_Selector, r)
}

// Width returns the number of cells that text takes in any look but a wide one.
func Width(text string) int { return Look{}.Width(text) }

// Cut splits text after as much as fits in a number of cells.
func Cut(text string, cells int) (head, tail string) {
	for tail = text; tail != ""; {
		_, width, rest := nextGlyph(tail)
		cells -= width
		if cells < 0 {
			break
		}
		tail = rest
	}
	return text[:len(text)-len(tail)], tail
}

// CutLine is [Cut] at the last space that fits, if there is one.
func CutLine(text string, cells int) (line, rest string) {
	line, rest = Cut(text, cells)
	if space := strings.LastIndexByte(line, ' '); space > 0 && rest != "" && rest[0] != ' ' {
		line, rest = text[:space], text[space:]
	}
	return line, strings.TrimLeft(rest, " ")
}

// Shorten ends text with an ellipsis if it is wider than a number of cells.
func Shorten(text string, cells int) string {
	if _, tail := Cut(text, cells); tail == "" {
		return text
	}
	head, _ := Cut(text, cells-1)
	return head + "…"
}
