package accounts_test

import (
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/store"
)

func browser(t *testing.T, p site.Site, name string) *arcade.Visit {
	visit := p.Arrive(site.ByBrowser(""))
	site.Must(t, visit.Register(t.Context(), name, false))
	return visit
}

// played gives a visit's account a kill, and restarts the site so that it is stored.
func played(p site.Site, visits ...*arcade.Visit) site.Site {
	for i, v := range visits {
		p.Store.RecordKill(store.Kill{Seq: i, Time: time.Now(), Game: "tanks", Killer: &store.Party{ID: v.Record().ID}})
	}
	return p.Restart()
}

func TestLinkingTheLastDeviceOffersAMerge(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	token := browser(t, p, "web").Arrival().Token
	p = played(p, p.Player("ada"), p.Player("key"), p.Arrive(site.ByBrowser(token)))
	ada := p.Player("ada")
	for name, arrive := range map[string]func() *arcade.Visit{
		"key": func() *arcade.Visit { return p.Player("key") },
		"web": func() *arcade.Visit { return p.Arrive(site.ByBrowser(token)) },
	} {
		visit, otherWindow, ownCode, code := arrive(), arrive(), p.Code(arrive()), p.Code(ada)
		site.Refused(t, visit.Link(t.Context(), code, false), "last_device", "only way into "+name)
		site.Want(t, "after the warning", arrive().Person().Name, name)
		site.Must(t, visit.Link(t.Context(), code, true))
		site.Want(t, "merged", visit.Person().Name+" "+arrive().Person().Name, "ada ada")
		site.Want(t, "the other window is told", site.Heard(otherWindow, "now belongs to ada"), true)
		site.Refused(t, site.Err(p.Enter(site.ByBrowser(""), ownCode)), "bad_code", "")
		site.Must(t, p.Store.CheckFree(t.Context(), name))
	}
	profile, err := p.Reports.Profile(t.Context(), "ada", 0)
	site.Must(t, err)
	site.Want(t, "kills", profile.Games[0].Kills, 3)
}

func TestABotsAccountIsNotMergedWithAPersons(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	robot := p.Arrive(site.ByKey("robot"))
	site.Must(t, robot.Register(t.Context(), "robot", true))
	p = played(p, robot)
	site.Refused(t, p.Player("robot").Link(t.Context(), p.Code(p.Player("ada")), true), "cannot_merge", "a bot's account")
}

func TestABrowserThatMovesLeavesNothingBehind(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	ada, web := p.Player("ada"), p.Arrive(site.ByBrowser(""))
	site.Must(t, web.Link(t.Context(), p.Code(ada), false))
	token, adasCode, changes := web.Arrival().Token, p.Code(web), ada.Changes.Load()
	site.Must(t, web.Link(t.Context(), p.Code(p.Player("bob")), false))
	devices, err := request.ListDevices.Ask(t.Context(), ada, nil)
	site.Must(t, err)
	site.Want(t, "ada's devices", len(devices.All), 1)
	site.Want(t, "ada is told", ada.Changes.Load() > changes, true)
	site.Want(t, "the token is now", p.Arrive(site.ByBrowser(token)).Person().Name, "bob")
	site.Refused(t, web.Link(t.Context(), adasCode, false), "bad_code", "")
}

func TestARemovedDeviceCannotUseTheCodesThatItMade(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	ada, web := p.Player("ada"), p.Arrive(site.ByBrowser(""))
	site.Must(t, web.Link(t.Context(), p.Code(ada), false))
	recovery, err := request.NewRecoveryCode.Ask(t.Context(), web, nil)
	site.Must(t, err)
	code := p.Code(web)
	left, err := request.Unlink.Ask(t.Context(), ada, web.Device())
	site.Must(t, err)
	site.Refused(t, site.Err(p.Enter(site.ByBrowser(""), code)), "bad_code", "")
	site.Refused(t, site.Err(p.Enter(site.ByBrowser(""), recovery.Code)), "bad_code", "")
	site.Must(t, site.Err(p.Enter(site.ByBrowser(""), left.NewRecoveryCode)))
}

