package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/slowlink"
	"github.com/hovershell/hovershell/protocol"
)

func wantChat(t *testing.T, p *browser.Page, want ...string) {
	t.Helper()
	p.WaitText("#chat-log", want[len(want)-1])
	if got := p.Text("#chat-log p:not(.notice)"); got != strings.Join(want, "\n") {
		t.Errorf("the chat is\n%s\nand not\n%s", got, strings.Join(want, "\n"))
	}
}

func TestChatIsTheSameAfterAReloadOrADrop(t *testing.T) {
	server := serve(t)
	link := slowlink.Start(t, server.HTTP, slowlink.Shape{})
	grace := joinPeer(t, server.HTTP, &protocol.Join{Name: "grace", Room: "talk", Bots: "off"})
	say := func(speaker *peer, channel, text string) {
		check(t, speaker.SendSay(&protocol.Say{Channel: channel, Text: text}))
	}
	for i := range 4 {
		crier := joinPeer(t, server.HTTP, &protocol.Join{Name: fmt.Sprint("crier", i), Room: "elsewhere", Bots: "off"})
		line := strings.Repeat("in the lobby ", 20) + fmt.Sprint(i)
		say(crier, "lobby", line)
		host.Eventually(t, "a line in the lobby", crier.hasHeard("lobby", line))
	}
	say(grace, "room", "gg")
	say(grace, "room", "gg")
	p := browser.Open(t, "http://"+link.Addr()+"/?room=talk", desktop)
	expectOutage(p)
	p.SignUp("ada")
	say(grace, "", "/msg ada psst")
	chat := []string{"grace: gg", "grace: gg", "[direct] grace to ada: psst"}
	wantChat(t, p, chat...)
	p.WaitText("#open-chat", "1 new")

	p.Reload()
	p.WaitVisible("#match[data-phase]")
	p.Say("back")
	chat = append(chat, "ada: back")
	wantChat(t, p, chat...)
	p.WaitGone("#open-chat .unread")

	// One line is on its way when the link breaks, and the next finds no connection.
	link.Stall()
	p.Say("first")
	link.Cut()
	p.WaitText("#chat-log", "Perhaps not sent: first")
	p.Say("second")
	p.WaitText("#toast", "was not sent")
	say(grace, "room", "gg")
	link.Resume()
	p.WaitFor("document.querySelectorAll('#chat-log .room').length === 4")
	for _, line := range []string{"first", "second"} {
		p.Click("#open-chat")
		p.Click("#chat-log .unsent button")
		p.WaitUntil(line, grace.hasHeard("room", line))
		p.WaitText("#chat-log", "ada: "+line)
	}
	// This one arrives, and only its echo is lost.
	p.Is(`((send) => WebSocket.prototype.send = function (packet) {
		send.call(this, packet);
		if ((typeof packet === 'string' ? packet : new TextDecoder().decode(packet)).includes('third')) this.close();
	})(WebSocket.prototype.send)`)
	p.Say("third")
	p.WaitText("#toast", "may not have been sent")
	wantChat(t, p, append(chat, "grace: gg", "ada: first", "ada: second", "ada: third")...)

	leave(p)
	p.WaitText("#chat-log", "lobby 3")
	p.Click("nav a[href='#/leaderboard']")
	p.WaitVisible("#leaderboard")
	say(grace, "", "/msg ada again?")
	p.WaitText("#toast", "grace")
	p.Reload()
	p.WaitText("nav .unread", "1 new")
	p.Click("nav a[href='#/lobby']")
	p.WaitText("#chat-log p:last-child", "again?")
	p.WaitFor("((log) => log.scrollTop > 0 && log.scrollHeight - log.scrollTop - log.clientHeight < 2)(document.getElementById('chat-log'))")
	p.Centre("#chat-form")
	p.WaitFor("!document.querySelector('nav .unread').textContent")
}

func TestATabKeepsChatOverARenameAndNotForAnotherAccount(t *testing.T) {
	server := serve(t)
	grace := joinPeer(t, server.HTTP, &protocol.Join{Name: "grace", Room: "elsewhere", Bots: "off"})
	p := browser.Open(t, server.URL(alone), desktop)
	p.SignUp("ada")
	leave(p)
	p.Click("nav a[href='#/account']")
	whisper := func(to string) {
		check(t, grace.SendSay(&protocol.Say{Text: "/msg " + to + " psst"}))
		p.WaitText("nav .unread", "1 new")
	}
	const kept = "document.body.textContent.includes('psst') || Object.values(sessionStorage).join().includes('psst')"
	wantForgotten := func() {
		t.Helper()
		if p.Is(kept) || p.Text("nav .unread") != "" {
			t.Errorf("the tab still has %q, with %q", p.Text("#chat-log"), p.Text("nav .unread"))
		}
	}

	whisper("ada")
	p.Fill("#new-name", "lovelace")
	p.Press("Enter")
	p.WaitText("#toast", "lovelace")
	p.Reload()
	p.WaitText("#devices", "this one")
	if !p.Is(kept) {
		t.Error("a rename lost the chat")
	}

	other := browser.Open(t, server.URL("/?room=other"), desktop)
	other.SignUp("hedy")
	other.Go(server.URL("/?again#/account"))
	other.WaitText("#devices", "this one")
	other.Click("#new-code")
	other.WaitText("#code-life", "once")
	p.Fill("#relink-code", other.Text("#issued-code"))
	p.Press("Enter")
	p.Click("#question-yes")
	p.WaitUntil("the move", func() bool {
		if p.Is("document.getElementById('question').open") { // a slow test has played long enough to be offered a merge
			p.Click("#question-yes")
		}
		return p.Is("document.getElementById('new-name').value === 'hedy'")
	})
	wantForgotten()

	whisper("hedy")
	other.Fill("#delete-name", "hedy")
	other.Press("Enter")
	p.WaitVisible("#account-guest")
	wantForgotten()
}
