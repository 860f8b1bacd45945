package browser

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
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

func TestAMomentWaitsForItsViewToLoad(t *testing.T) {
	server := serve(t)
	id := recordRound(t, server, "grace")
	loaded := make(chan struct{})
	release := sync.OnceFunc(func() { close(loaded) })
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: server.HTTP})
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/board/") {
			<-loaded
		}
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	t.Cleanup(release)

	p := browser.Open(t, proxy.URL+"/?replay="+id+"&at=0.5", desktop)
	p.WaitText("#replay-time", "0:00")
	start := inState[[2]int](p, "[state.tick, state.playback.frame]")
	// By the second still state, the round would have been over.
	p.WaitUntil("time to pass", func() bool { return inState[int](p, "state.tick") > start[0]+3*start[1] })
	if frame := inState[int](p, "state.playback.frame"); frame != start[1] || frame == 0 {
		t.Errorf("it went from frame %d to %d with no view", start[1], frame)
	}
	release()
	p.WaitText("#banner", "The end of the replay")
}
