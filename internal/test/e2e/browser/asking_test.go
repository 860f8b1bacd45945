package browser

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/protocol"
)

func TestATypedOrderAsksAsItsButtonDoes(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL("/?game=tanks&room=den&bots=off&seats=2"), desktop)
	p.SignUp("ada")
	p.WaitText("#banner", "Waiting")
	joinPeer(t, server.HTTP, &protocol.Join{Name: "grace", Room: "den"})
	p.WaitText("#scores", "grace")
	for _, answer := range []string{"#question-no", "#question-yes"} {
		p.Press("Enter")
		waitFocus(p, "#chat-text")
		p.Type("/Owner grace")
		p.Press("Enter")
		p.WaitText("#question", "will belong to", "grace")
		p.Click(answer)
		p.WaitGone("#question")
	}
	p.Press("KeyO")
	p.WaitText("#room-standing", "grace", "owns it")
}

func TestALinkAsksBeforeItGivesUpAKeptRatedSeat(t *testing.T) {
	server := serve(t)
	joinPeer(t, server.HTTP, &protocol.Join{Name: "grace"})
	p := browser.Open(t, server.URL("/?game=tanks&room=tanks-1"), desktop)
	p.SignUp("ada")
	p.WaitVisible("#match[data-phase=playing]")
	p.WaitText("#scores .me", "ada")
	p.Go(server.URL("/?game=snakes&room=den"))
	p.WaitText("#question", "the rated round in tanks-1")
	p.Click("#question-no")
	waitAddress(p, "#/lobby")
}

func TestTheNextPageHasTheKeysBeforeTheServerHasAnswered(t *testing.T) {
	server := serve(t)
	joinPeer(t, server.HTTP, &protocol.Join{Name: "grace"})
	options := desktop
	options.Script = `{
		const { send } = WebSocket.prototype;
		WebSocket.prototype.send = function (data) {
			if (!globalThis.stalled) send.call(this, data);
		};
	}`
	p := browser.Open(t, server.URL("/?game=tanks&room=tanks-1&watch=1"), options)
	p.WaitText("#status", "Watching")
	p.Is("globalThis.stalled = true")
	p.Press("Escape")
	p.Click("#menu-sit")
	waitFocus(p, "#name")
	p.Type("ada")
	p.WaitFor("document.getElementById('name').value === 'ada'")
}
