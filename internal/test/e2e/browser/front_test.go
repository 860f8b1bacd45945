package browser

import (
	"fmt"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/protocol"
)

func TestANewcomerSeesAMatchAndPlaysAfterOneEnter(t *testing.T) {
	server := serve(t)
	joinPeer(t, server.HTTP, &protocol.Join{Name: "grace"})
	p := browser.Open(t, server.URL("/"), desktop)
	p.WaitText("#ssh-command", "ssh ")
	p.WaitText("#preview-scores", "grace", "bot")
	p.WaitVisible("#preview canvas")
	p.Click("[data-copy=ssh-command]")
	p.WaitText("[data-copy=ssh-command]", "Copied")

	for name, reason := range map[string]string{"GRACE": "taken", "admin": "staff", "x": "2 to 16"} {
		p.Fill("#name", name)
		p.Press("Enter")
		p.WaitText("#name-error", reason)
	}
	p.Fill("#name", "ada")
	p.Press("Enter")
	p.WaitText("#scores .me", "ada")
	p.WaitText("#scores", "grace")
	p.WaitText("#latency", " ms")
	waitState(p, "state.watchers === 0") // the preview has hung up

	p.Is("history.back()")
	p.Click("#question-yes") // the round is rated
	p.WaitText("#returning", "ada")
	p.Go(server.URL("/?game=snakes&room=den"))
	p.WaitText("#scores .me", "ada")
	p.WaitVisible("#stage svg")
}

func TestABadLinkAndAStaleTokenAreExplained(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL("/?game=chess"), desktop)
	waitFocus(p, "#name")
	p.Type("ada")
	p.Press("Enter")
	p.WaitText("#toast", "chess", "tanks")
	p.WaitText("#returning", "ada")

	p.Is("localStorage.setItem('hovershell.token', 'from-another-server')")
	p.Go(server.URL(alone))
	p.WaitVisible("#toast p")
	p.SignUp("grace")
	p.WaitText("#scores .me", "grace")
}

func TestAFullServerSaysSoAndThenLetsThePlayerIn(t *testing.T) {
	server := serve(t, "--max-players", "1")
	ada := joinPeer(t, server.HTTP, &protocol.Join{Name: "ada"})
	options := desktop
	options.ReducedMotion = true // which leaves the preview out
	options.Script = fmt.Sprintf("localStorage.setItem('hovershell.token', %q)", ada.joined.Token)
	check(t, ada.SendLeave(&protocol.Leave{})) // a kept seat would let her past the limit
	check(t, ada.Close())
	server.WaitOutput("player disconnected")
	grace := joinPeer(t, server.HTTP, &protocol.Join{Name: "grace"})
	p := browser.Open(t, server.URL("/"), options)
	p.WaitText("#connection", "full")

	check(t, grace.Close())
	server.WaitOutput(`"player disconnected" name=grace`)
	p.Click("#play")
	p.WaitText("#scores .me", "ada")
	p.WaitGone("#connection")
}
