package together

import (
	"fmt"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/parlour"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/server"
)

func TestTypedLinesStayTextAndOutlastARestart(t *testing.T) {
	t.Parallel()
	game, _ := parlour.Game()
	server := host.StartServer(t, server.New(game))
	login := sshUser(t, server, "ada")
	term := login.Open(t, "parlour", "den", "--bots", "off", "--seats", "2")
	term.WaitFor("Waiting for players", "ada")
	page := browser.Open(t, server.URL("/?game=parlour&room=den"), browser.Options{NoWebGL: true, Phone: true})
	page.ExpectError("WebSocket")
	page.ExpectError(host.Unreachable())
	page.SignUp("bob")

	term.WaitFor("What now?")
	term.Type("2")
	term.WaitFor("Say what?")
	term.Type("<img src=x> 日本語" + terminal.Enter)
	for _, place := range []string{".board", "#board-text", "#board-news"} {
		page.WaitText(place, "ada: <img src=x> 日本語")
	}
	page.WaitText("#announcer", "What now?", "2: say")
	page.Click("#turn button:nth-child(2)")
	page.WaitText("#turn-text", "Say what?")
	page.Press("KeyR", "KeyM") // shortcuts at any other time
	page.Type(" привет 你好")
	page.Press("Enter")
	term.WaitFor("bob: rm привет 你好", "What now?")
	secret := page.Text(".board .label:last-child")

	server.Restart()
	term = login.Open(t, "parlour", "den")
	term.WaitFor("bob: rm привет 你好", "What now?")
	page.WaitText(".board", secret, "秘密")
	term.Type("1")
	page.WaitVisible("#turn")
	page.Click("#turn button:nth-child(3)")
	term.WaitFor("ada wins!")
}

func TestThePageCountsATurnDownByItself(t *testing.T) {
	t.Parallel()
	game, _ := parlour.Game()
	page := webUser(t, host.StartServer(t, server.New(game)), "bob", "game=parlour&room=den&mode=timed")
	page.WaitText("#turn-clock", " s")
	first := page.Text("#turn-clock")
	page.WaitUntil("another second", func() bool { return page.Text("#turn-clock") != first })
	page.WaitGone("#clock")
}

// hurry lets a test run the page's timers of one second, and counts the sockets that it closes.
const hurry = `
window.timers = [];
window.sockets = 0;
const repeat = setInterval;
window.setInterval = (call, every) => (every === 1000 && timers.push(call), repeat(call, every));
window.WebSocket = class extends WebSocket {
  close() { sockets++; super.close(); }
};`

func TestAPageKeepsItsLineAndItsBoardWhileTheGameWaits(t *testing.T) {
	t.Parallel()
	game, _ := parlour.Game()
	page := browser.Open(t, host.StartServer(t, server.New(game)).URL("/?game=parlour&room=den"), browser.Options{NoWebGL: true, Script: hurry})
	page.SignUp("bob")
	page.WaitVisible("#turn")

	page.Reload() // the one state comes before the board's code
	page.WaitText(".board", "秘密")
	closedAfter := func(seconds int) int {
		return browser.Eval[int](page, fmt.Sprintf(`sockets = 0; for (let i = 0; i < %d; i++) timers.forEach((call) => call()); sockets`, seconds))
	}
	if closedAfter(20) != 0 {
		t.Error("the page hung up between two heartbeats")
	}
	if closedAfter(46) == 0 {
		t.Error("the page put up with a dead line")
	}
}
