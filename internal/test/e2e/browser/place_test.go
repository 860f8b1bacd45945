package browser

import (
	"fmt"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/ranks"
	"github.com/hovershell/hovershell/internal/test/slowlink"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/protocol"
)

func waitAddress(p *browser.Page, address string) {
	p.WaitFor(fmt.Sprintf("location.search + location.hash === %q", address))
}

func TestAnInvitationStaysBehindAndASoloRunStaysSolo(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL("/?game=snakes&room=den"), desktop)
	p.WaitText("#front-kicker", "den")
	p.Click("nav a[href='#/lobby']")
	p.Click("nav a[href='#/daily']")
	p.Click("#daily-alone")
	p.SignUp("ada")
	p.WaitText("#where", "survival")
	p.Traverse(-1)
	p.Reload()
	p.WaitVisible("#daily-alone")
	waitAddress(p, "#/daily")

	joinPeer(t, server.HTTP, &protocol.Join{Name: "grace", Mode: "ctf"})
	p.Traverse(1)
	p.WaitText("#where", "survival")
	p.WaitFor("document.getElementById('invite-url').textContent.includes('seats=1')")
}

func TestPlayLeadsToTheRoomThatWasLocked(t *testing.T) {
	server := serve(t)
	grace := joinPeer(t, server.HTTP, &protocol.Join{Name: "grace", Room: "den", Bots: "off"})
	check(t, grace.SendOrderRoom(&protocol.OrderRoom{Order: "lock"}))
	p := browser.Open(t, server.URL("/?room=den"), desktop)
	p.Fill("#name", "ada")
	p.Press("Enter")
	p.WaitText("#toast", "locked")
	p.WaitText("#front-kicker", "You are invited to den")
	check(t, grace.SendSay(&protocol.Say{Text: "/admit ada"}))
	check(t, grace.SendSay(&protocol.Say{Text: "come in"}))
	p.WaitUntil("the admission", grace.hasHeard("room", "come in"))
	p.Click("#play")
	p.WaitText("#results", "ada", "grace")
	waitAddress(p, "?game=tanks&room=den")
}

func TestTheFormsInvitationsLeaveARoomAsItIs(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL("/?game=snakes&room=den&seconds=90&bots=off"), desktop)
	p.SignUp("ada")
	leave(p)
	p.Fill("#private-name", "den")
	p.WaitText("#private-ssh", "tanks den --bots off --if-new")
	link := p.Text("#private-url")

	friend := terminal.SSH{Addr: server.SSH, User: "bob", Key: terminal.NewKey(t)}.Open(t, "tanks den --bots off --if-new")
	friend.WaitFor("Waiting for players", "snakes")
	friend.Type("\x03")
	friend.ExitCode()
	p.Go(link) // not even its owner changes it by a link
	p.WaitVisible("#stage svg")
	p.Press("KeyO")
	p.WaitText("#room-next", "snakes", "1:30")
}

func TestBackReturnsToTheSameRowOfTheLeaderboard(t *testing.T) {
	server := serve(t)
	ranks.Fill(t, server.Data, 60)
	p := browser.Open(t, server.URL("/#/leaderboard"), desktop)
	const link = "#standings a[href='?player=player40']"
	p.Centre(link)
	atRow := fmt.Sprint("scrollY > 0 && scrollY === ", browser.Eval[float64](p, "scrollY"))
	p.Click(link)
	p.WaitText("#profile", "Joined")
	p.WaitFor("scrollY === 0")
	p.Traverse(-1)
	p.WaitFor(atRow)
	p.Reload()
	p.WaitFor(atRow)
}

