package browser

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/broker"
	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
)

func TestThePageSaysThatTheHomeIsAwayAndSignsInWhenItIsBack(t *testing.T) {
	nats := broker.Start(t).URLs[0]
	home := serve(t, "--nats", nats, "--node", "home", "--home", "--role", "rooms")
	edge := host.Start(t, "--nats", nats, "--node", "edge")
	p := browser.Open(t, edge.URL(alone), desktop)
	expectOutage(p)
	p.SignUp("ada")
	home.Stop()
	edge.Restart()
	p.WaitText("#connection", "sign-in, stats and replays must wait")
	home.Restart()
	firesAgain(p)
	p.WaitText("#scores .me", "ada")
}
