//go:build screenshot

package together

import (
	"encoding/base64"
	"fmt"
	"html"
	"image/color"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	uv "github.com/charmbracelet/ultraviolet"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/protocol"
)

// Software rendering would otherwise lower the resolution to keep its frame rate.
const fullQuality = `import('./tanks/gl/quality.js').then(m =>
	!!Object.defineProperty(m.Quality.prototype, 'step', {value: {scale: 1, smooth: true, limit: Infinity}}))`

// TestScreenshot makes the README's picture from a real match.
func TestScreenshot(t *testing.T) {
	server := host.Spawn(t, host.Build(t))
	term := sshUser(t, server, "ada").Open(t, "tanks", "friday", "--map", "citadel")
	term.WaitFor("[bot]")
	page := browser.Open(t, server.URL("/?game=tanks&room=friday"), browser.Options{Width: 860, Height: 528})
	page.SignUp("grace")
	page.WaitFor(fullQuality)
	room := watch(t, server, "friday")
	page.MouseDown(browser.Point{X: 560, Y: 170})
	hunt(t, term, room, "ada", "grace")
	term.Type("f")

	last := ""
	for {
		say(term, "hello from my terminal")
		term.WaitFor("hello from my terminal")
		page.Say("wait, you are in a TERMINAL?")
		term.WaitFor("TERMINAL?")
		host.Eventually(t, "a good moment, or the chat to fade", func() bool {
			if keys := chase(room, "ada", "grace"); keys != last {
				term.Type(keys)
				last = keys
			}
			return photogenic(room) && !strings.Contains(term.Screen(), "YOU") || !strings.Contains(term.Screen(), "hello from")
		})
		if photogenic(room) {
			break
		}
	}
	// With the server stopped, both clients show the same tick.
	server.Signal(syscall.SIGSTOP)
	page.WaitFor("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))")
	picture := fmt.Sprintf(layout, cellsToHTML(term.Cells()), base64.StdEncoding.EncodeToString(page.Screenshot()))
	server.Signal(syscall.SIGCONT)

	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, picture) }))
	defer site.Close()
	both := browser.Open(t, site.URL, browser.Options{Width: 1740, Height: 592, NoWebGL: true})
	if err := os.WriteFile("../../../../docs/match.png", both.Screenshot(), 0o644); err != nil {
		t.Fatal(err)
	}
}

// photogenic is a moment with everyone alive and near, and shells in the air.
func photogenic(room *eyes) bool {
	state, grace := room.state.Load(), room.score("grace")
	near := slices.DeleteFunc(slices.Clone(state.Entities), func(e *protocol.Entity) bool {
		dx, dy := e.X/256-grace.X, e.Y/256-grace.Y
		return dx*dx+dy*dy > 18*18
	})
	count := map[string]int{}
	for _, e := range near {
		count[e.Kind]++
	}
	return grace.Alive && room.score("ada").Alive && count["tank"] >= 3 && count["shell"] >= 2
}

const layout = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><style>
body { margin: 0; padding: 18px; display: flex; gap: 24px; background: #161b26; font: 16.6px "DejaVu Sans Mono", monospace; color: #ccd }
figure { margin: 0; border-radius: 8px; overflow: hidden; background: #000; outline: 1px solid #39435a }
figcaption { padding: 0 12px; font-size: 14px; line-height: 28px; background: #273044 }
div { display: grid; grid: auto-flow 22px / repeat(80, 10px); padding: 0 10px; line-height: 22px; white-space: pre }
img { display: block }
</style><figure><figcaption>$ ssh play.example.com</figcaption><div>%s</div></figure>
<figure><figcaption>https://play.example.com</figcaption><img src="data:image/png;base64,%s"></figure>`

// cellsToHTML paints block characters as a terminal does, with no gaps.
func cellsToHTML(rows [][]uv.Cell) string {
	css := func(c color.Color, unset string) string {
		if c == nil {
			return unset
		}
		r, g, b, _ := c.RGBA()
		return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
	}
	var out strings.Builder
	for _, cell := range slices.Concat(rows...) {
		text, ink, paper := cell.Content, css(cell.Style.Fg, "#ccd"), css(cell.Style.Bg, "#000")
		if halves, block := map[string][2]string{"▀": {ink, paper}, "▄": {paper, ink}, "█": {ink, ink}}[text]; block {
			text, paper = "", fmt.Sprintf("linear-gradient(%s 50%%, %s 50%%)", halves[0], halves[1])
		}
		fmt.Fprintf(&out, `<span style="color:%s;background:%s">%s</span>`, ink, paper, html.EscapeString(text))
	}
	return out.String()
}