func TestARecoveryCodeNeitherEndsNorOutlivesItsDeviceUnseen(t *testing.T) {
	for name, leave := range map[string]func(t *testing.T, p site.Site, web *arcade.Visit) error{
		"it removes itself": func(t *testing.T, _ site.Site, web *arcade.Visit) error {
			return request.Unlink.Do(t.Context(), web, web.Device())
		},
		"it moves to another account": func(t *testing.T, p site.Site, web *arcade.Visit) error {
			return web.Link(t.Context(), p.Code(p.Player("bob")), true)
		},
		"a visit without a key removes it": func(t *testing.T, p site.Site, web *arcade.Visit) error {
			keyless := p.Arrive(site.Keyless())
			site.Must(t, keyless.Link(t.Context(), p.Code(web), false))
			return request.Unlink.Do(t.Context(), keyless, web.Device())
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := site.Open(t, arcade.Config{})
			ada, web := p.Player("ada"), p.Arrive(site.ByBrowser(""))
			site.Must(t, web.Link(t.Context(), p.Code(ada), false))
			recovery, err := request.NewRecoveryCode.Ask(t.Context(), web, nil)
			site.Must(t, err)
			site.Refused(t, leave(t, p, web), "holds_recovery_code", "from another")

			second, err := p.Enter(site.ByBrowser(""), recovery.Code)
			site.Must(t, err)
			site.Want(t, "the code leads to", second.Account.Name, "ada")
			site.Must(t, request.Unlink.Do(t.Context(), web, web.Device()))
			left, err := request.Unlink.Ask(t.Context(), ada, second.Account.DeviceID)
			site.Must(t, err)
			site.Refused(t, site.Err(p.Enter(site.ByBrowser(""), recovery.Code)), "bad_code", "")
			site.Must(t, site.Err(p.Enter(site.ByBrowser(""), left.NewRecoveryCode)))
		})
	}
}

func TestAFirstResultOnItsWayFollowsALinkedBrowser(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	web := browser(t, p, "spare")
	spare := web.Person().ID
	site.Must(t, web.Link(t.Context(), p.Code(p.Player("ada")), false))
	p = p.Restart()
	p.Store.RecordKill(store.Kill{Match: 1, Time: time.Now(), Game: "tanks", Victim: store.Party{ID: spare}})
	site.Must(t, p.Store.Flush(t.Context()))
	site.Want(t, "ada's deaths", p.Count(`SELECT count(*) FROM kill_log WHERE victim = 'ada'`), 1)
}

func TestARecoveryCodeOutlastsAnyNumberOfBrowsers(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	recovery, err := request.NewRecoveryCode.Ask(t.Context(), browser(t, p, "ada"), nil)
	site.Must(t, err)
	code := recovery.Code
	p = p.Restart()
	var latest *arcade.Visit
	for range 40 {
		latest = p.Arrive(site.ByBrowser(""))
		caller, err := p.Enter(site.ByBrowser(""), " "+strings.ToLower(strings.ReplaceAll(code, "-", " "))+"\r\n")
		site.Must(t, err)
		p.People.SignIn(latest.Presence, caller)
		p = p.Restart() // for the budgets
	}
	back := p.Arrive(site.ByBrowser(latest.Arrival().Token))
	devices, err := request.ListDevices.Ask(t.Context(), back, nil)
	site.Must(t, err)
	site.Want(t, "devices", len(devices.All), 32)
	site.Must(t, request.Unlink.Do(t.Context(), back, devices.All[0].ID))
	site.Must(t, site.Err(p.Enter(site.ByKey("new"), code)))
	site.Refused(t, site.Err(p.Enter(site.ByKey("typo"), code[1:])), "bad_code", "recovery code is wrong")
}

