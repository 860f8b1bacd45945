//go:build screenshot

package together

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/sim"
)

// filmedSparks has them fade by the film's clock.
const filmedSparks = browser.ImportView + `.then(({Effects}) => {
	const {advance} = Effects.prototype;
	Effects.prototype.advance = function () {
		advance.call(this, window.sparkSeconds ?? 0);
		window.sparkSeconds = 0;
	};
	return true;
})`

// TestScreenshot makes the README's moving picture. The room waits for each frame to be taken.
func TestScreenshot(t *testing.T) {
	const frames, ticksEach = 42, 2
	fight := fightWith()
	dir, s := t.TempDir(), openStudio(t, func(scene *sim.Scene) bool {
		points := 0
		for _, score := range scene.Scores {
			points += score.Points
		}
		return points >= 3 && points <= 5 && fight(scene) && wellSpaced(scene) // cover still stands
	})
	s.lead = frames * ticksEach
	linus := sshUser(t, s.Host, "linus").Open(t, "tanks friday --map bastions --seats 6 --bot-count 3")
	linus.WaitFor("scores")
	page := browser.Open(t, s.URL("/?game=tanks&room=friday"), browser.Options{Width: 700, Height: 476, NoWebGL: true, ReducedMotion: true}) // a shake changes every pixel
	page.SignUp("grace")
	page.WaitVisible("#match[data-phase=playing]")
	browser.Eval[bool](page, fullQuality)
	browser.Eval[bool](page, filmedSparks)
	term := s.kitty(t, "ada", 112, 34, 8.5, "tanks friday")
	page.WaitGone("#hints")

	left, right := filepath.Join(dir, "left.png"), filepath.Join(dir, "right.png")
	s.film(frames, ticksEach, func(frame int) {
		catchUp(page)
		seconds := ticksEach / 30.0
		if frame == 0 {
			seconds = 5 // for all that the jump to the first tick has set off
		}
		browser.Eval[float64](page, fmt.Sprint("window.sparkSeconds = ", seconds))
		catchUp(page)
		save(t, page, right)
		term.save(left)
		run(t, nil, "montage", "-background", "#161b26", "-fill", "#ccd", "-font", "DejaVu-Sans-Mono", "-pointsize", "16",
			"-label", "$ ssh play.example.com", left, "-label", "https://play.example.com", right,
			"-geometry", "+12+12", "-depth", "8", filepath.Join(dir, fmt.Sprintf("frame%03d.png", frame)))
	})
	// With one palette and no dithering, what stands still costs nothing.
	palette := filepath.Join(dir, "palette.png")
	run(t, nil, "convert", filepath.Join(dir, "frame0?0.png"), "-append", "+dither", "-colors", "160", "-unique-colors", palette)
	for frame := range frames {
		run(t, nil, "convert", filepath.Join(dir, fmt.Sprintf("frame%03d.png", frame)), "+dither", "-remap", palette, filepath.Join(dir, fmt.Sprintf("frame%03d.gif", frame)))
	}
	run(t, nil, "convert", "-delay", "7", "-loop", "0", filepath.Join(dir, "frame*.gif"), "-layers", "OptimizeTransparency", "+map", "../../../../docs/match.gif")
}
