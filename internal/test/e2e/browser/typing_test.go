package browser

import (
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/slowlink"
	"github.com/hovershell/hovershell/protocol"
)

func wantField(t *testing.T, p *browser.Page, want string) {
	t.Helper()
	if got := browser.Eval[string](p, "document.getElementById('chat-text').value"); got != want {
		t.Errorf("the field has %q, not %q", got, want)
	}
}

func TestTheChatRecallsCompletesAndMarksYourName(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL("/?game=tanks&room=talk&bots=off"), desktop)
	p.SignUp("a.da")
	grace := joinPeer(t, server.HTTP, &protocol.Join{Name: "Grace", Room: "talk"})
	joinPeer(t, server.HTTP, &protocol.Join{Name: "greta", Room: "talk"})
	p.WaitFor("document.getElementById('room-people').textContent.includes('greta')")
	check(t, grace.SendSay(&protocol.Say{Text: "A.da, not a.dam or anda: @a.da"}))
	p.WaitText("#chat-log", "anda")
	p.Say("one a.da")
	p.Say("two")
	p.WaitText("#chat-log", "a.da: two")
	if got := p.Text("#chat-log mark"); got != "A.da\na.da" {
		t.Errorf("marked are %q", got)
	}

	p.Press("Enter")
	waitFocus(p, "#chat-text")
	p.Type("/ki")
	for _, step := range []struct{ keys, want string }{
		{"ArrowUp", "two"}, {"ArrowUp ArrowUp", "one a.da"}, {"ArrowDown ArrowDown", "/ki"},
		{"Tab", "/kick "}, {"KeyG Tab", "/kick Grace "}, {"Tab", "/kick greta "}, {"Tab", "/kick greta "},
	} {
		waitFocus(p, "#chat-text")
		p.Press(strings.Fields(step.keys)...)
		wantField(t, p, step.want)
	}
	waitFocus(p, ":not(#chat-text)")
}

func TestALineStaysWithTheRoomItWasTypedIn(t *testing.T) {
	server := serve(t)
	link := slowlink.Start(t, server.HTTP, slowlink.Shape{})
	p := browser.Open(t, "http://"+link.Addr()+"/?game=tanks&room=one&bots=off", desktop)
	expectOutage(p)
	p.SignUp("ada")
	link.Stall()
	p.Say("for one only")
	link.Cut()
	p.WaitText("#chat-log", "not sent: for one only")
	link.Resume()
	p.WaitGone("#connection")
	p.Press("Enter")
	waitFocus(p, "#chat-text")
	p.Type("half a li")
	p.Press("Escape")
	goTo := func(room string) {
		leave(p)
		p.Fill("#private-name", room)
		p.Click("#private-play")
		p.WaitText("#banner", "Waiting")
	}

	goTo("two")
	wantField(t, p, "")
	if p.Text("#chat-log .unsent") != "" {
		t.Error("another room's line is offered here")
	}
	goTo("one")
	wantField(t, p, "half a li")
	p.Click("#open-chat")
	p.Click("#chat-log .unsent button")
	p.WaitText("#chat-log .room", "ada: for one only")
}

func TestACommandInARefusalIsNotCapitalised(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL(alone), desktop)
	p.SignUp("ada")
	leave(p)
	p.Fill("#chat-text", "/kick bob")
	p.Press("Enter")
	p.WaitFor("document.getElementById('toast').innerText.startsWith('/kick works in a room')")
}
