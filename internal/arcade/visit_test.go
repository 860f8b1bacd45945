package arcade_test

import (
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestAFullServerStillTakesAdminsAndThoseWithASeat(t *testing.T) {
	p := site.Open(t, arcade.Config{MaxPlayers: 2})
	ada := p.Player("ada")
	site.Must(t, ada.Join(room.Request{}))
	bob := p.Player("bob")
	site.Refused(t, site.Err(p.Try(site.ByKey("cy"))), "server_full", "2 players")
	bob.Close()
	p.Player("cy")
	site.Must(t, site.Err(p.Try(site.ByKey("ada"))))
	site.Must(t, site.Err(p.Try(site.ByKey("boss"))))
}

func TestAServerWhoseTicksRunLateIsFull(t *testing.T) {
	var late atomic.Bool
	p := site.Open(t, arcade.Config{MaxPlayers: 800, Late: late.Load})
	site.Must(t, p.Player("ada").Join(room.Request{}))
	late.Store(true)
	site.Refused(t, site.Err(p.Try(site.ByKey("cy"))), "server_full", "The server is full")
	site.Refused(t, site.Err(p.Try(site.ByBrowser(""))), "server_full", "The server is full")
	site.Must(t, site.Err(p.Try(site.ByKey("ada"))))
	site.Must(t, site.Err(p.Try(site.ByKey("boss"))))
	late.Store(false)
	p.Player("cy")
}

func TestRequestsOfOneVisitAreLimited(t *testing.T) {
	ada := site.Open(t, arcade.Config{}).Player("ada")
	var err error
	for i := 0; err == nil && i < 1000; i++ {
		err = request.EnterRoom.Do(t.Context(), ada, room.Request{})
	}
	site.Refused(t, err, "rate_limited", "30 requests")
}

func TestNewAccountsAreLimitedByAddress(t *testing.T) {
	p := site.Open(t, arcade.Config{MaxPerIP: 64})
	register := func(i int) error {
		return p.Arrive(site.ByBrowser("")).Register(t.Context(), fmt.Sprint("pupil", i), false)
	}
	for i := range 120 {
		site.Must(t, register(i))
	}
	// A slow machine earns one more each minute.
	err := register(120)
	for i := 121; err == nil && i < 125; i++ {
		err = register(i)
	}
	site.Refused(t, err, "rate_limited", "new accounts")
}
