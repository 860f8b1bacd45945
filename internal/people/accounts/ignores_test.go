package accounts_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestIgnoringAGuestLastsWhileTheyStayAndIntoTheirAccount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		ada, guest := p.Player("ada"), p.Arrive(site.ByKey("pest"))
		site.Must(t, p.Say(ada, "/ignore "+guest.Person().Name))
		site.Want(t, "told for how long", site.Heard(ada, "until they reconnect"), true)
		ada.Close()
		<-time.After(time.Hour)
		for range 200 { // so that idle records are swept
			p.Arrive(site.Keyless()).Close()
		}
		ada = p.Player("ada")
		site.Must(t, p.Say(guest, "boo"))
		site.Must(t, guest.Register(t.Context(), "pest", false))
		site.Must(t, p.Say(guest, "boo"))
		site.Want(t, "heard", site.Heard(ada, "boo"), false)

		p = p.Restart()
		ada = p.Player("ada")
		site.Must(t, p.Say(ada, "/ignore"))
		site.Want(t, "stored", site.Heard(ada, "Ignored: pest"), true)
	})
}

func TestAGuestsIgnoresFollowThemIntoAnAccount(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	guest, pest := p.Arrive(site.ByKey("ada")), p.Player("pest")
	site.Must(t, p.Say(guest, "/ignore pest"))
	site.Want(t, "told for how long", site.Heard(guest, "until you disconnect or reload"), true)
	site.Must(t, guest.Register(t.Context(), "ada", false))
	site.Must(t, p.Say(pest, "boo"))
	site.Want(t, "heard", site.Heard(guest, "boo"), false)

	p = p.Restart()
	ada := p.Player("ada")
	site.Must(t, p.Say(p.Player("pest"), "boo"))
	site.Want(t, "heard after a restart", site.Heard(ada, "boo"), false)
}
