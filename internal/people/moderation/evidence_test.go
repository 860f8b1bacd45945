package moderation_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/store"
)

func (s scene) guestFromAway(name string) *arcade.Visit {
	guest := s.Arrive(accounts.Arrival{Addr: site.Away, Via: accounts.ViaSSH})
	site.Must(s.t, s.People.NameGuest(s.t.Context(), guest.Presence, name))
	return guest
}

func TestAReportLeadsToItsGuestAndNeverToTheNextWithTheName(t *testing.T) {
	inScene(t, arcade.Config{}, func(t *testing.T, s scene) {
		ada, troll := s.Player("ada"), s.guestFromAway("first")
		s.says(troll, "rude")
		s.says(ada, "/report "+troll.Person().Name+" rude")
		former := troll.Person().Name
		leadsTo := func(when, name string, reach store.Reach) {
			t.Helper()
			report, line := s.report(1), s.chat("")[0]
			site.Want(t, when, fmt.Sprint(report.Reported, report.Reach, line.Name, line.Reach), fmt.Sprint(name, reach, name, reach))
		}
		site.Must(t, s.People.NameGuest(t.Context(), troll.Presence, "second"))
		leadsTo("under another name", troll.Person().Name, store.Reach{Address: site.Away.String()})

		troll.Close()
		<-time.After(24 * time.Hour)
		site.Must(t, s.People.NameGuest(t.Context(), s.Arrive(site.Keyless()).Presence, "first"))
		leadsTo("a day after they left", former, store.Reach{Gone: true, Address: site.Away.String()})

		s.Site = s.Restart()
		for range 3 {
			s.Arrive(site.Keyless())
		}
		leadsTo("after a restart", former, store.Reach{Gone: true})
	})
}

func TestABanOfAnAddressHidesItsEarlierGuestsLinesAndKeepsThemForAdmins(t *testing.T) {
	inScene(t, arcade.Config{}, func(t *testing.T, s scene) {
		ada, bystander, troll := &screen{Visit: s.Player("ada")}, s.Arrive(site.Keyless()), s.guestFromAway("troll")
		s.says(troll, "public", "/msg ada direct")
		s.says(bystander, "kept")
		troll.Close()
		bystander.Close()
		site.Must(t, site.Err(s.Boss().Ban(t.Context(), moderation.Order{Target: site.Away.String(), Newcomers: true})))
		site.Want(t, "the screen", ada.shows(), "kept")
		site.Want(t, "lines in the admins' list", len(s.chat("")), 1)
		site.Want(t, "lines by name", len(s.chat(troll.Person().Name)), 1)
	})
}

func TestAClustersGuestKeepsTheirLinesOverTheHomesRestart(t *testing.T) {
	inScene(t, arcade.Config{}, func(t *testing.T, s scene) {
		guest := -time.Now().UnixMilli() * 1024
		s.Store.LogChat(store.ChatLine{ID: "abc", Time: time.Now(), Speaker: guest, Name: "guest-1", Text: "before"})
		site.Want(t, "saved", len(s.chat("")), 1)
		<-time.After(time.Second)
		s.Site = s.Restart()
		site.Want(t, "the speaker", s.chat("")[0].Speaker, guest)
		site.Must(t, site.Err(s.Boss().Remove(t.Context(), "abc", true)))
	})
}

func TestAnOpenReportOutlastsItsPlayersAccountWithoutTheirNameOrText(t *testing.T) {
	inScene(t, arcade.Config{}, func(t *testing.T, s scene) {
		ada, troll := s.Player("ada"), s.Player("troll")
		s.says(troll, "insult")
		s.says(ada, "/report troll troll said insult", "/report troll again")
		site.Must(t, site.Err(s.Boss().CloseReport(t.Context(), 2, "")))
		site.Must(t, s.People.DeleteOwn(t.Context(), troll.Person().ID, "troll", "troll"))
		r := s.report(1)
		site.Want(t, "the report", fmt.Sprint(r.Reporter, r.Reported, r.Gone, r.Guest, len(r.Lines)), "ada(deleted)true false 0")
		site.Want(t, "what else is left", s.Count(`SELECT count(*) FROM reports WHERE id = 2 OR instr(reason, 'troll')`), 0)
		site.Must(t, site.Err(s.Boss().CloseReport(t.Context(), 1, "")))
	})
}

