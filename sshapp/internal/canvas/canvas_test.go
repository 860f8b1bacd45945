package canvas

import (
	"image"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

func drawn(width, height int, draw func(Canvas)) *vt.Emulator {
	var display screen.Display
	display.Reset(width, height, screen.Look{Depth: screen.Colors16})
	Paint(&display, display.Bounds(), draw)
	terminal := vt.NewEmulator(width, height)
	_, _ = terminal.Write(display.Flush())
	return terminal
}

func TestLipGlossTonesBecomeTheDepthsOwnInks(t *testing.T) {
	terminal := drawn(20, 2, func(c Canvas) {
		c.Styled(c.Bounds, Lines(Choice("go", true)+SeatTone(3, sim.Red).Strong("x")+"y", Entry("a", "bc", 9), "no room"))
	})
	for at, want := range map[image.Point]uv.Style{
		{2, 0}: {Fg: ansi.BrightWhite, Bg: ansi.Blue, Attrs: uv.AttrBold},
		{5, 0}: {Fg: ansi.BrightRed, Bg: ansi.Black, Attrs: uv.AttrBold},
		{6, 0}: {Fg: ansi.White, Bg: ansi.Black},
		{1, 1}: {Fg: ansi.BrightCyan, Bg: ansi.Black, Attrs: uv.AttrReverse},
	} {
		if got := terminal.CellAt(at.X, at.Y).Style; !got.Equal(&want) {
			t.Errorf("%v is %+v, want %+v", at, got, want)
		}
	}
}

func TestADialogKeepsItsBorderWhateverItHolds(t *testing.T) {
	terminal := drawn(16, 4, func(c Canvas) {
		c.Dialog(c.Bounds, c.Bounds, "Hi", Lines(Columns{4, -4}.Head("你好吗", 7), Hints("Esc", "goes back now"), "no room"))
	})
	want := Lines("╭─ Hi ─────────╮", "│   你…     7  │", "│ Esc goes back│", "╰──────────────╯")
	if got := terminal.String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAnEntryKeepsItsCursorInView(t *testing.T) {
	for want, got := range map[string]string{
		"ab ":      Entry("ab", "", 8),
		"fghij ":   Entry("abcdefghij", "", 8),
		"a你好世":     Entry("a", "你好世界", 8),
		"0:01":     Clock(time.Millisecond),
		"one\ntwo": Dim.Wrap("one two", 4),
	} {
		if got = ansi.Strip(got); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheSizeNeededFitsATinyWindow(t *testing.T) {
	if got := drawn(10, 3, func(c Canvas) { c.AskForSize() }).String(); strings.TrimSpace(got) != "Need 40x16" {
		t.Errorf("got %q", got)
	}
}

func TestBlocksKeepTheirWidthWhateverTheyHold(t *testing.T) {
	for _, text := range []string{"ada", "李小龙李小龙李", "👩‍👩‍👧 ❤️ 🇺🇦", "हिन्दी", Warm.Strong("a long name, in colour")} {
		for line := range strings.SplitSeq(Boxed(text, Beside(text, 5, text), 13, 3), "\n") {
			if width := Measure(line).X; width != 13 {
				t.Errorf("%q is %d wide", line, width)
			}
		}
	}
}

func TestAPictureHasTheBoardsColoursAtEveryDepth(t *testing.T) {
	board := &sim.Board{Width: 2, Height: 2, Pixels: []uint8{0, 1, 0, 0}, Palette: []sim.Color{{RGB: 0x102030, ANSI: 4}, {RGB: 0xf08010, ANSI: 11}}}
	for _, depth := range []screen.Depth{screen.Colors16, screen.Colors256, screen.TrueColor} {
		look := screen.Look{Depth: depth}
		var direct, viaText screen.Display
		direct.Reset(2, 1, look)
		direct.ShowBoard(&screen.Picture{Board: *board}, screen.Placement{Scale: 1}, direct.Patch())
		direct.Paint(direct.Bounds(), screen.Cell{}, func(*screen.Grid) {})
		viaText.Reset(2, 1, look)
		Paint(&viaText, viaText.Bounds(), func(c Canvas) { c.Styled(c.Bounds, Picture(board, image.Pt(2, 1), look)) })
		if got, want := string(viaText.Flush()), string(direct.Flush()); got != want {
			t.Errorf("depth %d: got %q, want %q", depth, got, want)
		}
	}
}

func FuzzStyledSendsOnlyMovesColoursAndText(f *testing.F) {
	for _, seed := range []string{Choice("go", true), "\x1b[38;5;-9m\x1b[48;2;1mx\x1b[2J", "\x1b]0;title\a\x1b[107m你\n\x1b[", Copyable("a\x1b]8;;b\a", 10), "\x1b[=27;99;7m\x1b[=m"} {
		f.Add(seed)
	}
	allowed := regexp.MustCompile(`\x1b\[[\d;]*[ABCDHm]|\x08|\x1b\[\?7[hl]`)
	f.Fuzz(func(t *testing.T, text string) {
		var display screen.Display
		display.Reset(12, 3, screen.Look{Depth: screen.Colors256})
		Paint(&display, display.Bounds(), func(c Canvas) { c.Styled(c.Bounds, Boxed("", text, 12, 3)) })
		if rest := allowed.ReplaceAllString(string(display.Flush()), ""); strings.ContainsFunc(rest, unicode.IsControl) {
			t.Errorf("sent %q", rest)
		}
	})
}

func TestATonesTextIsWhatLipGlossRenders(t *testing.T) {
	for _, text := range []string{"", "a b ", "你好", "two\nlines", "a\tb", Warm.Strong("within") + " more"} {
		if got, want := Dim.Text(text)+Good.Strong(text), Dim.Style().Render(text)+Good.Style().Bold(true).Render(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFoldKeepsEveryWordItsIndentAndItsTap(t *testing.T) {
	text := Fold("  "+Hints("W/S", "move", "Enter", "choose one of these", "Q", "back"), 18)
	if got, want := ansi.Strip(text), Lines("  W/S move", "  Enter choose one", "  of these  Q back"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	for at, want := range map[image.Point]rune{{2, 0}: 'w', {7, 0}: 's', {3, 2}: KeyEnter, {15, 2}: 'q', {10, 2}: 0} {
		var got rune
		for _, press := range TapAt(at, image.Pt(18, 3), screen.Look{}, func(c Canvas) { c.Styled(c.Bounds, text) }).Presses {
			got = press.Key
		}
		if got != want {
			t.Errorf("a tap at %v presses %q, want %q", at, got, want)
		}
	}
}
