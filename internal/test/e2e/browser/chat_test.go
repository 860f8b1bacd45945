package browser

import (
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/protocol"
)

func TestChatReachesItsChannelAndStaysText(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL("/?game=tanks&room=talk&mode=teams&bots=off&seats=3"), desktop)
	p.SignUp("ada")
	rival := joinPeer(t, server.HTTP, &protocol.Join{Name: "<b>eve</b>", Room: "talk"})
	mate := joinPeer(t, server.HTTP, &protocol.Join{Name: "grace", Room: "talk"})

	const markup = `<img src=x onerror="document.title='run'">`
	check(t, rival.SendSay(&protocol.Say{Text: markup + "\x1b[2J\u202e שלום"}))
	p.WaitText("#chat-log", "<b>eve</b>: "+markup, "שלום")
	p.WaitText("#scores", "<b>eve</b>")
	if p.Is("document.querySelector('#match img, #match b')") || strings.ContainsAny(p.Text("#chat-log"), "\x1b\u202e") {
		t.Errorf("a player's text became more than text: %q", p.Text("#chat-log"))
	}

	p.Press("Enter")
	waitFocus(p, "#chat-text")
	p.Choose("#chat-channel", "team")
	p.Press("KeyW", "KeyM", "KeyR", "Space", "KeyH", "Enter")
	p.WaitUntil("the team line", mate.hasHeard("team", "wmr h"))
	p.Say("/msg <b>eve</b> psst")
	p.WaitUntil("the direct line", rival.hasHeard("direct", "psst"))
	p.WaitText("#chat-log", "[team] ada: wmr h", "[direct] ada to <b>eve</b>: psst")
	if rival.hasHeard("team", "wmr h")() {
		t.Error("the other team heard team chat")
	}
	if strings.Contains(p.Text("#toast"), "Sound") || !p.Is("document.getElementById('chat').checkVisibility()") {
		t.Error("typing M and H acted as shortcuts")
	}

	long := strings.Repeat("a", 281)
	p.Say(long)
	p.WaitText("#toast", "280")
	if kept := browser.Eval[string](p, "document.getElementById('chat-text').value"); kept != long {
		t.Errorf("a refused line was not kept for editing: %q", kept)
	}
}

func TestTheChatBoxFadesHidesScrollsAndMoves(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL("/?game=tanks&room=talk&bots=off&seats=2"), desktop)
	p.SignUp("ada")
	grace := joinPeer(t, server.HTTP, &protocol.Join{Name: "grace", Room: "talk"})
	for _, word := range []string{"one ", "two ", "three ", "four ", "five "} {
		check(t, grace.SendSay(&protocol.Say{Text: strings.Repeat(word, 40)}))
	}
	p.WaitText("#chat-log", "five")
	p.Press("KeyH")
	p.WaitGone("#chat")
	p.Press("KeyH")
	p.WaitVisible("#chat")

	const scrolled = "document.getElementById('chat-log').scrollTop"
	p.Press("Enter")
	waitFocus(p, "#chat-text")
	end := browser.Eval[float64](p, scrolled)
	p.Press("PageUp")
	if back := browser.Eval[float64](p, scrolled); back >= end {
		t.Errorf("Page Up scrolled from %v to %v", end, back)
	}

	grip := p.Centre("#chat-grip")
	to := browser.Point{X: grip.X + 300, Y: grip.Y - 150}
	p.MouseMove(grip)
	p.MouseDown(grip)
	p.MouseMove(to)
	p.MouseUp(to)
	if now := p.Centre("#chat-grip"); now.X < to.X-2 || now.Y > to.Y+2 {
		t.Errorf("dragged to %v, but the grip is at %v", to, now)
	}
	p.Press("Escape")
	waitFocus(p, "#match")
	p.WaitFor("getComputedStyle(document.querySelector('#chat-log p:last-child')).opacity === '0'")
}
