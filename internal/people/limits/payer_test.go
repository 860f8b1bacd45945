package limits_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
)

// allowed returns how many of some tries at a request the payers get, in turn.
func allowed(cost limits.Cost, payers, tries int, next func() limits.Payer) (count int) {
	for range payers {
		payer := next()
		for range tries {
			if payer.Spend(cost) == nil {
				count++
			}
		}
	}
	return count
}

func TestPlayersGuestsAndAddressesEachHaveAShare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		book, ada := &limits.Addresses{Max: 64}, new(limits.Usage)
		guest := func() limits.Payer { return book.Guest(site.Home, new(limits.Usage)) }
		account := func() limits.Payer { return book.Account(site.Home, new(limits.Usage)) }
		site.Want(t, "one account", allowed(request.Say.Cost, 64, 100, func() limits.Payer { return book.Account(site.Home, ada) }), 5)
		site.Refused(t, book.Account(site.Away, ada).Spend(request.Say.Cost), "rate_limited", "5 lines at once, then 1 a second")
		site.Want(t, "the guests", allowed(request.Say.Cost, 64, 100, guest), 60)
		site.Refused(t, guest().Spend(request.Say.Cost), "rate_limited", "60 lines at once for the guests at your address")
		site.Want(t, "what is left for accounts", allowed(request.Say.Cost, 64, 100, account), 300-60-5)
		site.Refused(t, account().Spend(request.Say.Cost), "rate_limited", "300 lines at once for your address")
		site.Must(t, book.Guest(site.Away, nil).Spend(request.Say.Cost))
	})
}

func TestSharesGrowWithTheLimitOnConnections(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for most, lines := range map[int]int{1: 60, 64: 60, 200: 240, 0: 500} {
			book := &limits.Addresses{Max: most}
			guest := func() limits.Payer { return book.Guest(site.Home, new(limits.Usage)) }
			site.Want(t, "lines", allowed(request.Say.Cost, 100, 10, guest), lines)
		}
	})
}

func TestWaitSlowsAFloodAndNotItsNeighbour(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		book, began := &limits.Addresses{Max: 64}, time.Now()
		flood := book.Account(site.Home, new(limits.Usage))
		for range 34 {
			flood.Wait(limits.Packet, 1000)
		}
		book.Account(site.Home, new(limits.Usage)).Wait(limits.Packet, 1000)
		site.Want(t, "waited", time.Since(began), 30*time.Second)
	})
}

func TestADebtIsWaitedOutAndDoesNotGrow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		payer := limits.Alone(new(limits.Usage))
		for range 1000 {
			payer.Owe(limits.Delivery, 800)
		}
		site.Refused(t, payer.Spend(limits.OwnAction), "rate_limited", "game messages")
		<-time.After(time.Second)
		site.Must(t, payer.Spend(limits.OwnAction))
	})
}
