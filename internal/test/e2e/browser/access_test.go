package browser

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/accessibility"

	"github.com/hovershell/hovershell/internal/test/browser"
)

// tabTo presses Tab until the element has the focus, and then Enter.
func tabTo(t *testing.T, p *browser.Page, selector string) {
	t.Helper()
	p.WaitVisible(selector)
	for range 40 {
		if p.Is(fmt.Sprintf("document.activeElement.matches(%q)", selector)) {
			p.WaitFor("!document.body.classList.contains('settling')")
			p.Press("Enter")
			return
		}
		p.Press("Tab")
	}
	t.Fatalf("Tab never reaches %s", selector)
}

// checkNames fails if a screen reader would meet a control that has no name.
func checkNames(t *testing.T, p *browser.Page, screen string) {
	t.Helper()
	p.WaitVisible(screen)
	controls := []string{`"button"`, `"link"`, `"textbox"`, `"combobox"`, `"radio"`, `"dialog"`, `"meter"`, `"table"`, `"log"`}
	found := 0
	for _, node := range browser.Call(p, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{}).Nodes {
		if node.Ignored || node.Role == nil || !slices.Contains(controls, string(node.Role.Value)) {
			continue
		}
		found++
		if node.Name == nil || len(node.Name.Value) <= len(`""`) {
			t.Errorf("%s has a %s with no name", screen, node.Role.Value)
		}
	}
	if found == 0 {
		t.Errorf("%s has no controls in the accessibility tree", screen)
	}
}

func TestEveryMenuWorksByKeyboardAndNamesItsControls(t *testing.T) {
	p := browser.Open(t, serve(t).URL("/?game=tanks&room=wait&bots=off"), desktop)
	checkNames(t, p, "#name")
	p.SignUp("ada")
	p.WaitText("#announcer", "Waiting")
	checkNames(t, p, "#banner")
	tabTo(t, p, "#ready")
	p.WaitText("#announcer", "Go.")
	checkNames(t, p, "#health")

	p.Press("Escape")
	checkNames(t, p, "#menu")
	tabTo(t, p, "#menu-settings")
	checkNames(t, p, "#settings")
	p.Press("ArrowRight")
	p.WaitFor("document.querySelector('[name=view][value=\"2d\"]').checked")
	p.Press("Escape")
	waitFocus(p, "#match")
	p.Press("Escape")
	tabTo(t, p, "#menu-leave")
	waitFocus(p, "#lobby h1")

	for _, page := range []string{"leaderboard", "account", "lobby"} {
		tabTo(t, p, "nav a[href='#/"+page+"']")
		waitFocus(p, "#"+page+" h1")
		checkNames(t, p, "#"+page)
	}
	tabTo(t, p, "#quick-snakes-battle")
	p.WaitText("#where", "battle")
}

func TestReducedMotionStillsTheFrontPage(t *testing.T) {
	options := desktop
	options.ReducedMotion = true
	p := browser.Open(t, serve(t).URL("/"), options)
	p.WaitText("#ssh-command", "ssh")
	p.WaitText("#preview-title", "paused")
	if running := browser.Eval[int](p, "document.getAnimations().length"); running > 0 {
		t.Errorf("%d animations are running", running)
	}
	p.Click("#preview-pause")
	p.WaitText("#preview-scores", "bot")
}
