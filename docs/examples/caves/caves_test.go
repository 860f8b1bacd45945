package main

import (
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim/simtest"
)

func TestConformance(t *testing.T) { simtest.Run(t, game()) }

// The two start 26 pixels apart on a row with no rocks, and a window reaches 24.
func TestEachPlayerHasAWindowThatFollowsThem(t *testing.T) {
	served := host.StartServer(t, server.New(game()))
	login := terminal.SSH{Addr: served.SSH, User: "ada", Key: terminal.NewKey(t), Window: terminal.Window{Term: "vt100"}}
	term := login.Open(t, "caves", "deep", "--bots", "off", "--seats", "2")
	term.WaitFor("Waiting for players")
	page := browser.Open(t, served.URL("/?game=caves&room=deep"), browser.Options{NoWebGL: true})
	page.SignUp("bob")
	const centred = `document.querySelector('.board circle')?.getAttribute('cx') === '24.5'`
	page.WaitFor(centred)
	if names := page.Text(".board"); strings.Contains(names, "ada") {
		t.Fatalf("ada is in bob's window from the start: %q", names)
	}

	page.Press("ArrowLeft")
	// At the world's edge, the left half of bob's window is rock, and ada is behind him.
	page.WaitFor(centred + ` && !document.querySelector('.board').textContent.includes('ada') &&
		[...document.querySelectorAll('.board .pixels path')].some((path) => path.getAttribute('d').split('M').length > 24 * 32)`)

	term.Type(terminal.Left)
	page.WaitText(".board", "ada")
	term.WaitFor(strings.Repeat("#", 24) + "@")
}
