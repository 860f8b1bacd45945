package browser

import (
	_ "embed"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
)

var (
	screenshots = flag.String("screenshots", "", "a folder for pictures of each screen that the layout test visits")

	//go:embed testdata/freeze.js
	freezeScript string
	//go:embed testdata/layout.js
	layoutScript string
)

// An inspector is a page whose layout is checked at several sizes, wherever it is taken.
type inspector struct {
	*browser.Page
	t       *testing.T
	sizes   []screen
	visited map[string]bool
}

func openInspector(t *testing.T, url string, options browser.Options, sizes []screen) *inspector {
	options.Script = fmt.Sprintf("globalThis.keepDrawing = %t;\n%s%s", *screenshots != "", freezeScript, layoutScript)
	p := &inspector{browser.Open(t, url, options), t, sizes, map[string]bool{}}
	sizes[0].apply(p.Page)
	return p
}

// inspect stops the page once all the selectors match something on show, and checks it at each size.
func (p *inspector) inspect(name string, selectors ...string) {
	p.t.Helper()
	p.WaitFor(fmt.Sprintf("%q.split(';').every((s) => [...document.querySelectorAll(s)].some((e) => e.checkVisibility())) && freeze()", strings.Join(selectors, ";")))
	for id, shown := range browser.Eval[map[string]bool](p, "screensShown()") {
		p.visited[id] = p.visited[id] || shown
	}
	found := map[string][]string{}
	for _, s := range slices.Backward(p.sizes) {
		s.apply(p.Page)
		size := fmt.Sprintf("%dx%d", s.width, s.height)
		call := fmt.Sprintf("layoutFaults({left: %d, top: 0, right: %d, bottom: %d}, %q)", s.sides, s.width-s.sides, s.height-s.bottom, playersText)
		for _, fault := range browser.Eval[[]string](p, call) {
			found[fault] = append(found[fault], size)
		}
		if *screenshots != "" {
			check(p.t, os.WriteFile(filepath.Join(*screenshots, name+"-"+size+".png"), p.Screenshot(), 0o600))
		}
	}
	for _, fault := range slices.Sorted(maps.Keys(found)) {
		p.t.Errorf("%s at %v: %s", name, found[fault], fault)
	}
	p.Is("thaw()")
}

func (p *inspector) wantAllVisited() {
	p.t.Helper()
	for id, visited := range p.visited {
		if !visited {
			p.t.Errorf("#%s was never on show: add a visit to it", id)
		}
	}
}

func TestTheLayoutCheckFindsEachKindOfFault(t *testing.T) {
	p := openInspector(t, serve(t).URL("/#/account"), phone, screens)
	p.WaitVisible("#account-guest")
	for want, style := range map[string]string{
		"overlaps":   "position: absolute; top: 20px; left: 100px",
		"cut off":    "position: fixed; top: 200px; right: -20px",
		"covered by": "position: absolute; top: 200px; z-index: -2",
	} {
		faults := browser.Eval[[]string](p, fmt.Sprintf(`((button) => {
			button.append('a button');
			button.style.cssText = %q;
			const faults = layoutFaults({left: 0, top: 0, right: innerWidth, bottom: innerHeight}, '^$');
			button.remove();
			return faults;
		})(document.getElementById('account').appendChild(document.createElement('button')))`, style))
		if !strings.Contains(strings.Join(faults, "\n"), want) {
			t.Errorf("a button with %q gave %q", style, faults)
		}
	}
}
