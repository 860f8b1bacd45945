package screen

import (
	"image"
	"strings"
	"testing"
	"unicode"

	"github.com/hovershell/hovershell/sim"
)

var (
	look16  = Look{Depth: Colors16}
	palette = []sim.Color{{Glyph: ' '}, {ANSI: 4, Glyph: '#'}, {RGB: 0xff0000, ANSI: 9, Glyph: '1', Owner: 1}}
)

// boardOf reads rows of palette indexes.
func boardOf(rows ...string) *Picture {
	var board Picture
	board.Reset(len(rows[0]), len(rows), palette)
	for i, digit := range strings.Join(rows, "") {
		board.Pixels[i] = uint8(digit - '0')
	}
	return &board
}

func showing(board *Picture, place Placement, look Look) *Display {
	d := new(Display)
	d.Reset(40, 20, look)
	d.ShowBoard(board, place, d.Patch())
	d.Paint(d.Bounds(), Blank(look.Depth.Ink(0, 0)), func(g *Grid) { g.Fill(d.arena(), Cell{}) })
	d.Flush()
	return d
}

func wantBytes(t *testing.T, d *Display, want string) {
	t.Helper()
	if got := strings.ReplaceAll(string(d.Flush()), "\x1b", "^"); got != want {
		t.Errorf("sent %q, want %q", got, want)
	}
}

func TestABoardSendsOnlyItsChanges(t *testing.T) {
	before, after := boardOf("2001", "0001", "0000"), boardOf("0201", "0001", "0200")
	for _, c := range []struct {
		look  Look
		scale int
		want  string
	}{
		{look16, 1, "^[3;11H ^[91m▀^[B\b^[7m "},
		{look16, 2, "^[3;11H  ^[101m  ^[2B\b\b  "},
		{Look{Depth: Colors256}, 1, "^[3;11H ^[38;5;196m▀^[B\b^[7m "},
		{Look{Depth: TrueColor, ASCII: true}, 1, "^[3;11H ^[38;2;255;0;0m1^[B\b1"},
		{Look{}, 1, "^[3;11H ^[39m1^[B\b1"},
	} {
		place := Placement{Origin: image.Pt(10, 2), Scale: c.scale}
		d := showing(before, place, c.look)
		d.pen.FG = unknownInk
		d.ShowBoard(after, place, d.Patch())
		wantBytes(t, d, c.want)
		d.ShowBoard(after, place, d.Patch())
		wantBytes(t, d, "")
	}
}

func TestABlockIsNeverInOneRunWithAnotherCharacter(t *testing.T) {
	place := Placement{Scale: 1}
	d := showing(boardOf("200002", "000000"), place, look16)
	d.pen.FG = unknownInk
	d.ShowBoard(boardOf("022000", "000220"), place, d.Patch())
	wantBytes(t, d, "^[1H ^[91m▀▀\x0f▄▄\x0f ")
	wantBytes(t, written(Look{}, func(g *Grid) { g.Text(0, 0, "a██b", Style{}) }), "^[1Ha\x0f██\x0fb")
	lettered := boardOf("000", "000")
	lettered.Letters = []Sprite{{At: image.Pt(1, 0), Cell: Cell{Rune: 'W'}}}
	d = showing(lettered, place, Look{})
	moved := boardOf("000", "000")
	moved.Letters = []Sprite{{Cell: Cell{Rune: 'W'}}}
	d.ShowBoard(moved, place, d.Patch())
	if sent := string(d.Flush()); strings.Contains(sent, "W ") || !strings.Contains(sent, "W") {
		t.Errorf("a letter and a space are sent as %q", sent)
	}
	if text := Text(&boardOf("020").Board, image.Pt(3, 1), look16); strings.Contains(text, "\x0f") {
		t.Errorf("text has a control: %q", text)
	}
}

func TestTextHidesTheBoardAndItsSprites(t *testing.T) {
	place, marker := Placement{Scale: 1}, []Sprite{{At: image.Pt(1, 0), Cell: Cell{Rune: '@'}}}
	d := showing(boardOf("000", "000"), place, Look{})
	d.ShowSprites(marker)
	wantBytes(t, d, "^[1;2H@")
	d.Paint(image.Rect(1, 0, 2, 1), Cell{Rune: 'T'}, func(*Grid) {})
	wantBytes(t, d, "\bT")
	d.ShowBoard(boardOf("111", "111"), place, d.Patch())
	wantBytes(t, d, "\b\b#^[C#")
	d.Paint(image.Rect(1, 0, 2, 1), Cell{}, func(*Grid) {})
	d.ShowSprites(marker)
	wantBytes(t, d, "\b\b#\b@")
	d.ShowSprites(nil)
	wantBytes(t, d, "\b#")
}

