package graphics

import (
	"encoding/base64"
	"image"
	"strconv"

	"github.com/charmbracelet/x/ansi"
)

// Every command but the query has q=2, so that the terminal does not reply to it.
const (
	begin, end = "\x1b_G", "\x1b\\"
	quietEnd   = ",q=2" + end

	// SizeQuestion asks for the size of a cell in pixels. A terminal that does not know it skips it.
	SizeQuestion = "\x1b[16t"
	// tmux takes the query for a title, so the title is saved and restored around it.
	query = "\x1b[22;2t" + begin + "a=q,i=31,s=1,v=1,f=24;AAAA" + end + "\x1b[23;2t" + ansi.RequestNameVersion

	// Some releases of Ghostty put images under the text only while another lies over it.
	// This is that other image: one transparent pixel.
	showSpacer   = begin + "a=T,i=4000000000,p=1,s=1,v=1,C=1,q=2;AAAAAA==" + end
	removeSpacer = begin + "a=d,d=i,i=4000000000" + quietEnd
	deleteSpacer = begin + "a=d,d=I,i=4000000000" + quietEnd

	// cancelUpload ends an image that has been sent in part, which the terminal then drops.
	cancelUpload = begin + "m=0" + quietEnd

	// chunkSize is 4,096 bytes in base64, the most that a command may carry.
	chunkSize = 3072
)

// Images are numbered from the bottom up.
const backgroundID, firstSheetID = 1, 2

// A negative z-index is under the text. The game is under both of these.
const tileZ, iconZ = -2, -1

func appendKey(out []byte, key string, value int) []byte {
	return strconv.AppendInt(append(out, key...), int64(value), 10)
}

// appendNonzero leaves out a key that has its default.
func appendNonzero(out []byte, key string, value int) []byte {
	if value == 0 {
		return out
	}
	return appendKey(out, key, value)
}

// appendChunk uploads the part of a PNG file that starts at an offset, and returns where the next does.
func appendChunk(out []byte, id int, file []byte, offset int) (_ []byte, next int) {
	out, next = append(out, begin...), min(offset+chunkSize, len(file))
	if offset == 0 {
		out = append(appendKey(out, "a=t,f=100,i=", id), ',')
	}
	if next < len(file) {
		out = append(out, "m=1,q=2;"...)
	} else {
		out = append(out, "m=0,q=2;"...)
	}
	return append(base64.StdEncoding.AppendEncode(out, file[offset:next]), end...), next
}

// beginPlace starts a command that shows a part of an image at the cursor, or moves that placement there.
func beginPlace(out []byte, id, placement, z int, part image.Rectangle, whole image.Point) []byte {
	out = appendKey(appendKey(out, begin+"a=p,i=", id), ",p=", placement)
	out = appendNonzero(appendNonzero(out, ",x=", part.Min.X), ",y=", part.Min.Y)
	if part.Dx() != whole.X {
		out = appendKey(out, ",w=", part.Dx())
	}
	if part.Dy() != whole.Y {
		out = appendKey(out, ",h=", part.Dy())
	}
	return appendKey(out, ",C=1,z=", z)
}

// endPlace finishes the command, with the pixels from the corner of the cursor's cell.
func endPlace(out []byte, offset image.Point) []byte {
	return append(appendNonzero(appendNonzero(out, ",X=", offset.X), ",Y=", offset.Y), quietEnd...)
}

// endStretch finishes it with the cells that the part must fill. They must have its shape.
func endStretch(out []byte, cells image.Point) []byte {
	return append(appendKey(appendKey(out, ",c=", cells.X), ",r=", cells.Y), quietEnd...)
}

// appendRemove takes one placement of an image off the screen, or with zero all of them.
func appendRemove(out []byte, id, placement int) []byte {
	return append(appendNonzero(appendKey(out, begin+"a=d,d=i,i=", id), ",p=", placement), quietEnd...)
}

// appendDelete also has the terminal forget the image.
func appendDelete(out []byte, id int) []byte {
	return append(appendKey(out, begin+"a=d,d=I,i=", id), quietEnd...)
}
