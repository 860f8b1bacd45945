package limits_test

import (
	"fmt"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestConnectionsAreCountedByAddressAndIPv6ByNetwork(t *testing.T) {
	a := &limits.Addresses{Max: 1}
	connect := func(addr string) error { return site.Err(a.Connect(netip.MustParseAddr(addr))) }
	release, err := a.Connect(site.Home)
	site.Must(t, err)
	site.Refused(t, connect("::ffff:192.0.2.1"), "too_many_connections", "limit is 1")
	site.Must(t, connect("2001:db8::1"))
	site.Refused(t, connect("2001:db8::ffff:2"), "too_many_connections", "limit is 1")
	for i := range 500 {
		site.Must(t, connect(fmt.Sprintf("2001:db8:%x::1", i+1)))
	}
	site.Refused(t, connect("192.0.2.1"), "too_many_connections", "limit is 1")
	release()
	release()
	site.Must(t, connect("192.0.2.1"))
	site.Refused(t, connect("192.0.2.1"), "too_many_connections", "limit is 1")
}

func TestRatesRecoverAndZeroTurnsThemOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limited, free := &limits.Addresses{Max: 64}, new(limits.Addresses)
		for range 300 {
			release, err := limited.Connect(site.Home)
			site.Must(t, err)
			release()
		}
		for range 200 {
			site.Must(t, limited.Guest(site.Home, nil).Spend(request.Report))
		}
		site.Refused(t, site.Err(limited.Connect(site.Home)), "rate_limited", "300")
		site.Refused(t, limited.Guest(site.Home, nil).Spend(request.Report), "rate_limited", "200")
		site.Must(t, limited.Guest(site.Away, nil).Spend(request.Report))
		<-time.After(time.Second)
		site.Must(t, site.Err(limited.Connect(site.Home)))
		for range 1000 {
			site.Must(t, site.Err(free.Connect(site.Home)))
			site.Must(t, free.Guest(site.Home, nil).Spend(request.Report))
		}
	})
}