func TestSteadyChangesAllocateNothing(t *testing.T) {
	boards := []*Picture{boardOf("2200", "2201"), boardOf("0220", "0221"), boardOf("0002", "1001")}
	place := Placement{Scale: 1}
	first, second := showing(boards[0], place, look16), showing(boards[0], place, look16)
	tick, sent := 0, 0
	allocations := testing.AllocsPerRun(100, func() {
		for range boards {
			tick++
			for _, d := range [...]*Display{first, second} {
				d.ShowBoard(boards[tick%len(boards)], place, first.Patch())
				d.ShowSprites([]Sprite{{At: image.Pt(tick%4, 0), Cell: Cell{Rune: '@'}}})
				sent += len(d.Flush())
			}
		}
	})
	if allocations != 0 || sent == 0 {
		t.Errorf("%v allocations, %d bytes", allocations, sent)
	}
}

func written(look Look, draw func(*Grid)) *Display {
	d := new(Display)
	d.Reset(12, 1, look)
	d.Paint(d.Bounds(), Blank(0), func(*Grid) {})
	d.Flush()
	d.Paint(d.Bounds(), Blank(0), draw)
	return d
}

func TestTextIsCutDownToWhatTerminalsAgreeOn(t *testing.T) {
	for text, want := range map[string]string{
		"a b":                       "^[1Ha b",
		"👍🏽x":                       "^[1H👍^[1;3Hx",
		"❤️x":                       "^[1H❤^[1;2Hx",
		"👩‍👩‍👧🇺🇦":                   "^[1H👩^[1;3HUA",
		"e\u0301\u0302\u0303\u0304": "^[1He\u0301\u0302",
		"\x1b[2J\u202e\a":           "^[1H[2J",
		"12345678901你":              "^[1H12345678901",
	} {
		wantBytes(t, written(Look{}, func(g *Grid) { g.Text(0, 0, text, Style{}) }), want)
	}
	wantBytes(t, written(Look{ASCII: true}, func(g *Grid) { g.Text(0, 0, "╭─│►←↑↓█♥…你", Style{}) }), "^[1H+-|><^v#*~??")
	wantBytes(t, written(Look{}, func(g *Grid) {
		g.Text(0, 0, "你好", Style{})
		g.Text(1, 0, "ab", Style{FG: Bold})
	}), "^[1;2H^[1mab")
}

func TestCutting(t *testing.T) {
	if line, rest := CutLine("one two three", 9); line != "one two" || rest != "three" {
		t.Errorf("got %q and %q", line, rest)
	}
	if got := Shorten("你好世界", 6); got != "你好…" || Width(got) != 5 {
		t.Errorf("got %q", got)
	}
}

func FuzzTextNeverCommandsTheTerminal(f *testing.F) {
	f.Add("\x1b]0;title\a\u009b2J\r\n\u202e")
	f.Fuzz(func(t *testing.T, text string) {
		d := written(Look{}, func(g *Grid) {
			if end := g.Text(0, 0, text, Style{}); end != Width(text) {
				t.Errorf("drew %d cells, measured %d", end, Width(text))
			}
		})
		for _, shown := range d.text.digests {
			if r := shown & runeMask; r != runeMask && !unicode.IsGraphic(rune(r)) { // all ones is a right half
				t.Errorf("drew %U", r)
			}
		}
	})
}

func TestAPatchIsMadeAgainWhenTheBoardsMemoryIsReused(t *testing.T) {
	place, before, after := Placement{Scale: 1}, boardOf("000"), boardOf("200")
	first := showing(before, place, Look{})
	first.ShowBoard(after, place, first.Patch())

	copy(after.Pixels, boardOf("002").Pixels)
	second := showing(before, place, Look{})
	second.ShowBoard(after, place, first.Patch())
	wantBytes(t, second, "^[1;3H^[39m1")
}
