package accounts_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestAnAccountHasAtMost32Devices(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	ada := p.Player("ada")
	link := func(arrival accounts.Arrival) error {
		code, err := p.People.NewLinkCode(ada.Record().ID)
		site.Must(t, err)
		return site.Err(p.Enter(arrival, code))
	}
	for range 31 {
		site.Must(t, link(site.ByBrowser("")))
	}
	site.Refused(t, link(site.ByBrowser("")), "too_many_devices", "at most 32")
	site.Refused(t, link(site.ByKey("new")), "too_many_devices", "at most 32")
	site.Must(t, link(site.ByKey("ada")))
	devices, err := request.ListDevices.Ask(t.Context(), ada, nil)
	site.Must(t, err)
	site.Must(t, request.Unlink.Do(t.Context(), ada, devices.All[31].ID))
	site.Must(t, link(site.ByKey("new")))
}

func TestTheBytesThatWaitForAConnectionAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ada := site.Open(t, arcade.Config{}).Player("ada")
		for range 2 {
			for range 100 {
				ada.SendSized(room.Event{Kind: room.Custom}, 64<<10)
			}
			ada.SendSized(room.Event{Kind: room.Notice}, 0)
			events, _, _ := ada.Poll(nil)
			site.Want(t, "eight messages and the notice", len(events), 9)
		}
	})
}

func TestTextThatIsNoNameFindsNobody(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	p.Player("Éva")
	found, _ := p.People.Online("éVA")
	site.Want(t, "another spelling", found.Name, "Éva")
	for _, name := range []string{"", "É va", strings.Repeat("É", 4000)} {
		_, online := p.People.Online(name)
		site.Want(t, "found", online, false)
	}
}

func TestSomeoneWhoHasLeftIsForgottenOnceTheirBudgetsHaveRefilled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		ada, bob := p.Player("ada"), p.Player("bob")
		limits.Alone(&bob.Record().Usage).Owe(limits.NewTournament, 6) // which refill at one a minute
		ada.Close()
		bob.Close()
		remembered := func(after time.Duration) string {
			<-time.After(after)
			_, first := p.People.LastAddress(ada.Record().ID)
			_, second := p.People.LastAddress(bob.Record().ID)
			return fmt.Sprint(first, second)
		}
		site.Want(t, "after a minute", remembered(time.Minute), "true true")
		site.Want(t, "after three", remembered(2*time.Minute), "false true")
		site.Want(t, "after seven", remembered(4*time.Minute), "false false")
	})
}
