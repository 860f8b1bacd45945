package kit_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/tools/kit"
)

// drawn waits until a condition holds. It may use the player's score as me, and
// colorAt(x, y), which is what the view's canvas shows at the middle of a board pixel.
func drawn(page *browser.Page, condition string) {
	page.WaitUntil(condition, func() bool {
		return browser.Eval[bool](page, `import('./main.js').then(({latest}) => {
			const pen = document.querySelector('#stage canvas')?.getContext('2d');
			if (!pen || !latest()) return false;
			const {state, seat} = latest(), me = state.scores.find((score) => score.seat === seat);
			const colorAt = (x, y) => {
				const at = pen.getTransform().transformPoint({x, y});
				return '#' + [...pen.getImageData(at.x, at.y, 1, 1).data.slice(0, 3)].map((part) => part.toString(16).padStart(2, '0')).join('');
			};
			return Boolean(`+condition+`);
		})`)
	})
}

// playWithTheView drives to two opposite walls, where a piece comes to rest, in a race too long to be won.
func playWithTheView(t *testing.T, server *host.Host) {
	t.Helper()
	page := browser.Open(t, server.URL("/?game=gemrush&room=canvas&bots=off&seats=1&gems=50&seconds=3600"), browser.Options{NoWebGL: true})
	page.SignUp("dee")
	page.WaitVisible("#match[data-phase=playing] #stage canvas")
	for key, x := range map[string]int{"ArrowLeft": 1, "ArrowRight": 46} {
		page.Press(key)
		drawn(page, fmt.Sprintf("me.x === %d && colorAt(me.x, me.y) === me.color", x))
	}
	if page.Is("document.querySelector('#stage svg')") {
		t.Error("the board is drawn as well")
	}
}

func TestTheViewsTypesStandAlone(t *testing.T) {
	for _, template := range []string{"arcade", "cards"} {
		types := read(t, mustInit(t, "gems", kit.Options{Template: template}), "game/view/view.js")
		if strings.Contains(types, "import(") || strings.Contains(types, "@import") {
			t.Errorf("%s: the types need another file:\n%s", template, types)
		}
		wanted := []string{"CreateView", "State"}
		for _, used := range regexp.MustCompile(`@property \{([A-Z]\w*)`).FindAllStringSubmatch(types, -1) {
			if used[1] != "OscillatorType" && used[1] != "Record" { // these are the browser's and the language's
				wanted = append(wanted, used[1])
			}
		}
		for _, name := range wanted {
			if found := regexp.MustCompile(`@typedef \{.*\} `+name+`\b`).FindAllString(types, -1); len(found) != 1 {
				t.Errorf("%s: %s is defined %d times", template, name, len(found))
			}
		}
	}
}
