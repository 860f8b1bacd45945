package browser

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/slowlink"
	"github.com/hovershell/hovershell/protocol"
)

// recordStatus keeps what the page says of its connection, however briefly.
const recordStatus = `new MutationObserver(() => {
	window.statuses = (window.statuses ?? '') + document.getElementById('connection-text').textContent;
}).observe(document.getElementById('connection'), {childList: true, subtree: true})`

// expectOutage excuses Chromium's reports of a server that it cannot reach.
func expectOutage(p *browser.Page) {
	p.ExpectError("WebSocket connection")
	p.ExpectError("Failed to load resource: net::")
}

func firesAgain(p *browser.Page) {
	p.WaitGone("#connection")
	p.KeyDown("Space")
	waitState(p, shellInFlight)
	p.KeyUp("Space")
	waitState(p, "!"+shellInFlight)
}

func TestACutOrSilentSocketComesBackToTheSameSeat(t *testing.T) {
	server := serve(t)
	first := joinPeer(t, server.HTTP, &protocol.Join{Name: "grace", Room: "duel", Bots: "off", Seats: 3})
	link := slowlink.Start(t, server.HTTP, slowlink.Shape{})
	p := browser.Open(t, "http://"+link.Addr()+"/?game=tanks&room=duel", desktop)
	expectOutage(p)
	p.SignUp("ada")
	joinPeer(t, server.HTTP, &protocol.Join{Name: "alan", Room: "duel"}) // a round ends when one player is left
	p.WaitVisible("#match[data-phase=playing][data-seat='2']")
	// With the first seat free, only a kept seat can be the second.
	check(t, first.SendLeave(&protocol.Leave{}))
	waitState(p, "state.scores.length === 2")
	tank := inState[int](p, "tank.id")

	p.Is(recordStatus)
	link.Cut()
	p.WaitFor("window.statuses?.includes('Reconnecting')")
	firesAgain(p)

	link.Stall()
	p.WaitText("#connection", "Reconnecting")
	link.Resume()
	firesAgain(p)
	if now := inState[[2]int](p, "[seat, tank.id]"); now != [2]int{2, tank} {
		t.Errorf("seat and tank are %v, and were 2 and %d", now, tank)
	}
}

func TestThePageComesBackAfterARestart(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL(alone+"&map=canyon"), desktop)
	expectOutage(p)
	p.SignUp("ada")
	server.Stop()
	p.WaitText("#connection", "Reconnecting")
	server.Restart()
	firesAgain(p)
	p.WaitText("#scores .me", "ada")
	if room := inState[string](p, "state.map + ' ' + state.scores.length"); room != "canyon 1" {
		t.Errorf("the room came back as %q, not with its options", room)
	}
}

func TestAReplacedWindowStaysAwayUntilAsked(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL(alone), desktop)
	p.SignUp("ada")
	token := browser.Eval[string](p, "localStorage.getItem('hovershell.token')")
	other := joinPeer(t, server.HTTP, &protocol.Join{Token: token, Room: "alone"})
	p.WaitText("#connection", "another window")
	p.Click("#reconnect")
	firesAgain(p)

	// A seat that another device dropped is offered on the front page.
	other = joinPeer(t, server.HTTP, &protocol.Join{Token: other.joined.Token, Room: "alone"})
	check(t, other.Close())
	p.Go(server.URL("/"))
	p.WaitText("#resume", "alone")
	p.Press("Enter")
	p.WaitText("#scores .me", "ada")
}

func TestABackgroundTabStaysConnectedAndStopsItsPreview(t *testing.T) {
	server := serve(t)
	grace := joinPeer(t, server.HTTP, &protocol.Join{Name: "grace"})
	p := browser.Open(t, server.URL("/"), desktop)
	p.WaitUntil("the preview to watch", grace.seesWatchers(1))
	p.Is(recordStatus)
	p.Hide()
	p.WaitUntil("the preview to hang up", grace.seesWatchers(0))
	check(t, grace.SendSay(&protocol.Say{Channel: "lobby", Text: "still there?"}))
	p.WaitFor("document.hidden && !window.statuses && document.getElementById('chat-log').textContent.includes('still there?')")
}
