package browser

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/protocol"
)

func TestBackAndForwardLeadToTheSameRoom(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL("/#/lobby"), desktop)
	p.WaitFor("document.getElementById('private-name').value")
	p.Choose("#private-option-game", "snakes")
	p.Choose("#private-option-seats", "3")
	p.Fill("#private-name", "ours")
	p.Reload()
	p.WaitText("#private-ssh", "snakes ours --seats 3 --bots off")
	p.Click("#private-play")
	p.WaitVisible("#name")
	p.Reload()
	p.WaitText("#front-kicker", "ours")
	p.SignUp("ada")
	p.WaitText("#banner-note", "1 of 3 seats")

	p.Say("/set game tanks seats 2")
	p.WaitText("#banner-note", "1 of 2 seats")
	p.WaitVisible("#stage canvas")
	backAndForward := func() {
		p.Is("history.back()")
		p.WaitGone("#match")
		p.Is("history.forward()")
		p.WaitVisible("#match")
	}
	backAndForward()
	p.WaitText("#banner-note", "1 of 2 seats")

	leave(p)
	joinPeer(t, server.HTTP, &protocol.Join{Name: "grace", Game: "snakes", Room: "hers"})
	p.Choose("#private-option-game", "tanks")
	p.Fill("#private-name", "hers")
	p.Click("#private-play")
	p.WaitText("#scores", "grace", "ada")

	leave(p)
	p.Click("#quick-tanks-teams")
	p.WaitText("#where", "teams")
	backAndForward()
	p.WaitFor("location.search === '?game=tanks&room=tanks-1&mode=teams'")
	p.WaitText("#where", "teams")
}

func TestAReloadKeepsAPlaceAndForgetsADeclinedInvitation(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL("/?room=final&watch=1"), desktop)
	p.WaitText("#status", "Watching")
	p.Reload()
	p.WaitText("#status", "Watching")
	grace := joinPeer(t, server.HTTP, &protocol.Join{Name: "grace", Room: "final", Seats: 1})
	p.WaitText("#scores", "grace")

	p.Go(server.URL("/?game=tanks&room=final"))
	p.Fill("#name", "ada")
	p.Press("Enter")
	p.Click("#question button:last-child")
	p.WaitFor("location.search === ''")
	p.Click("nav a[href='#/leaderboard']")
	p.Reload()
	p.WaitVisible("#standings")

	p.Go(server.URL("/?game=tanks&room=final"))
	p.Click("#question-yes")
	p.WaitText("#status", "next free seat")
	joinPeer(t, server.HTTP, &protocol.Join{Name: "alan", Room: "final", Queue: true})
	p.Reload()
	p.WaitText("#status", "next free seat")
	check(t, grace.SendLeave(&protocol.Leave{}))
	p.WaitText("#scores .me", "ada")
}