func TestLeavingATournamentRoundAsksFirst(t *testing.T) {
	server := serve(t)
	olga := joinPeer(t, server.HTTP, &protocol.Join{Name: "olga", Room: "den"})
	check(t, olga.SendCreateTournament(&protocol.CreateTournament{Name: "cup", Seconds: 3600}))
	host.Eventually(t, "the tournament", func() bool { return server.Count("SELECT count(*) FROM tournaments") == 1 })
	check(t, olga.SendJoin(&protocol.Join{Tournament: "cup"}))
	p := browser.Open(t, server.URL("/#/tournaments"), desktop)
	p.Click("#tournament-list a")
	p.Click("#order-enter")
	p.Fill("#name", "ada")
	p.Press("Enter")
	p.WaitText("#chart", "ada", "olga")
	p.Click("nav a[href='#/lobby']")
	check(t, olga.SendOrderTournament(&protocol.OrderTournament{Tournament: "cup", Order: "start"}))
	p.WaitVisible("#match[data-phase=playing]")

	for _, tryToLeave := range []func(){
		func() { p.Is("history.back()") },
		func() { p.Is("history.go(-3)") },
		func() { p.Is("location.hash = '#/account'") },
		func() { p.Click("#open-menu"); p.Click("#menu-leave") },
	} {
		tryToLeave()
		p.WaitText("#question", "forfeit your match in cup")
		p.Click("#question-no")
		waitAddress(p, "?bracket=cup")
		p.WaitVisible("#match[data-phase=playing]")
	}
	p.Reload()
	p.WaitVisible("#match[data-phase=playing]")
	if p.Prompts() != 1 {
		t.Errorf("the browser asked %d times before it left the page", p.Prompts())
	}
	p.Is("history.back()")
	p.Click("#question-yes")
	p.WaitVisible("#lobby")
	p.WaitUntil("her seat to be free", olga.seesPresent("ada", false))
}

func TestWordOfALostConnectionGoesWhenItIsBack(t *testing.T) {
	link := slowlink.Start(t, serve(t).HTTP, slowlink.Shape{})
	p := browser.Open(t, "http://"+link.Addr()+"/", desktop)
	expectOutage(p)
	p.WaitText("#ssh-command", "ssh ")
	p.Fill("#name", "ada")
	link.Stall()
	p.Press("Enter")
	p.Is(`new MutationObserver(() => (window.errors += document.getElementById('name-error').textContent)).observe(document.getElementById('name-error'), {childList: true})`)
	link.Cut()
	link.Resume()
	p.WaitFor("window.errors?.includes('no connection')")
	p.WaitFor("!document.body.innerText.includes('connection')")
}

func TestALinkIsReadOutOfItsSentence(t *testing.T) {
	server := serve(t)
	joinPeer(t, server.HTTP, &protocol.Join{Name: "grace"})
	joinPeer(t, server.HTTP, &protocol.Join{Name: "yo!"})
	p := browser.Open(t, server.URL("/?room=den&amp;watch=1)."), desktop)
	p.WaitText("#status", "Watching")
	waitAddress(p, "?game=tanks&room=den&watch=1")

	// Each goes through URL, which escapes some characters as the address bar does.
	const reread = `import('./main.js').then(({addressOf, placeAt}) => addressOf(placeAt(new URL(%q, location).href)))`
	for _, link := range []string{
		"?game=tanks&room=den", "?game=tanks&room=den%2D", "?room=cup.1&watch=1", "?tournament=cup", "?replay=k7m2p9x4q8r3t6w5&at=1:23.5", "?bracket=cup", "?bracket=cup&watch=1", "#/lobby", "#/daily?day=2026-12-26",
	} {
		for _, after := range []string{"", ".", ",", "!?", ").", "]", ">", `"`, "'", "”.", "…", "。", "*", "_", ":", ";", "&", "&quot;.", "&gt;", "%20"} {
			if got := browser.Eval[string](p, fmt.Sprintf(reread, "/"+link+after)); got != link {
				t.Errorf("%s%s is read as %s", link, after, got)
			}
		}
	}
	for link, want := range map[string]string{
		"?tournament=cup&amp;amp;watch.": "?tournament=cup&watch=", "?room=a&amp%3Bgame=tanks": "?room=a&game=tanks", "?room=den#_=_": "?room=den",
		"#/player/a+b&c_": "?player=a%2Bb%26c%5F", "#/player/%E0%A4": "?player=%EF%BF%BD",
		"#/tournament/Cup.": "?bracket=cup", "#/tournament/cup?watch=1": "?bracket=cup&watch=1", "?player=a+b!": "?player=a+b%21", "?player=ada#/lobby": "#/lobby",
		"#/match": "#/front", "?utm_source=x": "#/front",
	} {
		if got := browser.Eval[string](p, fmt.Sprintf(reread, "/"+link)); got != want {
			t.Errorf("%s is read as %s, want %s", link, got, want)
		}
	}

	p.ExpectError("404")
	for link, name := range map[string]string{"grace).": "grace", "yo!": "yo%21", "yo%21.": "yo%21"} {
		for _, form := range []string{"/?again#/player/", "/?player="} {
			p.Go(server.URL(form + link))
			p.WaitText("#profile", "Joined")
			waitAddress(p, "?player="+name)
		}
	}
}
