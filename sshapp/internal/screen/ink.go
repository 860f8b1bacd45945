package screen

import (
	"image/color"
	"strconv"

	"github.com/charmbracelet/x/ansi"
)

// A Depth is how many colours a terminal is sent.
type Depth uint8

// The depths.
const (
	NoColor Depth = iota
	Colors16
	Colors256
	TrueColor
)

// A Look is how a terminal is drawn for.
type Look struct {
	Depth Depth
	// ASCII keeps every byte below 128, unless Wide is set too.
	ASCII bool
	// Wide is for a terminal that gives two cells to characters of ambiguous width.
	// Boards, lines and signs are then ASCII, and text in other scripts is kept.
	Wide bool
}

// An Ink is a colour as a terminal is told it. Zero is the terminal's own.
type Ink uint32

// A foreground ink may carry these.
const (
	Bold Ink = 1 << (26 + iota)
	Reverse

	attributes = Bold | Reverse
	unknownInk = 1 << 28
	depthShift = 24
)

// Ink returns the nearest that the depth has to a colour, which is given as
// 0xRRGGBB and as one of the 16 basic colours.
func (d Depth) Ink(rgb uint32, basic uint8) Ink {
	var value uint32
	switch d {
	case NoColor:
	case Colors16:
		value = uint32(basic & 15)
	case Colors256:
		value = uint32(ansi.Convert256(color.RGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 0xff}))
	case TrueColor:
		value = rgb & 0xffffff
	}
	return Ink(d)<<depthShift | Ink(value)
}

const (
	foreground = 30
	background = 40
)

// appendParameters writes the ink as parameters of an SGR sequence.
func (i Ink) appendParameters(dst []byte, layer int) []byte {
	value := int(i & 0xffffff)
	switch Depth(i >> depthShift & 3) {
	case Colors16:
		return appendNumber(dst, layer+value%8+value/8*60)
	case Colors256:
		return appendNumber(append(appendNumber(dst, layer+8), ";5;"...), value)
	case TrueColor:
		dst = append(appendNumber(dst, layer+8), ";2"...)
		for shift := 16; shift >= 0; shift -= 8 {
			dst = appendNumber(append(dst, ';'), value>>shift&0xff)
		}
		return dst
	default:
		return appendNumber(dst, layer+9)
	}
}

func appendNumber(dst []byte, n int) []byte {
	switch {
	case n < 10:
		return append(dst, byte('0'+n))
	case n < 100:
		return append(dst, byte('0'+n/10), byte('0'+n%10))
	case n < 1000:
		return append(dst, byte('0'+n/100), byte('0'+n/10%10), byte('0'+n%10))
	default:
		return strconv.AppendInt(dst, int64(n), 10)
	}
}
