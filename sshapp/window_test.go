package sshapp

import (
	"image"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/sshapp/internal/tui"
)

func always() bool { return true }

func TestSizesAreClamped(t *testing.T) {
	for given, want := range map[[2]uint32]tui.Size{
		{0, 0}:         {Width: 80, Height: 24},
		{10, 3}:        {Width: 10, Height: 3},
		{20000, 20000}: {Width: 400, Height: 120},
		{1<<32 - 1, 0}: {Width: 400, Height: 24},
		{400, 1 << 31}: {Width: 400, Height: 120},
	} {
		if got := newWindow(given[0], given[1], always).current(); got != want {
			t.Errorf("%v starts as %v, want %v", given, got, want)
		}
		w := newWindow(80, 24, always)
		w.resize(given[0], given[1])
		if got := <-w.resizes; got != want {
			t.Errorf("%v resizes to %v, want %v", given, got, want)
		}
	}
}

func TestDraggingACornerPassesOnFewSizesAndTheLast(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWindow(80, 24, always)
		var sizes []tui.Size
		for step := range uint32(1200) {
			if step < 1000 {
				w.resize(80+step/4, 24)
			}
			pass(time.Millisecond)
			if len(w.resizes) > 0 {
				sizes = append(sizes, <-w.resizes)
			}
		}
		if len(sizes) != 11 || sizes[10].Width != 329 {
			t.Errorf("a second of resizes became %v", sizes)
		}
	})
}

func TestResizesBeforeTheShellCountAndDoNotHang(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		p := r.connect("ada").terminal(10, 3)
		for width := 11; width <= 100; width++ {
			check(r, p.WindowChange(30, width))
		}
		check(r, p.Shell())
		expectText(r.T, p.text(), "Play tanks")
	})
}

func TestHugeWindowIsDrawnAtTheLimit(t *testing.T) {
	withRig(t, arcade.Config{}, func(r *rig) {
		c := r.connect("ada")
		if huge, largest := c.menuPlace(20000, 20000), c.menuPlace(maxWidth, maxHeight); huge != largest {
			r.Errorf("the menu of a huge window is at %v, and at %v in one of 400 by 120", huge, largest)
		}
	})
}

func TestAnAddressHasOnlySoManyLargeWindows(t *testing.T) {
	withRig(t, arcade.Config{MaxPerIP: 64}, func(r *rig) {
		first := r.connect("ada")
		large, usual := first.menuPlace(220, 70), first.menuPlace(usualWidth, usualHeight)
		for range 7 {
			check(r, r.connect("ada").session().RequestPty("xterm", 70, 220, nil))
		}
		if ninth := r.connect("ada").menuPlace(220, 70); ninth != usual || usual == large {
			r.Errorf("the menu is at %v in the ninth, %v in a usual and %v in a large window", ninth, usual, large)
		}
		check(r, first.Close())
		pass(0)
		if r.connect("ada").menuPlace(220, 70) != large {
			r.Error("a closed window still has its place")
		}
	})
}

// menuPlace opens the menu in a window, and returns where its first item is.
func (c *client) menuPlace(width, height int) image.Point {
	p := c.terminal(width, height)
	check(c.t, p.Start("menu"))
	before, _, found := strings.Cut(p.text(), "Play tanks")
	if !found {
		c.t.Fatalf("no menu in:\n%s", p.text())
	}
	lines := strings.Split(before, "\n")
	return image.Pt(ansi.StringWidth(lines[len(lines)-1]), len(lines))
}
