package wsbridge

import (
	"net/http"
	"net/netip"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/test/wstest"
	"github.com/hovershell/hovershell/protocol"
)

// refusedFor sends one request again and again, and reports whether it was refused
// for its rate. It stays below the connection's own limit on messages.
func (p *player) refusedFor(action, fields string) (limited bool) {
	for range 150 {
		p.send(action, fields)
		for synctest.Wait(); p.socket.Unread() > 0; synctest.Wait() {
			message, _ := p.next()
			if refused, ok := message.(*protocol.Error); ok && refused.Code == "rate_limited" {
				return true
			}
		}
	}
	return false
}

func TestEveryActionIsPaidFor(t *testing.T) {
	// These change one field of the hub, and cost only their packet.
	slight := []string{"Pong", "Ready", "Leave", "TanksInput", "SnakesInput"}
	for _, action := range protocol.Actions() {
		if action.FromServer || slices.Contains(slight, action.Name) {
			continue
		}
		onFakeClock(t, setup{}, func(f *fixture) {
			p := f.dial()
			ask[*protocol.Welcome](p, "Hello", `"name":"ada"`)
			if !p.refusedFor(action.Name, `"text":"hi","tournament":"cup"`) {
				f.t.Errorf("%s can be sent without end: give its row a cost", action.Name)
			}
		})
	}
}

func TestPacketsAreCountedForTheAccountAndNotTheConnection(t *testing.T) {
	onFakeClock(t, setup{}, func(f *fixture) {
		token := ask[*protocol.Welcome](f.dial(), "Hello", `"name":"ada"`).Token
		began := time.Now()
		for range 10 {
			p := f.dial()
			ask[*protocol.Welcome](p, "Hello", `"token":"`+token+`"`)
			for range 900 {
				p.send("Ready", "")
			}
			ask[*protocol.Left](p, "Leave", "")
		}
		if took := time.Since(began); took < 5*time.Second {
			f.t.Errorf("9,000 packets were read in %v", took)
		}
	})
}

func TestAGamesOwnActionIsPaidFor(t *testing.T) {
	onFakeClock(t, withTaunt, func(f *fixture) {
		p, _ := f.join("")
		limits.Alone(&f.arcade.People.Everyone()[0].Record().Usage).Owe(limits.Delivery, 4999)
		ask[*protocol.Say](p, "Taunt", `"text":"ha"`)
		p.wantRefusal("Taunt", `"text":"ha"`, "rate_limited")
	})
}

func TestEveryRouteIsPaidFor(t *testing.T) {
	routes := map[string]http.Handler{"GET /own": http.NotFoundHandler()}
	onFakeClock(t, setup{Config: Config{Routes: routes}, rules: arcade.Config{MaxPerIP: 64}}, func(f *fixture) {
		for range 12000 {
			f.wantGet("/own", http.StatusNotFound, "")
		}
		for _, path := range []string{"/own", "/", "/main.js", "/healthz", "/ws", "/api/rooms", "/added-later"} {
			f.wantGet(path, http.StatusTooManyRequests, "12000 HTTP requests")
		}
	})
}

func TestTheScriptCostsAsMuchAsAHundredSmallRequests(t *testing.T) {
	onFakeClock(t, setup{rules: arcade.Config{MaxPerIP: 64}}, func(f *fixture) {
		for range 120 {
			f.wantGet("/main.js", http.StatusOK, "")
		}
		f.wantGet("/main.js", http.StatusTooManyRequests, "HTTP requests")
	})
}

func TestOneAddressCannotTakeEveryPlaceForOffers(t *testing.T) {
	proxy := []netip.Prefix{netip.MustParsePrefix(home + "/32")}
	f := start(t, setup{Config: Config{RTC: wstest.ListenUDP(t), TrustedProxies: proxy}, rules: arcade.Config{MaxPerIP: 64}})
	for range 15 { // held directly, since real offers would run out on a slow machine
		_, err := f.arcade.Addresses.Hold(netip.MustParseAddr(home), limits.Offer)
		must(t, err)
	}
	f.wantResponse(f.offer("hello"), http.StatusBadRequest, "cannot be answered")
	connected, peer := f.dialRTC()
	ask[*protocol.Joined](connected, "Join", "")
	// The peer's place is free by the time that a round has begun.
	awaitWhere(connected, func(state *protocol.State) bool { return state.Phase == "playing" })
	_, err := f.arcade.Addresses.Hold(netip.MustParseAddr(home), limits.Offer)
	must(t, err)
	f.wantResponse(f.offer(peer.Offer), http.StatusTooManyRequests, "WebRTC offers from your address: the limit is 16")
	f.wantResponse(f.offer(peer.Offer, "X-Forwarded-For", "198.51.100.1"), http.StatusOK, "answer")
}
