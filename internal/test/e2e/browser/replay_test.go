package browser

import (
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/slowlink"
)

func TestAReplayKeepsItsStateAndLeadsBackToItsRoom(t *testing.T) {
	link := slowlink.Start(t, serve(t).HTTP, slowlink.Shape{})
	p := browser.Open(t, "http://"+link.Addr()+"/?game=snakes&room=den&bots=off&seconds=2", desktop)
	expectOutage(p)
	p.SignUp("ada")
	p.Press("KeyR")
	p.Click("#banner-replay")
	p.WaitText("#banner", "The end of the replay")
	p.WaitFor("location.search.endsWith('&at=0:02&paused=1')")
	p.Reload()
	p.WaitText("#banner", "The end of the replay")

	p.WaitVisible("#replay")
	browser.Eval[any](p, "HTMLAnchorElement.prototype.click = function () { this.file.then((text) => (globalThis.saved = this.download + text)); }; "+
		"URL.createObjectURL = (blob) => void (HTMLAnchorElement.prototype.file = blob.slice(0, 6).text())")
	p.Click("#replay-share")
	p.Click("#menu-gif")
	p.WaitFor("globalThis.saved?.endsWith('.gifGIF89a')")
	p.WaitGone("#menu")
	p.Press("Period", "Home", "Period", "Period", "ArrowDown", "Digit1")
	p.WaitFor("/&at=0:00.\\d+&paused=1&speed=0.5&follow=1$/.test(location.search)")
	isAsBefore := func() {
		p.WaitVisible("#match[data-phase]")
		waitState(p, "state.playback.frame === 2 && state.playback.speed === 2 && state.still")
		p.WaitFor("document.getElementById('replay-follow').value === '1' && document.querySelector('.board circle + text')?.textContent === 'ada'")
	}
	isAsBefore()
	p.Reload()
	isAsBefore()
	p.Is(recordStatus)
	link.Cut()
	p.WaitFor("window.statuses?.includes('Reconnecting')")
	p.WaitGone("#connection")
	isAsBefore()

	p.Click("#open-menu")
	p.Click("#menu-leave")
	waitAddress(p, "?game=snakes&room=den")
	p.WaitText("#results .me", "ada")
	p.WaitGone("#replay")
}

func TestALinkToAMomentPlaysOnFromThere(t *testing.T) {
	server := serve(t)
	p := browser.Open(t, server.URL("/?replay="+recordRound(t, server, "grace")+"&at=0.5"), desktop)
	p.WaitText("#replay-time", "0:0")
	if inState[int](p, "state.playback.frame") == 0 {
		t.Error("it began at the start")
	}
	p.WaitText("#banner", "The end of the replay")
}
