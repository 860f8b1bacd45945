package arcade_test

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/store"
)

func TestAKeyOrTokenFindsItsAccountAgain(t *testing.T) {
	p := open(t, arcade.Config{})
	p.player("ada").Close()
	want(t, "by key", p.arrive(byKey("ada")).Person().Name, "ada")

	web := p.arrive(byBrowser(""))
	refused(t, web.Register(t.Context(), "ADA", false), "name_taken", "")
	refused(t, web.Register(t.Context(), "admin", false), "bad_name", "")
	must(t, web.Register(t.Context(), " bob ", false))
	must(t, web.Rename(t.Context(), "rob"))
	want(t, "by token", p.arrive(byBrowser(web.Arrival().Token)).Person().Name, "rob")
	refused(t, p.refusal(byBrowser("forged")), "bad_token", "")

	keyless := p.arrive(arcade.Arrival{Addr: home, Via: arcade.ViaSSH})
	want(t, "a guest", keyless.Person().Guest() && !keyless.CanRegister(), true)
	refused(t, keyless.Rename(t.Context(), "cy"), "guest", "")
	want(t, "online, once each", len(p.Online()), 3)
}

func TestUserNamesAreNumberedOrReplaced(t *testing.T) {
	p := open(t, arcade.Config{})
	for i, c := range [][2]string{{"ada", "ada"}, {"ada", "ada2"}, {"Ada", "Ada3"}, {"sixteen-letters1", "sixteen-letters1"}, {"sixteen-letters1", "sixteen-letters2"}} {
		visit := p.arrive(byKey(fmt.Sprint(i)))
		must(t, visit.RegisterLike(t.Context(), c[0]))
		want(t, "name", visit.Person().Name, c[1])
	}
	for _, user := range []string{"root", "", "x", "\x1b[2J", strings.Repeat("long", 10)} {
		must(t, store.CheckName(p.ProposeName(t.Context(), user)))
	}
}

func TestWhileTheDatabaseIsLockedNewcomersAreGuests(t *testing.T) {
	p := open(t, arcade.Config{})
	p.player("ada").Close()
	db, err := sql.Open("sqlite", filepath.Join(p.dir, "hovershell.db")+"?_txlock=immediate&_pragma=busy_timeout(10000)")
	must(t, err)
	defer db.Close()
	lock, err := db.Begin()
	must(t, err)
	want(t, "known", p.arrive(byKey("ada")).Person().Name, "ada")
	bob := p.player("bob")
	want(t, "newcomer", bob.Person().Guest() && heard(bob, "you play as guest-"), true)
	must(t, lock.Rollback())
}

func TestALinkCodeWorksOnce(t *testing.T) {
	p := open(t, arcade.Config{})
	ada := p.player("ada")
	code, err := ada.NewLinkCode()
	must(t, err)
	web := p.arrive(byBrowser(""))
	must(t, web.Link(t.Context(), strings.ToLower(code)))
	want(t, "name", web.Person().Name, "ada")
	refused(t, p.arrive(byKey("late")).Link(t.Context(), code), "bad_code", "used")

	devices, current, err := web.Devices(t.Context())
	must(t, err)
	want(t, "devices", len(devices), 2)
	must(t, ada.Unlink(t.Context(), current))
	want(t, "told", heard(web, "removed from the account"), true)
	refused(t, p.refusal(byBrowser(web.Arrival().Token)), "bad_token", "")

	code, err = ada.NewLinkCode()
	must(t, err)
	keyless := p.arrive(arcade.Arrival{Addr: home, Via: arcade.ViaSSH})
	must(t, keyless.Link(t.Context(), code))
	want(t, "signed in for the visit", keyless.Person().Name, "ada")
}

func TestLinkCodesExpireAndGuessesAreLimited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, arcade.Config{MaxPerIP: 64})
		ada, web := p.player("ada"), p.arrive(byBrowser(""))
		code, err := ada.NewLinkCode()
		must(t, err)
		<-time.After(arcade.LinkCodeLife + time.Second)
		for range 5 {
			refused(t, web.Link(t.Context(), code), "bad_code", "")
		}
		code, err = ada.NewLinkCode()
		must(t, err)
		refused(t, web.Link(t.Context(), code), "rate_limited", "limit is 5")
		for range 15 {
			refused(t, second(p.Link(t.Context(), byBrowser(""), "AAAA")), "bad_code", "")
		}
		refused(t, second(p.Link(t.Context(), byBrowser(""), code)), "rate_limited", "limit is 20")
	})
}

func TestAPrivateServerAdmitsListedKeysAndTheirBrowsers(t *testing.T) {
	p := open(t, arcade.Config{Private: true})
	refused(t, p.refusal(byKey("stranger")), "private", "list your SSH key")
	refused(t, p.refusal(arcade.Arrival{Addr: home, Via: arcade.ViaSSH}), "private", "")
	refused(t, p.refusal(byBrowser("")), "private", "link code")
	code, err := p.player("ada").NewLinkCode()
	must(t, err)
	refused(t, second(p.Link(t.Context(), byKey("stranger"), code)), "private", "")
	linked, err := p.Link(t.Context(), byBrowser(""), code)
	must(t, err)
	must(t, p.refusal(byBrowser(linked.Token)))
	p.SetKeys(arcade.Keys{})
	refused(t, p.refusal(byBrowser(linked.Token)), "private", "")
}

func TestSettingsFollowAGuestIntoAnAccount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, arcade.Config{})
		visit := p.arrive(byKey("ada"))
		must(t, visit.SaveSetting("colors", "16"))
		must(t, visit.Register(t.Context(), "ada", false))
		refused(t, visit.SaveSetting("\x1b", "x"), "bad_setting", "name")
		refused(t, visit.SaveSetting("big", strings.Repeat("x", 1025)), "bad_setting", "1024")
		for i := range 63 {
			must(t, visit.SaveSetting(fmt.Sprint("s", i), "x"))
		}
		refused(t, visit.SaveSetting("extra", "x"), "bad_setting", "64")
		<-time.After(time.Second)
		want(t, "saved", p.arrive(byKey("ada")).Settings()["colors"], "16")
	})
}

func TestInvitationsUseThePublicAddressOrTheOneReached(t *testing.T) {
	for address, wanted := range map[arcade.Address]string{
		{SSHPort: 2222, WebPort: 8080}: "ssh -t -p 2222 lan tanks duel http://lan:8080/?game=tanks&room=duel",
		{SSHHost: "play.example.com", SSHPort: 22, WebURL: "https://example.com/play"}: "ssh -t play.example.com tanks duel https://example.com/play/?game=tanks&room=duel",
	} {
		command, link := open(t, arcade.Config{Address: address}).arrive(arcade.Arrival{Via: arcade.ViaWeb, Host: "lan"}).Invite("tanks", "duel")
		want(t, "invitation", command+" "+link, wanted)
	}
}