func TestAGuestsDirectMessageIsEvidenceAfterASignUpOrAReconnection(t *testing.T) {
	inScene(t, arcade.Config{}, func(t *testing.T, s scene) {
		troll, quiet, phone := s.guestFromAway("troll"), s.Arrive(site.ByKey("new")), &screen{Visit: s.Arrive(site.Keyless())}
		name := troll.Person().Name
		s.says(troll, "/msg "+quiet.Person().Name+" one", "/msg "+phone.Person().Name+" two")
		site.Must(t, quiet.Register(t.Context(), "ada", false))
		s.says(quiet, "/report "+name+" rude")
		site.Want(t, "after a sign-up", written(s.report(1).Lines), "direct/"+name+"/one")

		site.Want(t, "the phone", phone.shows(), "two")
		phone.Drop()
		troll.Close()
		s.says(s.Arrive(site.Keyless()), "/report "+name+" --line "+phone.lines[0].Line+" rude")
		site.Want(t, "after a reconnection", s.report(2).Reason+" "+written(s.report(2).Lines), "rude direct/"+name+"/two")
	})
}

func TestAFloodOfPrivateLinesPushesOutOnlyItself(t *testing.T) {
	inScene(t, arcade.Config{}, func(t *testing.T, s scene) {
		ada, troll, friend := s.Player("ada"), s.Player("troll"), s.Player("friend")
		s.says(troll, "/msg ada rude")
		for range 2100 {
			troll.Tell(troll.Person(), "x")
			troll.Tell(friend.Person(), "x")
		}
		site.Want(t, "lines kept of the flood", len(s.Hub.Received(friend.Person().ID)), 1999)
		s.says(ada, "/report troll rude")
		site.Want(t, "evidence", written(s.report(1).Lines), "direct/troll/rude")
	})
}

func TestOldConversationsGiveWayToANewOne(t *testing.T) {
	inScene(t, arcade.Config{}, func(t *testing.T, s scene) {
		var crowd []*arcade.Visit
		for i := range 46 { // 2,070 pairs
			crowd = append(crowd, s.Player(fmt.Sprint("friend", i)))
		}
		for _, from := range crowd {
			for _, to := range crowd {
				from.Tell(to.Person(), "x")
			}
		}
		ada, troll := s.Player("ada"), s.Player("troll")
		for range 10 {
			troll.Tell(ada.Person(), "rude")
		}
		site.Want(t, "lines kept", len(s.Hub.Received(ada.Person().ID)), 10)
	})
}

func TestAFloodOfReportsHidesNoOtherAndShutsOutOnlyItsAddress(t *testing.T) {
	inScene(t, arcade.Config{}, func(t *testing.T, s scene) {
		ada, bob, troll := s.Player("ada"), s.Player("bob"), s.Player("troll")
		s.says(ada, "/report troll before")
		for i := range 11 {
			flood := store.NewReport{Reporter: store.Person{ID: s.Player(fmt.Sprint("friend", i)).Person().ID}, Reported: store.Person{ID: troll.Person().ID}}
			for range 10 {
				site.Must(t, site.Err(s.Store.AddReport(t.Context(), flood)))
			}
		}
		s.says(bob, "/report troll after")
		open, err := s.Boss().Reports(t.Context(), false)
		site.Must(t, err)
		site.Want(t, "the list", fmt.Sprint(len(open), open[0].Reason, open[len(open)-1].Reason), "100afterbefore")

		for i := range 10 {
			s.says(s.guestFromAway(fmt.Sprint("crowd", i)), "/report troll x")
			<-time.After(10 * time.Minute)
		}
		site.Refused(t, s.Say(s.guestFromAway("last"), "/report troll x"), "rate_limited", "guests at your address")
		s.says(s.Arrive(site.Keyless()), "/report troll from elsewhere")
	})
}

func TestAWaitingMessageHasOneIDAndStaysRemoved(t *testing.T) {
	inScene(t, arcade.Config{}, func(t *testing.T, s scene) {
		s.Player("ada").Close()
		troll := s.Player("troll")
		s.says(troll, "/msg ada one", "/msg ada two")
		visit := func() *screen {
			ada := &screen{Visit: s.Player("ada")}
			s.Inbox.Deliver(t.Context(), ada.Presence)
			return ada
		}
		s.says(visit().Visit, "/report troll rude")
		lines := s.report(1).Lines
		site.Want(t, "the report", written(lines), "direct/troll/one direct/troll/two")
		site.Must(t, site.Err(s.Boss().Remove(t.Context(), lines[0].ID, false)))
		site.Want(t, "without one", visit().shows(), "two")
		site.Must(t, site.Err(s.Boss().Remove(t.Context(), lines[0].ID, true)))
		site.Want(t, "without all", visit().shows(), "")
	})
}
