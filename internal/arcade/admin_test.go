package arcade_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
)

func TestABanCoversEveryDeviceUntilItEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, arcade.Config{})
		ada := p.player("ada")
		code, err := ada.NewLinkCode()
		must(t, err)
		browser, err := p.Link(t.Context(), byBrowser(""), code)
		must(t, err)
		must(t, second(p.admin().Ban(t.Context(), "ADA", time.Hour, "spam")))
		want(t, "told", heard(ada, "Reason: spam"), true)
		refused(t, p.refusal(byKey("ada")), "banned", "until")
		refused(t, p.refusal(byBrowser(browser.Token)), "banned", "spam")

		code, err = p.player("bob").NewLinkCode()
		must(t, err)
		refused(t, second(p.Link(t.Context(), byKey("ada"), code)), "banned", "")
		<-time.After(time.Hour + time.Second)
		must(t, p.refusal(byKey("ada")))
	})
}

func TestAnAddressBanSparesAdminsAndOtherAddresses(t *testing.T) {
	p := open(t, arcade.Config{})
	guest := p.arrive(byBrowser(""))
	refused(t, second(p.admin().Ban(t.Context(), guest.Person().Name, 0, "")), "guest", "address")
	must(t, second(p.admin().Ban(t.Context(), "192.0.2.0/24", 0, "")))
	want(t, "told", heard(guest, "banned from this server for good"), true)
	refused(t, p.refusal(byKey("new")), "banned", "")
	must(t, p.refusal(byKey("boss")))
	must(t, p.refusal(arcade.Arrival{Addr: away, Via: arcade.ViaWeb}))
	must(t, second(p.admin().Unban(t.Context(), "192.0.2.0/24")))
	must(t, p.refusal(byKey("new")))
}

func TestOtherAdminActions(t *testing.T) {
	p := open(t, arcade.Config{})
	ctx, admin, ada := t.Context(), p.admin(), p.player("ada")
	refused(t, second(p.Admin(arcade.Caller{Arrival: byKey("ada")})), "not_admin", "")
	must(t, second(admin.Announce("cake at five")))
	want(t, "announced", heard(ada, "cake at five"), true)

	must(t, second(admin.Mute(ctx, "ada", 0)))
	must(t, second(admin.Kick("ada", "cool off")))
	want(t, "kicked", heard(ada, "cool off"), true)
	ada.Drop()
	ada = p.player("ada")
	refused(t, p.say(ada, "hi"), "muted", "for good")
	must(t, second(admin.Unmute(ctx, "ada")))
	must(t, p.say(ada, "hi"))

	must(t, second(admin.Rename(ctx, "ada", "ava")))
	want(t, "who", p.Connections()[0].Name, "ava")
	must(t, second(admin.Delete(ctx, "ava")))
	want(t, "deleted", heard(ada, "deleted"), true)
	refused(t, second(p.Profile(ctx, "ava")), "not_found", "")
	refused(t, second(admin.Kick("nobody", "")), "not_found", "nobody")
}
