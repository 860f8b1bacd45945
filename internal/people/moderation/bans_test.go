package moderation_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestABanCoversEveryDeviceUntilItEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		ada := p.Player("ada")
		code := p.Code(ada)
		browser, err := p.Enter(site.ByBrowser(""), code)
		site.Must(t, err)
		site.Must(t, site.Err(p.Boss().Ban(t.Context(), moderation.Order{Target: "ADA", Length: time.Hour, Reason: "spam"})))
		site.Want(t, "told", site.Heard(ada, "Reason: spam"), true)
		site.Refused(t, site.Err(p.Try(site.ByKey("ada"))), "banned", "until")
		site.Refused(t, site.Err(p.Try(site.ByBrowser(browser.Token))), "banned", "spam")

		code = p.Code(p.Player("bob"))
		site.Refused(t, site.Err(p.Enter(site.ByKey("ada"), code)), "banned", "")
		<-time.After(time.Hour + time.Second)
		site.Must(t, site.Err(p.Try(site.ByKey("ada"))))
	})
}

func TestAnAddressBanSparesAdminsAndOtherAddresses(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	guest := p.Arrive(site.ByBrowser(""))
	site.Refused(t, site.Err(p.Boss().Ban(t.Context(), moderation.Order{Target: guest.Person().Name})), "guest", "address")
	site.Must(t, site.Err(p.Boss().Ban(t.Context(), moderation.Order{Target: "192.0.2.0/24"})))
	site.Want(t, "told", site.Heard(guest, "banned from this server for good"), true)
	site.Refused(t, site.Err(p.Try(site.ByKey("new"))), "banned", "")
	site.Must(t, site.Err(p.Try(site.ByKey("boss"))))
	site.Must(t, site.Err(p.Try(accounts.Arrival{Addr: site.Away, Via: accounts.ViaWeb})))
	site.Must(t, site.Err(p.Boss().Unban(t.Context(), "192.0.2.0/24")))
	site.Must(t, site.Err(p.Try(site.ByKey("new"))))
}
