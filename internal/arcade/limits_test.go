package arcade_test

import (
	"fmt"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/room"
)

func TestConnectionsAreCountedByAddressAndIPv6ByNetwork(t *testing.T) {
	a := arcade.New(arcade.Config{MaxPerIP: 1})
	connect := func(addr string) error { return second(a.Connect(netip.MustParseAddr(addr))) }
	release, err := a.Connect(home)
	must(t, err)
	refused(t, connect("::ffff:192.0.2.1"), "too_many_connections", "limit is 1")
	must(t, connect("2001:db8::1"))
	refused(t, connect("2001:db8::ffff:2"), "too_many_connections", "limit is 1")
	for i := range 500 {
		must(t, connect(fmt.Sprintf("2001:db8:%x::1", i+1)))
	}
	refused(t, connect("192.0.2.1"), "too_many_connections", "limit is 1")
	release()
	release()
	must(t, connect("192.0.2.1"))
	refused(t, connect("192.0.2.1"), "too_many_connections", "limit is 1")
}

func TestRatesRecoverAndZeroTurnsThemOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limited, free := arcade.New(arcade.Config{MaxPerIP: 64}), arcade.New(arcade.Config{})
		for range 300 {
			release, err := limited.Connect(home)
			must(t, err)
			release()
		}
		for range 200 {
			must(t, limited.AllowRequest(home))
		}
		refused(t, second(limited.Connect(home)), "rate_limited", "300")
		refused(t, limited.AllowRequest(home), "rate_limited", "200")
		must(t, limited.AllowRequest(away))
		<-time.After(time.Second)
		must(t, second(limited.Connect(home)))
		for range 1000 {
			must(t, second(free.Connect(home)))
			must(t, free.AllowRequest(home))
		}
	})
}

func TestNewAccountsAreLimitedByAddress(t *testing.T) {
	p := open(t, arcade.Config{MaxPerIP: 64})
	register := func(i int) error {
		return p.arrive(byBrowser("")).Register(t.Context(), fmt.Sprint("pupil", i), false)
	}
	for i := range 120 {
		must(t, register(i))
	}
	// A slow machine earns one more each minute.
	err := register(120)
	for i := 121; err == nil && i < 125; i++ {
		err = register(i)
	}
	refused(t, err, "rate_limited", "new accounts")
}

func TestAFullServerStillTakesAdminsAndThoseWithASeat(t *testing.T) {
	p := open(t, arcade.Config{MaxPlayers: 2})
	ada := p.player("ada")
	must(t, ada.Join(room.Request{}))
	bob := p.player("bob")
	refused(t, p.refusal(byKey("cy")), "server_full", "2 players")
	bob.Close()
	p.player("cy")
	must(t, p.refusal(byKey("ada")))
	must(t, p.refusal(byKey("boss")))
}

func TestRequestsOfOneVisitAreLimited(t *testing.T) {
	ada := open(t, arcade.Config{}).player("ada")
	var err error
	for i := 0; err == nil && i < 1000; i++ {
		err = ada.Join(room.Request{})
	}
	refused(t, err, "rate_limited", "30 requests")
}