func TestAPrivateServersOnlyListedKeyStays(t *testing.T) {
	p := site.Open(t, arcade.Config{Private: true})
	ada := p.Player("ada")
	web, err := p.Enter(site.ByBrowser(""), p.Code(ada))
	site.Must(t, err)
	site.Refused(t, request.Unlink.Do(t.Context(), ada, ada.Device()), "last_device", "lock you out")
	code := p.Code(p.Player("boss"))
	site.Refused(t, ada.Link(t.Context(), code, false), "last_device", "only way into ada")
	site.Must(t, ada.Link(t.Context(), code, true))
	site.Want(t, "the browser came along", p.Arrive(site.ByBrowser(web.Token)).Person().Name, "boss")
}

func TestAGuestsNameIsMarkedAndNobodyElses(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	p.Player("ada")
	first, second := p.Arrive(site.Keyless()), p.Arrive(site.Keyless())
	site.Must(t, request.NameGuest.Do(t.Context(), first, " Zoë "))
	site.Want(t, "name", first.Person().Name, "guest-Zoë")
	for name, code := range map[string]string{"zoë": "name_taken", "аda": "name_taken", "1009": "name_taken", "admin": "bad_name", "  ": "bad_name"} {
		site.Refused(t, request.NameGuest.Do(t.Context(), second, name), code, "")
	}
	site.Refused(t, p.Arrive(site.ByKey("eve")).Register(t.Context(), "guest-Zoë", false), "bad_name", "guest")
	proposal, err := request.ProposeName.Ask(t.Context(), second, "аda")
	site.Must(t, err)
	site.Want(t, "a proposal that is free", proposal, "аda2")
}

func TestDeletingOnesOwnAccountTakesItsName(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	ada, otherWindow := p.Player("ada"), p.Player("ada")
	site.Refused(t, request.DeleteAccount.Do(t.Context(), ada, ""), "bad_name", "Nothing was deleted")
	site.Must(t, request.DeleteAccount.Do(t.Context(), ada, "ADA"))
	site.Want(t, "told", site.Heard(otherWindow, "have been deleted"), true)
	site.Want(t, "a guest again", p.Arrive(site.ByKey("ada")).CanRegister(), true)
}

func TestEitherWayOfDeletingTakesTheNameFromChatAndRooms(t *testing.T) {
	for _, byAdmin := range []bool{false, true} {
		p := site.Open(t, arcade.Config{})
		ada, bob := p.Player("ada"), p.Player("bob")
		site.Must(t, p.Say(ada, "in the lobby"))
		site.Must(t, ada.Join(room.Request{Room: "den"}))
		site.Must(t, bob.Join(room.Request{Room: "den"}))
		site.Must(t, p.Say(ada, "in the room"))
		site.Must(t, p.Say(bob, "goodbye"))
		if byAdmin {
			site.Must(t, site.Err(p.Boss().Delete(t.Context(), "ada")))
		} else {
			site.Must(t, request.DeleteAccount.Do(t.Context(), ada, "ada"))
		}
		cy := p.Player("cy")
		site.Must(t, cy.Join(room.Request{Room: "den"}))
		var replayed []string
		events, _, _ := cy.Poll(nil)
		for _, event := range events {
			if event.Kind == room.Said {
				replayed = append(replayed, event.Text)
			}
		}
		site.Want(t, "the chat that a newcomer is shown", strings.Join(replayed, "|"), "goodbye")
	}
}

func TestAMuteSurvivesAMergeEitherWay(t *testing.T) {
	for _, muted := range []string{"from", "into"} {
		p := site.Open(t, arcade.Config{})
		p = played(p, p.Player("from"), p.Player("into"))
		site.Must(t, site.Err(p.Boss().Mute(t.Context(), moderation.Order{Target: muted, Reason: "spam"})))
		from, into := p.Player("from"), p.Player("into")
		site.Must(t, from.Link(t.Context(), p.Code(into), true))
		site.Refused(t, p.Say(from, "hi"), "muted", "Reason: spam")
		site.Refused(t, p.Say(into, "hi"), "muted", "Reason: spam")
		p = p.Restart()
		site.Want(t, "merged", p.Player("from").Person().Name, "into")
		site.Refused(t, p.Say(p.Player("from"), "hi"), "muted", "Reason: spam")
	}
}
