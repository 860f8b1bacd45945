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
	if got := browser.Eval[string](page, steered); got != "1,-1 0,-16" {
		t.Errorf("the move and the aim are %s", got)
	}
}

// steered gives a second view a player in the middle of the board, two keys, and a mouse above that player.
const steered = `import('./views/gemrush/index.js').then(({createView}) => {
	const host = document.body.appendChild(document.createElement('div'));
	host.style = 'position: fixed; left: 70px; top: 50px; width: 600px; height: 500px';
	let pointer = null, sent;
	const view = createView(host, {
		tickRate: 10, settings: {}, sendInput: (input) => (sent = input),
		readIntent: () => ({move: {x: 1, y: -1}, aim: {x: 0, y: 0}, pointer, buttons: 0}),
	});
	view.push({round: 1, width: 21, height: 11, board: [], ghosts: [], labels: [], scores: [{seat: 1, x: 10, y: 5}]}, 1);
	view.frame(0);
	const {x, y, width, height} = host.firstChild.getBoundingClientRect();
	pointer = {x: x - 70 + width / 2, y: y - 50 + height / 2 - 50};
	view.steer();
	host.remove();
	return [sent.move_x, sent.move_y] + ' ' + [sent.aim_x, sent.aim_y];
})`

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
