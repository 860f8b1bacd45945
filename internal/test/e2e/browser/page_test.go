package browser

import (
	"fmt"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
)

// The 3D view has tests of its own, and is slow to draw in software.
var (
	desktop = browser.Options{NoWebGL: true}
	phone   = browser.Options{NoWebGL: true, Phone: true}
)

// alone is a tank room that starts at once, where nobody shoots back.
const alone = "/?game=tanks&room=alone&bots=off&seats=1"

// serve starts a server of the test's own, which lets tests run side by side.
func serve(t *testing.T, flags ...string) *host.Host {
	t.Helper()
	t.Parallel()
	return host.Start(t, flags...)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inState evaluates JavaScript that may use the newest state, the player's own
// score as me, and their tank.
func inState[T any](p *browser.Page, expression string) T {
	return browser.Eval[T](p, fmt.Sprintf(`import('./main.js').then((match) => {
		const {state, seat} = match.latest();
		const me = state.scores.find((score) => score.seat === seat);
		const tank = state.entities.find((entity) => entity.kind === 'tank' && entity.seat === seat);
		return %s;
	})`, expression))
}

func waitState(p *browser.Page, condition string) {
	p.WaitUntil(condition, func() bool { return inState[bool](p, "Boolean("+condition+")") })
}

func waitFocus(p *browser.Page, selector string) {
	p.WaitFor(fmt.Sprintf("document.activeElement.matches(%q)", selector))
}

func leave(p *browser.Page) {
	p.Click("#open-menu")
	p.Click("#menu-leave")
	p.WaitVisible("#lobby")
}
