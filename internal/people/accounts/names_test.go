package accounts_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/store"
)

func TestAKeyOrTokenFindsItsAccountAgain(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	p.Player("ada").Close()
	site.Want(t, "by key", p.Arrive(site.ByKey("ada")).Person().Name, "ada")

	web := p.Arrive(site.ByBrowser(""))
	site.Refused(t, web.Register(t.Context(), "ADA", false), "name_taken", "")
	site.Refused(t, web.Register(t.Context(), "admin", false), "bad_name", "")
	site.Must(t, web.Register(t.Context(), " bob ", false))
	site.Must(t, request.Rename.Do(t.Context(), web, "rob"))
	site.Want(t, "by token", p.Arrive(site.ByBrowser(web.Arrival().Token)).Person().Name, "rob")
	site.Refused(t, site.Err(p.Try(site.ByBrowser("forged"))), "bad_token", "")

	keyless := p.Arrive(site.Keyless())
	site.Want(t, "a guest", keyless.Person().Guest() && !keyless.CanRegister(), true)
	site.Refused(t, request.Rename.Do(t.Context(), keyless, "cy"), "guest", "")
	site.Want(t, "online, once each", len(p.Reports.Online()), 3)
}

func TestUserNamesAreNumberedOrReplaced(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	for i, c := range [][2]string{{"ada", "ada"}, {"ada", "ada2"}, {"Ada", "Ada3"}, {"sixteen-letters1", "sixteen-letters1"}, {"sixteen-letters1", "sixteen-letters2"}} {
		visit := p.Arrive(site.ByKey(fmt.Sprint(i)))
		site.Must(t, visit.RegisterLike(t.Context(), c[0]))
		site.Want(t, "name", visit.Person().Name, c[1])
	}
	for _, user := range []string{"root", "", "x", "\x1b[2J", strings.Repeat("long", 10)} {
		site.Must(t, store.CheckName(p.People.ProposeName(t.Context(), user)))
	}
}

func TestWhileTheDatabaseIsLockedNewcomersAreGuests(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	p.Player("ada").Close()
	p.LockDatabase()
	site.Want(t, "known", p.Arrive(site.ByKey("ada")).Person().Name, "ada")
	bob := p.Player("bob")
	site.Want(t, "newcomer", bob.Person().Guest() && site.Heard(bob, "you play as guest-"), true)
}

func TestAConnectionThatArrivesDuringARenameGetsTheNewName(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	ada := p.Player("ada")
	caller, err := p.Identify(t.Context(), site.ByKey("ada"))
	site.Must(t, err)
	site.Must(t, request.Rename.Do(t.Context(), ada, "ava"))
	site.Want(t, "name", p.People.Enter(caller).Person().Name, "ava")
}
