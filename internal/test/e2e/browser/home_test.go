package browser

import (
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/protocol"
)

func TestAStrangerSeesWhoIsHereAndFollowsThem(t *testing.T) {
	server := serve(t)
	options := desktop
	options.ReducedMotion = true
	p := browser.Open(t, server.URL("/"), options)
	p.WaitText("#front-activity", "Nobody else")
	joinPeer(t, server.HTTP, &protocol.Join{Name: "grace", Game: "snakes"})
	alan := joinPeer(t, server.HTTP, &protocol.Join{Name: "alan", Room: "secret"})
	check(t, alan.SendSay(&protocol.Say{Channel: "lobby", Text: "<b>anyone?</b>"}))
	p.WaitText("#front-activity", "grace playing snakes race", "alan playing tanks ffa", "alan: <b>anyone?</b>")
	if page := p.Text("#site"); strings.Contains(page, "secret") {
		t.Errorf("a private room is named: %s", page)
	}

	p.Click("#front-summary button")
	p.SignUp("ada")
	p.WaitText("#match", "practice")
	p.Go(server.URL("/?again#/lobby"))
	// The list moves when her own row gets shorter.
	p.WaitFor("document.querySelector('#online li[data-key=ada] small')?.textContent === ''")
	p.Click("#online li[data-key=grace] button")
	p.WaitText("#person", "playing snakes race", "snakes-1")
	p.Click("#person-follow")
	p.WaitText("#person-follow", "Unfollow")
	p.Press("Escape")
	p.WaitVisible("#online li.followed[data-key=grace]")
	p.Click("#online li[data-key=alan] button")
	p.Click("#person-challenge")
	p.WaitText("#chat-log", "Your challenge to alan")
}
