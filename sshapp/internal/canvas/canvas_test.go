package canvas

import (
	"image"
	"strings"
	"testing"
	"time"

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
	want := Lines("╭─ Hi ─────────╮", "│    你…     7 │", "│  Esc goes bac│", "╰──────────────╯")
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
	if got := drawn(10, 3, func(c Canvas) { c.AskForSize(image.Pt(80, 24)) }).String(); strings.TrimSpace(got) != "Need 80x24" {
		t.Errorf("got %q", got)
	}
}
