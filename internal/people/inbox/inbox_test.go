package inbox_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/store"
)

// visit has a player come and go, and returns the direct messages that they got.
func visit(p site.Site, name string) string {
	v := p.Player(name)
	defer v.Close()
	v.Arrive()
	return chat(v, room.DirectChat)
}

func TestAMessageWaitsForAnAbsentAccount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		visit(p, "bob")
		visit(p, "cy")
		ada, guest := p.Player("ada"), p.Arrive(site.Keyless())
		site.Must(t, p.Say(ada, "/msg BOB rematch?"))
		site.Want(t, "told", site.Heard(ada, "bob is away. Your last 10 messages wait for them for 30 days."), true)
		site.Refused(t, p.Say(guest, "/msg bob good game"), "not_found", "you need an account")
		site.Must(t, p.Say(ada, "/msg cy too late"))
		site.Refused(t, p.Say(ada, "/msg nobody hi"), "not_found", "nobody is not online, and has no account")

		p = p.Crash()
		<-time.After(store.InboxLife - time.Second)
		p.Player("bob").Close() // a preview, which never arrives
		site.Want(t, "delivered", visit(p, "bob"), "ada: rematch?")
		<-time.After(time.Second)
		site.Want(t, "expired", visit(p, "cy"), "")
	})
}

func TestSigningInByACodeBringsTheMessages(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	bob := p.Player("bob")
	code := p.Code(bob)
	bob.Close()
	site.Must(t, p.Say(p.Player("ada"), "/msg bob hi"))
	phone := p.Arrive(site.ByBrowser(""))
	phone.Arrive()
	site.Must(t, phone.Link(t.Context(), code, false))
	site.Want(t, "delivered", chat(phone, room.DirectChat), "ada: hi")
}

func TestASenderCannotTellAwayFromHiddenOrIgnoring(t *testing.T) {
	answers := map[string]string{}
	for _, state := range []string{"away", "hidden", "ignoring"} {
		synctest.Test(t, func(t *testing.T) {
			p := site.Open(t, arcade.Config{})
			ada, bob := p.Player("ada"), p.Player("bob")
			switch state {
			case "hidden":
				site.Must(t, p.People.SaveSetting(bob.Presence, accounts.SettingPresence, accounts.Offline))
			case "ignoring":
				site.Must(t, p.Say(bob, "/ignore ada"))
				fallthrough
			default:
				bob.Close()
			}
			for i := range 25 {
				<-time.After(time.Second)
				err := p.Say(ada, fmt.Sprint("/msg bob ", i))
				events, _, _ := ada.Poll(nil)
				answers[state] += fmt.Sprintln(err)
				for _, e := range events {
					answers[state] += fmt.Sprintln(e.Kind, e.Text, e.To.Name, e.To.Via)
				}
			}
			site.Want(t, state+": at once", strings.Count(chat(bob, room.DirectChat), "ada:"), map[string]int{"hidden": 20}[state])
			site.Want(t, state+": later", strings.Count(visit(p, "bob"), "ada:"), map[string]int{"away": store.InboxPerSender}[state])
		})
		site.Want(t, "the answers for one who is "+state, answers[state], answers["away"])
	}
	site.Want(t, "refused past the budget", strings.Count(answers["away"], "Not sent"), 5)
}

func TestSanctionsAndOutagesStopAMessage(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	visit(p, "bob")
	visit(p, "barred")
	ada, pest, boss := p.Player("ada"), p.Player("pest"), p.Boss()
	site.Must(t, site.Err(boss.Ban(t.Context(), moderation.Order{Target: "barred"})))
	site.Refused(t, p.Say(ada, "/msg barred hi"), "not_found", "has no account")

	site.Must(t, p.Say(pest, "/msg bob before"))
	site.Must(t, site.Err(boss.Mute(t.Context(), moderation.Order{Target: "pest"})))
	site.Refused(t, p.Say(pest, "/msg bob during"), "muted", "muted")
	site.Want(t, "while muted", visit(p, "bob"), "")
	site.Must(t, site.Err(boss.Unmute(t.Context(), "pest")))
	site.Want(t, "afterwards", visit(p, "bob"), "pest: before")

	p.LockDatabase()
	site.Refused(t, p.Say(ada, "/msg bob hi"), "unavailable", "Not sent")
}

func TestANoticeWaitsWithItsActionAndNoName(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		ada, bob := p.Player("ada").Person(), p.Player("bob")
		post := func(text, game string) error {
			return p.Inbox.Post(t.Context(), notices.Notice{
				Kind: notices.Record, To: accounts.Only(bob.Person().ID), From: ada, Text: text, Action: notices.Action{Label: "answer", Game: game},
			})
		}
		shown := func(v *arcade.Visit) (lines string) {
			items, err := p.Inbox.Notices(t.Context(), v.Presence)
			site.Must(t, err)
			for _, item := range items {
				lines += item.Text + " " + item.Action.Game + ";"
			}
			return lines
		}
		site.Must(t, post("ada led.", "tanks"))
		site.Want(t, "at once, for one who is online", site.Heard(bob, "ada led."), true)
		bob.Close()
		site.Must(t, post("ada won.", "tanks"))
		site.Must(t, post("ada drew.", "snakes"))
		site.Want(t, "with the name inside", post("It was ada.", "tanks") != nil, true)
		site.Want(t, "names stored", p.Count(`SELECT count(*) FROM inbox WHERE instr(guest || text || action, 'ada')`), 0)
		site.Must(t, p.People.Rename(t.Context(), ada.ID, "grace"))

		<-time.After(24 * time.Hour)
		const want = "grace drew. snakes;grace won. tanks;"
		bob = p.Player("bob")
		site.Want(t, "on return", shown(bob), want)
		site.Want(t, "after a reload", shown(p.Player("bob")), want)
		<-time.After(time.Hour)
		site.Want(t, "later in the visit", shown(bob), want)
		site.Want(t, "at the next", shown(p.Player("bob")), "")
		site.Must(t, p.Say(bob, "/ignore grace"))
		site.Want(t, "ignored", shown(bob), "")
	})
}

func TestAMessageOutlastsAReloadAndThenGoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		visit(p, "bob")
		site.Must(t, p.Say(p.Player("ada"), "/msg bob hi"))
		for _, want := range []string{"hi false", "hi true", ""} {
			bob, got := p.Player("bob"), ""
			for _, line := range p.Inbox.Deliver(t.Context(), bob.Presence) {
				got += fmt.Sprint(line.Text, " ", line.Old)
			}
			site.Want(t, "the line, and whether it is old", got, want)
			bob.Close()
			<-time.After(store.ShownAtLeast - time.Minute)
		}
	})
}

func TestAGuestCannotTellAwayFromHidden(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	guest, bob := p.Arrive(site.Keyless()), p.Player("bob")
	site.Must(t, p.People.SaveSetting(bob.Presence, accounts.SettingPresence, accounts.Offline))
	hidden := p.Say(guest, "/msg bob hi")
	site.Refused(t, hidden, "not_found", "you need an account")
	site.Want(t, "what bob got", chat(bob, room.DirectChat), "")
	bob.Close()
	site.Want(t, "the answer when he is away", fmt.Sprint(p.Say(guest, "/msg bob hi")), hidden.Error())
}
