package browser

import (
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/protocol"
)

func TestAVisitorWatchesFromTheLobbyAndThenSitsDown(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL("/#/lobby"), desktop)
	p.WaitVisible("#no-rooms")
	joinPeer(t, server.HTTP, &protocol.Join{Name: "grace", Game: "snakes"})
	alan := joinPeer(t, server.HTTP, &protocol.Join{Name: "alan", Room: "secret"})
	p.WaitText("#rooms", "snakes race", "1/8 players", "left")
	p.WaitText("#online", "grace", "alan")
	if rooms := p.Text("#rooms"); strings.Contains(rooms, "secret") {
		t.Errorf("a private room is listed: %s", rooms)
	}

	p.Click("#online li[data-key=alan] button")
	p.Click("#person-message")
	p.Type("hello")
	p.Press("Enter")
	p.WaitUntil("the direct line", alan.hasHeard("direct", "hello"))
	check(t, alan.SendSay(&protocol.Say{Channel: "lobby", Text: "welcome"}))
	p.WaitText("#lobby #chat-log", "alan: welcome")

	p.Click("#rooms .watch")
	p.WaitText("#status", "Watching")
	p.WaitText("#scores", "grace")
	p.Press("Escape")
	p.Click("#menu-sit")
	p.SignUp("ada")
	p.WaitText("#scores", "ada", "grace")
}

func TestAPrivateRoomWaitsStartsWhenFullAndHasARematch(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL("/#/lobby"), desktop)
	p.WaitFor("document.getElementById('private-name').value")
	p.Choose("#private-option-mode", "teams")
	p.Choose("#private-option-map", "quarry")
	p.Choose("#private-option-seats", "2")
	p.Fill("#private-name", "duel")
	p.WaitText("#private-ssh", "ssh -t", "tanks duel --mode teams --map quarry --seats 2 --bots off")
	link := server.URL("/?game=tanks&room=duel")
	p.WaitText("#private-url", link+"&mode=teams&map=quarry&seats=2&bots=off")
	p.Press("Enter")
	p.SignUp("ada")
	p.WaitText("#banner", "Waiting", "1 of 2", link, "tanks duel")

	grace := joinPeer(t, server.HTTP, &protocol.Join{Name: "grace", Room: "duel"})
	p.WaitVisible("#match[data-phase=playing]")
	p.WaitText("#where", "teams", "quarry")
	p.WaitVisible("#scores .seat.blue")
	p.WaitVisible("#scores .seat.red")
	check(t, grace.SendLeave(&protocol.Leave{}))
	p.WaitText("#chat-log", "grace left")

	p.Go(server.URL("/?game=tanks&room=brief&bots=off&seconds=1"))
	p.WaitText("#banner", "Waiting")
	p.Press("KeyR")
	p.WaitText("#banner", "next round starts when", "Rematch", "ada")
	p.Click("#ready")
	waitState(p, "state.round >= 2 && state.phase !== 'waiting'")
}

func TestAFullRoomOffersTheNextSeat(t *testing.T) {
	server := serve(t)
	grace := joinPeer(t, server.HTTP, &protocol.Join{Name: "grace", Room: "solo", Seats: 1})
	p := browser.Open(t, server.URL("/?game=tanks&room=solo"), desktop)
	waitFocus(p, "#name")
	p.Type("ada")
	p.Press("Enter")
	p.WaitText("#question", "full")
	p.Press("Enter")
	p.WaitText("#status", "next free seat")
	check(t, grace.SendLeave(&protocol.Leave{}))
	p.WaitText("#scores .me", "ada")
	p.KeyDown("Space")
	waitState(p, "state.entities.some((entity) => entity.kind === 'shell')")
}
