//go:build screenshot

package together

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/sim"
)

var gallery = flag.String("gallery", "", "the folder for TestGallery's pictures")

// TestGallery takes one moment of each mode in each kind of window, to be looked at.
func TestGallery(t *testing.T) {
	if *gallery == "" {
		t.Skip("it needs -gallery")
	}
	for mode, wanted := range map[string]func(*sim.Scene) bool{
		"ffa": fightWith("beam", "mine "), "ctf": fightWith("flag carried"), "survival": fightWith("drone gunner", "drone sniper"),
	} {
		t.Run(mode, func(t *testing.T) {
			s, file := openStudio(t, wanted), func(name string) string { return filepath.Join(*gallery, mode+"-"+name+".png") }
			terminals := map[string]*window{"xterm-80x24": s.xterm(t, "ada", 80, 24, 11, "tanks friday --time 1h --mode "+mode)}
			pages := map[string]*browser.Page{"3d": s.chromium(t, "grace", browser.Options{Width: 1000, Height: 620})}
			pages["phone"] = s.chromium(t, "edsger", browser.Options{Width: 740, Height: 340, Phone: true, NoWebGL: true})
			terminals["xterm-200x55"] = s.xterm(t, "linus", 200, 55, 9, "tanks friday")
			terminals["xterm-46x19"] = s.xterm(t, "ken", 46, 19, 11, "watch friday")
			terminals["kitty-80x24"] = s.kitty(t, "barbara", 80, 24, 11, "tanks friday")
			terminals["kitty-200x55"] = s.kitty(t, "dennis", 200, 55, 9, "watch friday")
			terminals["kitty-46x19"] = s.kitty(t, "alan", 46, 19, 11, "watch friday")
			pages["2d"] = browser.Open(t, s.URL("/?room=friday&watch=1"), browser.Options{Width: 1000, Height: 620, NoWebGL: true})
			pages["2d"].WaitVisible("#match[data-phase=playing]")
			s.play(t)
			for _, page := range pages {
				hold(page)
			}
			for name, term := range terminals {
				term.save(file(name))
			}
			for name, page := range pages {
				save(t, page, file(name))
			}
		})
	}
}

// fightWith wants the first two seats alive, and near the second a fresh
// explosion and shells. Each of things is a kind of entity that must be near, or
// a kind, a space and a variant that may be anywhere.
func fightWith(things ...string) func(*sim.Scene) bool {
	return func(scene *sim.Scene) bool {
		near := func(x, y int32) bool {
			dx, dy := int(x)/sim.Pixel-scene.Scores[2].X, int(y)/sim.Pixel-scene.Scores[2].Y
			return dx*dx+dy*dy < 15*15 && dy < 6 // the chase camera sees little behind
		}
		count := map[string]int{}
		for _, e := range scene.Entities {
			count[e.Kind+" "+e.Variant]++
			if near(e.X, e.Y) {
				count[e.Kind]++
			}
		}
		return scene.Scores[1].Alive && scene.Scores[2].Alive && count["shell"] >= 1 &&
			!slices.ContainsFunc(things, func(thing string) bool { return count[thing] == 0 }) &&
			slices.ContainsFunc(scene.Events, func(e sim.Event) bool {
				return e.Kind == sim.Explosion && e.Age >= e.Life/5 && e.Age <= e.Life/3 && near(e.X, e.Y)
			})
	}
}

// wellSpaced wants the first seat in sight of the second, and no tank on top of another.
func wellSpaced(scene *sim.Scene) bool {
	within := func(pixels int, a, b sim.Score) bool { return (a.X-b.X)*(a.X-b.X)+(a.Y-b.Y)*(a.Y-b.Y) < pixels*pixels }
	for seat, a := range scene.Scores {
		if a.Alive && slices.ContainsFunc(scene.Scores[:seat], func(b sim.Score) bool { return b.Alive && within(8, a, b) }) {
			return false
		}
	}
	return within(15, scene.Scores[1], scene.Scores[2]) && scene.Scores[1].Y < scene.Scores[2].Y+4
}

// Software rendering would otherwise lower the resolution to keep its frame rate.
const fullQuality = browser.ImportView + `.then(m =>
	!!Object.defineProperty(m.Quality.prototype, 'step', {value: {scale: 1, smooth: true, limit: Infinity}}))`

// Sparks fade by the page's clock, so they must stop with the round.
const stillSparks = `Promise.all([` + browser.ImportView + `, import('./main.js')]).then(([{Effects}, {latest}]) => {
	const {advance} = Effects.prototype;
	let last;
	Effects.prototype.advance = function (seconds) {
		const now = JSON.stringify(latest().state.entities);
		if (now !== last) advance.call(this, seconds);
		last = now;
	};
	return true;
})`

func (s *studio) chromium(t *testing.T, name string, options browser.Options) *browser.Page {
	page := browser.Open(t, s.URL("/?game=tanks&room=friday"), options)
	page.SignUp(name)
	page.WaitVisible("#match[data-phase=playing]")
	browser.Eval[bool](page, fullQuality)
	browser.Eval[bool](page, stillSparks)
	return page
}

// hold lets a page draw the last tick, and then draw the arena no more.
func hold(page *browser.Page) {
	catchUp(page)
	browser.Eval[bool](page, browser.ImportView+`.then(m => !!(m.Screen.prototype.draw = () => {}))`)
}

func catchUp(page *browser.Page) {
	browser.Eval[bool](page, `(async () => {
		for (let frames = 0; frames < 4; frames++) await new Promise(requestAnimationFrame);
		return true;
	})()`)
}

func save(t *testing.T, page *browser.Page, file string) {
	if err := os.WriteFile(file, page.Screenshot(), 0o644); err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, env []string, program string, args ...string) string {
	result := terminal.Run(t, "env", slices.Concat(env, []string{need.Program(t, program)}, args)...)
	if result.Code != 0 {
		t.Fatalf("%s: %+v", program, result)
	}
	return strings.TrimSpace(result.Stdout)
}
