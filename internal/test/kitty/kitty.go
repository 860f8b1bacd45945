// Package kitty models a terminal that has the kitty graphics protocol, for tests.
//
// It knows only what both kitty and Ghostty implement, and is stricter than either: whatever
// they would refuse, clamp or answer is a failure of the test.
package kitty

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"
)

// A Terminal is an emulator with images. It is not safe for concurrent use.
type Terminal struct {
	// Cell is in pixels.
	Cell image.Point
	// Name is its answer when it is asked for one.
	Name string
	// Multiplexer has it give the size of a cell, and ignore the protocol.
	Multiplexer bool
	// Uploaded counts the bytes of the commands that carried images.
	Uploaded int

	t          testing.TB
	text       *vt.Emulator
	images     map[int]picture
	placements map[[2]int]Placement
	loading    int
	file       []byte
}

type picture struct {
	size  image.Point
	sum   uint32
	first color.Color
	// lost means that kitty 0.26 has forgotten it, though other terminals have not.
	lost bool
}

// A Placement is a part of an image on the screen.
type Placement struct {
	Z int
	// Image is the checksum of its file.
	Image uint32
	// Color is that of the image's first pixel.
	Color color.Color
	// Part is in the image's pixels, and On in the screen's.
	Part, On image.Rectangle
}

// New returns a terminal whose text goes to an emulator.
func New(t testing.TB, text *vt.Emulator, cell image.Point) *Terminal {
	return &Terminal{t: t, text: text, Cell: cell, images: map[int]picture{}, placements: map[[2]int]Placement{}}
}

var special = regexp.MustCompile("\x1b(?:_G([^\x1b]*)\x1b\\\\|\\[(?:16t|6n|2J|>q))")

// Take reads whole sequences, and returns the answers to them.
func (k *Terminal) Take(data []byte) (answers string) {
	k.t.Helper()
	for len(data) > 0 {
		at := special.FindSubmatchIndex(data)
		if at == nil {
			_, _ = k.text.Write(data)
			break
		}
		_, _ = k.text.Write(data[:at[0]])
		switch sequence := string(data[at[0]:at[1]]); sequence {
		case "\x1b[16t":
			answers += fmt.Sprintf("\x1b[6;%d;%dt", k.Cell.Y, k.Cell.X)
		case "\x1b[6n":
			answers += fmt.Sprintf("\x1b[%d;%dR", k.text.CursorPosition().Y+1, k.text.CursorPosition().X+1)
		case "\x1b[>q":
			answers += "\x1bP>|" + k.Name + "\x1b\\"
		case "\x1b[2J":
			_, _ = k.text.WriteString(sequence)
			clear(k.images)
			clear(k.placements)
		default:
			answer, err := k.execute(string(data[at[2]:at[3]]))
			if err != nil {
				k.t.Errorf("%.120q: %v", sequence, err)
			}
			answers += answer
		}
		data = data[at[1]:]
	}
	return answers
}

// Images returns how many the terminal keeps, in whole or in part.
func (k *Terminal) Images() int { return len(k.images) + min(k.loading, 1) }

// Placements returns those that lie under the text, from the bottom up.
func (k *Terminal) Placements() []Placement {
	all := slices.DeleteFunc(slices.Collect(maps.Values(k.placements)), func(p Placement) bool { return p.Z >= 0 })
	slices.SortFunc(all, func(a, b Placement) int {
		return cmp.Or(a.Z-b.Z, compare(a.On.Min, b.On.Min), compare(a.Part.Min, b.Part.Min), compare(a.On.Max, b.On.Max))
	})
	return all
}

// Top returns the highest placement at the middle of a cell. It is zero if there is none.
func (k *Terminal) Top(x, y int) (top Placement) {
	for _, p := range k.Placements() {
		if image.Pt(x*k.Cell.X, y*k.Cell.Y).Add(k.Cell.Div(2)).In(p.On) {
			top = p
		}
	}
	return top
}

// Clean reports whether nothing at all is placed.
func (k *Terminal) Clean() bool { return len(k.placements) == 0 }

