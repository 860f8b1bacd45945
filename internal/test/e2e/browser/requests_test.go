package browser

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/protocol"
)

func TestACommandPrintsInTheChat(t *testing.T) {
	p := browser.Open(t, serve(t).URL(alone), desktop)
	p.SignUp("ada")
	p.Say("/help")
	p.WaitText("#chat.open .output", "/msg NAME TEXT", "/kick NAME", "/top [GAME]")
	p.WaitFor("((log) => Math.abs(log.lastChild.getBoundingClientRect().top - log.getBoundingClientRect().top) < 2)(document.getElementById('chat-log'))")
	p.Type("/stats")
	p.Press("Enter")
	p.WaitText("#chat.open .output:last-child", "ada, joined")
	p.Type("/top chess")
	p.Press("Enter")
	p.WaitText("#toast", "chess")
	p.WaitFor("document.getElementById('chat-text').value === '/top chess'")
}

// Before each of the page's orders, the server is sent a command that it refuses and one that it answers with a notice.
func TestAButtonTakesOnlyItsOwnAnswer(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL("/?room=den&bots=off&seats=4"), desktop)
	p.SignUp("ada")
	joinPeer(t, server.HTTP, &protocol.Join{Name: "grace", Room: "den"})
	p.Is(`import('./main.js').then(({ decode }) => {
		const send = WebSocket.prototype.send;
		window.sent = [];
		WebSocket.prototype.send = function (packet) {
			const { action } = decode(packet);
			sent.push(action);
			if (action === 'OrderRoom') for (const text of ['/ignore', '/dance']) send.call(this, JSON.stringify({ action: 'Say', text }));
			send.call(this, packet);
		};
	})`)
	p.WaitFor("window.sent")
	p.Press("KeyO")
	p.Click("#room-people .kick")
	p.WaitText("#room-people", "kept out")
	p.WaitText("#toast", "/dance")
	if refusal := p.Text("#room-error"); refusal != "" || p.Is("sent.includes('Say')") {
		t.Errorf("the dialog says %q, after the page sent %v", refusal, browser.Eval[[]string](p, "sent"))
	}
}
