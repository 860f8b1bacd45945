package together

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/internal/test/slowlink"
	"github.com/hovershell/hovershell/server"
)

func TestATerminalsRunIsRacedInABrowserAndAnswered(t *testing.T) {
	t.Parallel()
	server := host.StartServer(t, server.New(site.Dash(10)))
	ada := sshUser(t, server, "ada")
	term := ada.Open(t, "dash --map lane")
	term.WaitFor("sprint lane")
	host.Eventually(t, "a finish", func() bool {
		term.Type(" ") // which does nothing in the countdown
		return server.Count("SELECT count(*) FROM bests") > 0
	})
	term.WaitFor("Finished in 0:", "Board: #1 of 1.")
	var shared struct{ URL, Command string }
	if out := ada.Run(t, "share --map lane --json").Stdout; json.Unmarshal([]byte(out), &shared) != nil || !strings.HasSuffix(shared.Command, "dash --mode sprint --map lane --ghost ada") {
		t.Fatalf("share prints %s", out)
	}

	_, query, _ := strings.Cut(shared.URL, "?")
	page := webUser(t, server, "grace", query)
	page.WaitText("#stage .ghost", "ghost: ada")
	page.WaitText("#gap", "s behind ada")
	page.WaitFor("location.search.includes('ghost=ada')")
	page.Press("KeyR")
	page.WaitUntil("the ghost to lead the second run", func() bool {
		return browser.Eval[bool](page, "import('./main.js').then(({latest}) => latest().state.round > 1 && latest().state.ghosts[0]?.lead < 0)")
	})
	page.Press("Space")
	page.WaitText("#banner", "Finished in 0:", "medal!", "Board: #2 of 2.", "Retry (R)")
	page.Click("#banner-board")
	page.WaitText("#daily-runs", "lane: you are #2 of 2", "gold 0:03.00")
	page.WaitText("#daily-bests", "dash sprint on lane")
	if link := browser.Eval[string](page, "document.querySelector('[aria-label=\"Race ada\"]').search"); link != "?"+query {
		t.Errorf("the board's link is %s, and the challenge's %s", link, query)
	}
	page.Fill("#daily-rival", "nobody")
	page.Press("Enter")
	page.WaitText("#daily-rival-error", "nobody")
	page.Fill("#daily-rival", "ada")
	page.Press("Enter")
	term.WaitFor("grace challenges you to beat 0:")
	term.Type("\x19") // Ctrl+Y
	term.WaitFor("(g) grace")

	if text := ada.Run(t, "records --map lane").Stdout; !strings.Contains(text, "gold 0:03.00") || !strings.Contains(text, "2  grace") {
		t.Errorf("records prints\n%s", text)
	}
	for path, says := range map[string]string{"records?map=lane": `"name":"grace"`, "records?map=moon": "Choose from", "bests/ada": `"map":"lane"`, "bests/nobody": "not_found", "daily": "no daily board"} {
		if _, body := get(t, server.URL("/api/"+path)); !strings.Contains(body, says) {
			t.Errorf("%s: %s", path, body)
		}
	}
}

func TestAChosenGhostOutlastsADroppedConnection(t *testing.T) {
	t.Parallel()
	server := host.StartServer(t, server.New(site.Dash(10)))
	for i, name := range []string{"ada", "bob"} {
		term := sshUser(t, server, name).Open(t, "dash --map lane")
		term.WaitFor("sprint lane")
		host.Eventually(t, "a finish", func() bool {
			term.Type(" ")
			return server.Count("SELECT count(*) FROM bests") > i
		})
	}
	var board struct{ Runs []struct{ Name string } }
	if _, body := get(t, server.URL("/api/records?map=lane")); json.Unmarshal([]byte(body), &board) != nil || len(board.Runs) != 2 {
		t.Fatalf("the board is %s", body)
	}
	second := board.Runs[1].Name
	link := slowlink.Start(t, server.HTTP, slowlink.Shape{})
	page := browser.Open(t, "http://"+link.Addr()+"/?game=dash&mode=sprint&map=lane&ghost="+second, cheap)
	page.ExpectError("WebSocket connection")
	page.SignUp("grace")
	page.WaitText("#stage .ghost", "ghost: "+second)
	page.Is("new MutationObserver(() => (window.dropped = true)).observe(document.getElementById('connection'), {attributes: true})")
	link.Cut()
	page.WaitFor("window.dropped")
	page.WaitGone("#connection")
	host.Eventually(t, "a second run", func() bool {
		page.Press("KeyR") // which is lost until the seat has been taken again
		return browser.Eval[bool](page, "import('./main.js').then(({latest}) => latest().state?.round > 1)")
	})
	page.WaitUntil("the same ghost", func() bool {
		return browser.Eval[string](page, "import('./main.js').then(({latest}) => latest().state.ghosts[0]?.name ?? '')") == second
	})
}