func compare(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

type command map[string]string

func (c command) number(key string) int {
	n, _ := strconv.Atoi(c[key]) // a key that is left out is zero
	return n
}

func (k *Terminal) execute(body string) (answer string, err error) {
	keys, payload, _ := strings.Cut(body, ";")
	c := command{}
	for pair := range strings.SplitSeq(keys, ",") {
		key, value, _ := strings.Cut(pair, "=")
		if len(key) != 1 || !strings.ContainsAny(key, "adifmqpsvxywhXYcrzC") {
			return "", fmt.Errorf("unknown key %q", key)
		}
		c[key] = value
	}
	switch {
	case c["a"] == "q" && k.Multiplexer:
		return "", nil
	case k.Multiplexer:
		return "", errors.New("the query was never answered")
	case c["a"] == "q":
		return "\x1b_Gi=" + c["i"] + ";OK\x1b\\", nil
	case c["q"] != "2":
		return "", errors.New("it would be answered")
	case (k.loading != 0) != (c["a"] == ""):
		return "", errors.New("chunks must follow each other")
	}
	switch c["a"] {
	case "t", "":
		k.Uploaded += len(body)
		return "", k.load(c, payload)
	case "T":
		k.images[c.number("i")] = picture{size: image.Pt(c.number("s"), c.number("v"))}
		return "", k.place(c)
	case "p":
		return "", k.place(c)
	case "d":
		return "", k.remove(c)
	}
	return "", errors.New("unknown action")
}

func (k *Terminal) load(c command, payload string) error {
	const mostInChunk, longestSide = 4096, 10000
	chunk, err := base64.StdEncoding.DecodeString(payload)
	if err != nil || len(payload) > mostInChunk {
		return fmt.Errorf("a bad chunk of %d bytes", len(payload))
	}
	k.loading, k.file = cmp.Or(k.loading, c.number("i")), append(k.file, chunk...)
	if c["m"] == "1" {
		return nil
	}
	id, file := k.loading, k.file
	k.loading, k.file = 0, nil
	if payload == "" {
		return nil // it was given up
	}
	decoded, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return err
	}
	size := decoded.Bounds().Size()
	if k.isPlaced(id) || max(size.X, size.Y) > longestSide {
		return fmt.Errorf("image %d, of %v, is too large or is on the screen", id, size)
	}
	k.images[id] = picture{size, crc32.ChecksumIEEE(file), decoded.At(0, 0), false}
	return nil
}

func (k *Terminal) place(c command) error {
	n, source := c.number, k.images[c.number("i")]
	part := image.Rect(0, 0, cmp.Or(n("w"), source.size.X), cmp.Or(n("h"), source.size.Y)).Add(image.Pt(n("x"), n("y")))
	offset, size := image.Pt(n("X"), n("Y")), part.Size()
	if n("c") != 0 {
		size = image.Pt(n("c")*k.Cell.X, n("r")*k.Cell.Y)
	}
	switch {
	case source.lost:
		return errors.New("the image went when another was deleted")
	case part.Empty() || !part.In(image.Rectangle{Max: source.size}):
		return fmt.Errorf("the image is of %v", source.size)
	case !offset.In(image.Rectangle{Max: k.Cell}) || n("c") != 0 && offset != image.Point{}:
		return fmt.Errorf("a bad offset in a cell of %v", k.Cell)
	case n("p") == 0 || n("C") != 1 || n("z") >= 0 && source.sum != 0:
		return errors.New("it has no number, moves the cursor or covers the text")
	}
	cursor := k.text.CursorPosition()
	corner := image.Pt(cursor.X*k.Cell.X, cursor.Y*k.Cell.Y).Add(offset)
	k.placements[[2]int{n("i"), n("p")}] = Placement{n("z"), source.sum, source.first, part, image.Rectangle{Min: corner, Max: corner.Add(size)}}
	return nil
}

func (k *Terminal) remove(c command) error {
	if c["d"] != "i" && c["d"] != "I" {
		return errors.New("unknown way to delete")
	}
	id, number := c.number("i"), c.number("p")
	maps.DeleteFunc(k.placements, func(key [2]int, _ Placement) bool { return key[0] == id && (number == 0 || key[1] == number) })
	if c["d"] == "I" {
		delete(k.images, id)
		for other, kept := range k.images {
			kept.lost = kept.lost || !k.isPlaced(other)
			k.images[other] = kept
		}
	}
	return nil
}

func (k *Terminal) isPlaced(id int) bool {
	for key := range k.placements {
		if key[0] == id {
			return true
		}
	}
	return false
}
