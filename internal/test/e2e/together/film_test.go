//go:build screenshot

package together

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/sim"
)

// TestScreenshot makes the README's moving picture. The room waits for each frame to be taken.
func TestScreenshot(t *testing.T) {
	const frames, ticksEach = 75, 2
	fight := fightWith("beam")
	dir, s := t.TempDir(), openStudio(t, func(scene *sim.Scene) bool { return fight(scene) && wellSpaced(scene) })
	s.lead = frames * ticksEach
	term := s.kitty(t, "ada", 112, 34, 8.5, "tanks friday --map bastions --seats 6 --bot-count 4")
	size := term.picture().Bounds().Size()
	page := s.chromium(t, "grace", browser.Options{Width: size.X, Height: size.Y, NoWebGL: true})
	page.WaitGone("#hints")
	term.say("hello from my terminal")
	page.WaitText("body", "hello from my terminal")
	page.Say("wait, you are in a TERMINAL?")
	page.WaitText("body", "wait, you are")

	left, right := filepath.Join(dir, "left.png"), filepath.Join(dir, "right.png")
	s.film(frames, ticksEach, func(frame int) {
		catchUp(page)
		save(t, page, right)
		term.save(left)
		run(t, nil, "montage", "-background", "#161b26", "-fill", "#ccd", "-font", "DejaVu-Sans-Mono", "-pointsize", "16",
			"-label", "$ ssh play.example.com", left, "-label", "https://play.example.com", right,
			"-geometry", "+12+12", "-depth", "8", filepath.Join(dir, fmt.Sprintf("frame%03d.png", frame)))
	})
	// With one palette and no dithering, what stands still costs nothing.
	palette := filepath.Join(dir, "palette.png")
	run(t, nil, "convert", filepath.Join(dir, "frame0?0.png"), "-append", "+dither", "-colors", "255", "-unique-colors", palette)
	for frame := range frames {
		run(t, nil, "convert", filepath.Join(dir, fmt.Sprintf("frame%03d.png", frame)), "+dither", "-remap", palette, filepath.Join(dir, fmt.Sprintf("frame%03d.gif", frame)))
	}
	run(t, nil, "convert", "-delay", "7", "-loop", "0", filepath.Join(dir, "frame*.gif"), "-layers", "OptimizeTransparency", "+map", "../../../../docs/match.gif")
}
