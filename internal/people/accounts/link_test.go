package accounts_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestALinkCodeWorksOnce(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	ada := p.Player("ada")
	code := p.Code(ada)
	web := p.Arrive(site.ByBrowser(""))
	site.Must(t, web.Link(t.Context(), strings.ToLower(code), false))
	site.Want(t, "name", web.Person().Name, "ada")
	site.Refused(t, p.Arrive(site.ByKey("late")).Link(t.Context(), code, false), "bad_code", "used")

	devices, err := request.ListDevices.Ask(t.Context(), web, nil)
	site.Must(t, err)
	site.Want(t, "devices", len(devices.All), 2)
	site.Must(t, request.Unlink.Do(t.Context(), ada, devices.Current))
	site.Want(t, "told", site.Heard(web, "removed from the account"), true)
	site.Refused(t, site.Err(p.Try(site.ByBrowser(web.Arrival().Token))), "bad_token", "")

	code = p.Code(ada)
	keyless := p.Arrive(site.Keyless())
	site.Must(t, keyless.Link(t.Context(), code, false))
	site.Want(t, "signed in for the visit", keyless.Person().Name, "ada")
}

func TestLinkCodesExpireAndGuessesAreLimited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{MaxPerIP: 64})
		site.Must(t, site.Err(p.Addresses.Connect(site.Home))) // as a front end does, which keeps the address known
		ada, web := p.Player("ada"), p.Arrive(site.ByBrowser(""))
		code := p.Code(ada)
		<-time.After(accounts.LinkCodeLife + time.Second)
		for range 5 {
			site.Refused(t, web.Link(t.Context(), code, false), "bad_code", "")
		}
		code = p.Code(ada)
		site.Refused(t, web.Link(t.Context(), code, false), "rate_limited", "limit is 5")
		for range 15 {
			site.Refused(t, site.Err(p.Enter(site.ByBrowser(""), "AAAA")), "bad_code", "")
		}
		site.Refused(t, site.Err(p.Enter(site.ByBrowser(""), code)), "rate_limited", "limit is 20")
	})
}
