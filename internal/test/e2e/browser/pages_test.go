package browser

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/ranks"
)

// failingProxy passes requests on, except that reports go to the handler in instead, if any.
func failingProxy(t *testing.T, target string, instead *atomic.Pointer[http.HandlerFunc]) string {
	t.Helper()
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: target})
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if handler := instead.Load(); handler != nil && strings.HasPrefix(r.URL.Path, "/api/") {
			(*handler)(w, r)
		} else {
			forward.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(proxy.Close)
	return proxy.URL
}

func TestTheLeaderboardTurnsPagesKeepsItsFiltersAndExplainsAFailure(t *testing.T) {
	server := serve(t)
	var instead atomic.Pointer[http.HandlerFunc]
	p := browser.Open(t, failingProxy(t, server.HTTP, &instead)+alone, desktop)
	p.SignUp("ada")
	leave(p)
	ranks.Fill(t, server.Data, 120)
	p.Click("nav a[href='#/leaderboard']")
	p.WaitText("#standings", "player50")
	p.Click("#standings .pager button:last-child")
	p.WaitText("#standings tbody tr:first-child", "51player51")
	p.Click("#own-rank")
	p.WaitText("#standings .me", "121ada")
	p.Click("#standings .pager button:last-child")
	p.WaitText("#standings tbody tr:first-child", "51player51")
	p.Reload()
	p.WaitText("#standings tbody tr:first-child", "51player51")

	answer := make(chan struct{})
	instead.Store(new(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-answer:
			http.Error(w, "<h1>Bad Gateway</h1>", http.StatusBadGateway)
		case <-r.Context().Done():
		}
	})))
	p.ExpectError("502")
	p.Click("#leaderboard [value=snakes]")
	p.WaitText("#standings", "Loading")
	p.WaitGone("#standings table")
	close(answer)
	p.WaitText("#standings .error", "not answering", "502")
	instead.Store(nil)
	p.Click("#standings button")
	p.WaitText("#standings", "Nobody")

	p.ExpectError("404")
	p.Click("#own-rank")
	p.WaitText("#standings .error", "ada is not on this board")
	p.Click("#leaderboard [value=week]")
	p.Reload()
	p.WaitText("#standings", "Nobody")
	if chosen := p.Text("#leaderboard label:has(:checked)"); chosen != "snakes\nThis week\nPeople" {
		t.Errorf("after a reload the filters are %q", chosen)
	}
}

// interruptible stands in for the audio of iOS, which a screen lock interrupts.
const interruptible = `window.AudioContext = class extends AudioContext {
	constructor() { super(); window.audio = this; }
	get state() { return this.interrupted ? 'interrupted' : super.state; }
	resume() { this.interrupted = false; return super.resume(); }
}`

func TestBackLinksAndSoundBehaveAcrossVisitsToARoom(t *testing.T) {
	options := desktop
	options.Script = interruptible
	p := browser.Open(t, serve(t).URL(alone+"&seconds=-1"), options)
	p.WaitText("#toast", "cannot have", "-1", "seconds")
	p.SignUp("ada")
	p.WaitText("#scores", "ada")
	for _, comeBack := range []func(){
		func() { p.Press("KeyW") },
		func() { p.Is("document.dispatchEvent(new Event('visibilitychange'))") },
	} {
		p.Is("audio.interrupted = true")
		comeBack()
		p.WaitFor("audio.state === 'running'")
	}

	leave(p)
	p.Click("nav a[href='#/account']")
	p.Click("nav a[href='#/lobby']")
	p.Choose("#private-option-seats", "1")
	p.Fill("#private-name", "again")
	p.Press("Enter")
	p.WaitText("#scores", "ada") // the same scores as when the list was last drawn
	leave(p)
	p.WaitFor("navigation.canGoForward")
	p.Click("#open-settings")
	p.WaitVisible("#settings")
	p.Is("history.back()")
	p.WaitVisible("#account")
	p.WaitGone("#settings")
}
