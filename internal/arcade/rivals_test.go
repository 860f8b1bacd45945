package arcade_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
)

// answer checks a player's inbox on their next visit, and takes up the newest notice there.
func (s track) answer(name, want, ghost string) {
	s.t.Helper()
	time.Sleep(time.Hour)
	v := s.Player(name)
	defer v.Close()
	items, err := s.Inbox.Notices(s.t.Context(), v.Presence)
	site.Must(s.t, err)
	var texts []string
	for _, item := range items {
		texts = append(texts, item.Text)
	}
	site.Want(s.t, name+"'s inbox", strings.Join(texts, " | "), want)
	if len(items) > 0 {
		request, err := items[0].Action.Request(s.Hub.Games())
		site.Must(s.t, err)
		site.Must(s.t, v.Join(request))
		site.Want(s.t, "the ghost that it leads to", lookFor(v, 2*time.Second).Name, ghost)
	}
}

func (s track) visit(name string, delay int) {
	v := s.Player(name)
	s.run(v, "", delay)
	v.Close()
}

func TestWhoeverIsOvertakenFindsOutOnTheirNextVisit(t *testing.T) {
	onATrack(t, func(t *testing.T, s track) {
		var records []string
		s.Notices.AddSink(func(n notices.Notice) { records = append(records, n.Text) })
		for i, name := range []string{"ada", "bob", "cyd"} {
			s.visit(name, []int{2, 20, 10}[i])
			synctest.Wait()
		}
		s.answer("ada", "", "")
		s.answer("bob", "cyd overtook you in dash sprint on lane, with 0:03.00.", "cyd")
		s.visit("cyd", 1)
		s.answer("ada", "cyd overtook you in dash sprint on lane, with 0:02.10.", "cyd")
		s.answer("bob", "", "")
		synctest.Wait()
		site.Want(t, "the records", strings.Join(records, " | "), "ada set a record in dash sprint on lane: 0:02.20. | cyd set a record in dash sprint on lane: 0:02.10.")
	})
}

func TestARunIsSentAsAChallenge(t *testing.T) {
	onATrack(t, func(t *testing.T, s track) {
		s.visit("ada", 1)
		bob := s.Player("bob")
		site.Refused(t, s.Say(bob, "/share ada --map lane"), "not_found", "no run to send")
		s.run(bob, "", 10)
		s.start(bob, arcade.NoGhost, 1)
		site.Refused(t, s.Say(bob, "/share bob"), "bad_command", "/ghost own")
		site.Must(t, s.Say(bob, "/share"))
		if !site.Heard(bob, "?game=dash&mode=sprint&map=lane&ghost=bob") {
			t.Error("/share prints no link")
		}
		site.Must(t, s.Say(bob, "/share ada"))
		bob.Close()
		s.answer("ada", "bob challenges you to beat 0:03.00 in dash sprint on lane.", "bob")
	})
}

func TestARunDoesNotShowThatSomeoneWhoAppearsOfflineWasHere(t *testing.T) {
	onATrack(t, func(t *testing.T, s track) {
		s.visit("ada", 10)
		ada, shy := s.Player("ada"), s.Player("shy")
		site.Must(t, s.People.SaveSetting(shy.Presence, accounts.SettingPresence, accounts.Offline))
		s.run(shy, "", 1)
		synctest.Wait()
		site.Want(t, "told at once", site.Heard(ada, "overtook"), false)
		s.answer("ada", "", "")
		for viewer, want := range map[*arcade.Visit]bool{ada: false, shy: true} {
			profile, err := request.Profile.Ask(t.Context(), viewer, "shy")
			site.Must(t, err)
			site.Want(t, "rounds shown to "+viewer.Person().Name, len(profile.Recent) > 0, want)
		}
	})
}

func TestAChallengeFromAnotherBoardSaysSoAndOffersTodays(t *testing.T) {
	onATrack(t, func(t *testing.T, s track) {
		s.visit("ada", 20)
		s.visit("bob", 10)
		synctest.Wait()
		records := func() (texts string) {
			lines, err := s.Reports.Lately(t.Context(), arcade.RaceAction)
			site.Must(t, err)
			for _, line := range lines {
				texts += line.Text
			}
			return texts
		}
		site.Want(t, "the records", records(), "bob set a record in dash sprint on lane: 0:03.00")
		lines, _ := s.Reports.Lately(t.Context(), arcade.RaceAction)
		s.Site = s.RestartWith(site.Dash(25))
		site.Want(t, "the records under other rules", records(), "")
		s.answer("ada", "bob overtook you in dash sprint on lane, with 0:03.00. The rules have changed since that run.", "")

		s.visit("bob", 10)
		s.visit("cyd", 1)
		dee, choice := s.Player("dee"), lines[0].Action.Options.Get(notices.GhostOption)
		site.Want(t, "the ghost of an old link", s.start(dee, choice, 5).Name, "cyd")
		// Each choice differs from the one before it, or nothing would be looked up.
		for _, each := range [][2]string{{"@@1.5.0", "another day's run"}, {choice, "The rules have changed"}} {
			choice, why := each[0], each[1]
			time.Sleep(2 * time.Second)
			synctest.Wait()
			dee.ChooseGhost(choice)
			_, frame, seat := dee.Poll(nil)
			dee.Ghost(frame, seat)
			synctest.Wait()
			site.Want(t, "she is told: "+why, site.Heard(dee, why), true)
		}
	})
}
