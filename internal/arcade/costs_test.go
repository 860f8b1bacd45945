package arcade_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestAnAccountHasOneBudgetHoweverItConnects(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		for range 5 {
			ada := p.Player("ada")
			site.Must(t, p.Say(ada, "hi"))
			ada.Close()
		}
		site.Refused(t, p.Say(p.Player("ada"), "hi"), "rate_limited", "5 lines")
	})
}

func TestAnAddressKeepsOnlySoManySeatsWithNoConnection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{MaxPerIP: 64})
		dropped := func() bool {
			ada := p.Player("ada")
			site.Must(t, ada.Join(room.Request{Options: spec.Options{Bots: room.NoBots}}))
			ada.Drop()
			_, _, kept := p.Player("ada").Held()
			return kept
		}
		site.Want(t, "allowed", dropped(), true)
		for range 127 {
			site.Must(t, p.Addresses.Guest(site.Home, nil).Spend(limits.KeepSeat))
		}
		site.Want(t, "past the limit", dropped(), false)
	})
}

func TestShortRoundsAreStoredOnlyWhileSomeAddressInThemCanPay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{MaxPerIP: 64})
		ada, visitor := p.Player("ada"), p.Arrive(accounts.Arrival{Addr: site.Away})
		stored := func(length time.Duration, finished bool, players ...*arcade.Visit) bool {
			result := &round.Result{Finished: finished, Started: time.Now(), Ended: time.Now().Add(time.Second)}
			result.Room.RoundTime = length
			for _, v := range players {
				result.Standings = append(result.Standings, round.Standing{Player: round.Player{ID: v.Person().ID}})
			}
			return p.MayStore(room.Result{Round: result})
		}
		for range 120 {
			site.Want(t, "within the limit", stored(time.Second, true, ada), true)
		}
		site.Want(t, "past it", stored(time.Second, true, ada), false)
		synctest.Wait()
		site.Want(t, "told", site.Heard(ada, "not stored: the limit is 120 short rounds"), true)
		site.Want(t, "with a rival from elsewhere", stored(time.Second, true, ada, visitor), true)
		site.Want(t, "an ordinary round, won early", stored(time.Minute, true, ada), true)
		ada.Close()
		site.Want(t, "one that is left at once", stored(time.Minute, false, ada), false)
	})
}
