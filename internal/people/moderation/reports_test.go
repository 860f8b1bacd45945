package moderation_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/store"
)

// A scene is a site on a fake clock.
type scene struct {
	site.Site
	t *testing.T
}

func inScene(t *testing.T, config arcade.Config, test func(*testing.T, scene)) {
	synctest.Test(t, func(t *testing.T) { test(t, scene{site.Open(t, config), t}) })
}

// says leaves a second after each line, which keeps them in order and within the budget.
func (s scene) says(v *arcade.Visit, lines ...string) {
	s.t.Helper()
	for _, line := range lines {
		site.Must(s.t, s.Say(v, line))
		<-time.After(time.Second)
	}
}

func (s scene) join(wanted room.Request, visits ...*arcade.Visit) {
	s.t.Helper()
	for _, v := range visits {
		site.Must(s.t, v.Join(wanted))
	}
}

func (s scene) report(id int64) store.Report {
	s.t.Helper()
	report, err := s.Boss().Report(s.t.Context(), id)
	site.Must(s.t, err)
	return report
}

func (s scene) chat(name string) []store.ChatLine {
	s.t.Helper()
	lines, err := s.Boss().Chat(s.t.Context(), name, "", 100)
	site.Must(s.t, err)
	return lines
}

func written(lines []store.ChatLine) string {
	var all []string
	for _, l := range lines {
		all = append(all, fmt.Sprintf("%s/%s/%s", l.Channel, l.Name, l.Text))
	}
	return strings.Join(all, " ")
}

func TestAReportHasThePublicLinesAndOnlyThePrivateOnesThatReachedItsReporter(t *testing.T) {
	inScene(t, arcade.Config{}, func(t *testing.T, s scene) {
		ada, bob, troll, boss := s.Player("ada"), s.Player("bob"), s.Player("troll"), s.Player("boss")
		s.says(troll, "one", "/msg ada two", "/msg bob for-bob")
		s.says(ada, "/msg troll own", "other")
		s.join(room.Request{}, troll)
		s.says(troll, "three")
		s.join(room.Request{Room: "secret"}, troll, bob)
		s.says(troll, "with-bob")
		s.join(room.Request{Room: "den"}, troll, ada)
		s.says(troll, "four")
		ada.Drop()

		ada = s.Player("ada")
		s.says(ada, `/report TROLL is "rude" --really`)
		site.Want(t, "the reporter is answered", site.Heard(ada, "Reported troll"), true)
		site.Want(t, "the admin is told", site.Heard(boss, `Report 1: ada reports troll: is "rude" --really`), true)
		site.Want(t, "a player is told", site.Heard(troll, "eport") || site.Heard(bob, "eport"), false)
		site.Want(t, "the report's lines", written(s.report(1).Lines), "lobby/troll/one direct/troll/two room/troll/three room/troll/four")
		site.Want(t, "the public chat", written(s.chat("")), "lobby/troll/one lobby/ada/other room/troll/three")

		s.says(troll, "/report ada revenge")
		site.Want(t, "the lines of the report in return", written(s.report(2).Lines), "direct/ada/own lobby/ada/other")

		later := s.Player("boss")
		later.Arrive()
		site.Want(t, "an admin who comes is told", site.Heard(later, "reports are waiting"), true)
		site.Must(t, site.Err(s.Boss().CloseReport(t.Context(), 1, "warned")))
		site.Want(t, "the reporter is thanked", site.Heard(ada, "dealt with your report"), true)
		site.Refused(t, site.Err(s.Boss().CloseReport(t.Context(), 1, "")), "not_found", "no open report 1")
		open, err := s.Boss().Reports(t.Context(), false)
		site.Must(t, err)
		site.Want(t, "open", len(open) == 1 && open[0].ID == 2, true)
	})
}

func TestReportsHaveABudgetAndPunishNobody(t *testing.T) {
	inScene(t, arcade.Config{}, func(t *testing.T, s scene) {
		ada, troll := s.Player("ada"), s.Player("troll")
		for _, mistake := range []struct{ line, code string }{{"/report troll", "bad_command"}, {"/report ada me", "bad_command"}, {"/report nobody x", "not_found"}} {
			site.Refused(t, s.Say(ada, mistake.line), mistake.code, "")
			<-time.After(time.Second)
		}
		s.says(ada, "/report troll 1", "/report troll 2", "/report troll 3")
		site.Refused(t, s.Say(ada, "/report troll 4"), "rate_limited", "reports of players")
		for range 7 {
			<-time.After(10 * time.Minute)
			s.says(ada, "/report troll more")
		}
		<-time.After(time.Hour)
		site.Refused(t, s.Say(ada, "/report troll 11"), "rate_limited", "10 reports of yours")
		for i := range 20 {
			s.says(s.Player(fmt.Sprint("friend", i)), "/report troll all of us")
		}
		s.says(troll, "still here")
		sanctions, err := s.Boss().Sanctions(t.Context())
		site.Must(t, err)
		site.Want(t, "bans and mutes", len(sanctions), 0)
	})
}

func TestAReportGetsItsRoundsReplayAndKeepsItWhileOpen(t *testing.T) {
	inScene(t, arcade.Config{}, func(t *testing.T, s scene) {
		ada, bob, guest, troll := s.Player("ada"), s.Player("bob"), s.Arrive(site.Keyless()), s.Player("troll")
		s.join(room.Request{Options: spec.Options{RoundTime: 20 * time.Second}}, ada, guest, troll)
		<-time.After(10 * time.Second)
		name := guest.Person().Name
		guest.Close()
		s.says(ada, "/report "+name+" blocks and leaves")
		site.Want(t, "the replay of a round in play", s.report(1).Replay, "")
		<-time.After(15 * time.Second)
		ada.Leave()
		troll.Leave()
		replays, err := s.Store.Replays(t.Context(), ada.Person().ID)
		site.Must(t, err)
		site.Want(t, "the replay", s.report(1).Replay, replays[0].Replay)
		s.says(bob, "/report troll so I hear")
		site.Want(t, "the replay for someone who was not there", s.report(2).Replay, replays[0].Replay)

		<-time.After(2 * time.Hour)
		s.says(bob, "/report troll again")
		site.Want(t, "the replay of a round long ago", s.report(3).Replay, "")
		mayGo := func() int {
			expired, err := s.Store.OldestReplays(t.Context(), time.Now(), 10)
			site.Must(t, err)
			evicted, err := s.Store.OldestReplay(t.Context(), 0, true, "")
			site.Must(t, err)
			return len(expired) + len(strings.Fields(evicted))
		}
		site.Must(t, site.Err(s.Boss().CloseReport(t.Context(), 1, "")))
		site.Want(t, "ways for it to go", mayGo(), 0)
		site.Must(t, site.Err(s.Boss().CloseReport(t.Context(), 2, "")))
		site.Want(t, "ways for it to go once both are closed", mayGo(), 2)

		<-time.After(store.ClosedReportLife + time.Second)
		site.Must(t, s.Store.ExpireMessages(t.Context()))
		site.Want(t, "reports after a month", s.Count(`SELECT count(*) FROM reports`), 1)
	})
}

func TestReportsAndChatFollowASignUpARenameAndAMergeAndGoWithTheAccount(t *testing.T) {
	inScene(t, arcade.Config{}, func(t *testing.T, s scene) {
		ada, guest, main := s.Player("ada"), s.Arrive(site.ByKey("new")), s.Player("main")
		s.says(guest, "one", "/msg ada two", "/report ada first")
		s.says(ada, "/report "+guest.Person().Name+" rude")
		site.Must(t, guest.Register(t.Context(), "troll", false))
		site.Must(t, site.Err(s.Boss().Rename(t.Context(), "troll", "tame", "")))
		site.Want(t, "after a rename", written(s.report(2).Lines)+" "+written(s.chat("tame")), "lobby/tame/one direct/tame/two lobby/tame/one")
		site.Must(t, guest.Link(t.Context(), s.Code(main), true))
		s.says(ada, "/report main still")
		site.Want(t, "after a merge", s.report(1).Reporter+" "+written(s.report(3).Lines), "main lobby/main/one direct/main/two")

		export, err := s.Store.Export(t.Context(), main.Person().ID)
		site.Must(t, err)
		site.Want(t, "their own text is exported, and no report about them", strings.Contains(string(export), `"reason":"first"`) &&
			strings.Contains(string(export), `{"room":null,"text":"one"`) && !strings.Contains(string(export), "rude"), true)

		s.says(guest, "saved", "and not yet saved")
		site.Must(t, site.Err(s.Boss().Delete(t.Context(), "main")))
		site.Want(t, "chat", written(s.chat("")), "")
		site.Want(t, "rows", s.Count(`SELECT (SELECT count(*) FROM reports) + (SELECT count(*) FROM report_lines) + (SELECT count(*) FROM chat_log)`), 0)
		site.Want(t, "lines in memory", len(s.Hub.Received(ada.Person().ID)), 0)
	})
}

func TestAGuestIsNotBlamedForOneFromBeforeARestart(t *testing.T) {
	inScene(t, arcade.Config{}, func(t *testing.T, s scene) {
		first := s.Arrive(site.Keyless())
		s.says(first, "before")
		s.Site = s.Restart()
		second := s.Arrive(site.Keyless())
		site.Want(t, "the guest's ID", second.Person().ID, first.Person().ID)
		s.says(second, "after")
		second.Close()
		s.says(s.Player("ada"), "/report "+second.Person().Name+" rude")
		site.Want(t, "lines", written(s.report(1).Lines), "lobby/guest-1001/after")
		site.Want(t, "chat", written(s.chat("")), "lobby/guest-1001/before lobby/guest-1001/after")
	})
}

func TestBansAndMutesAreListedUntilTheyEnd(t *testing.T) {
	inScene(t, arcade.Config{}, func(t *testing.T, s scene) {
		ctx, admin := t.Context(), s.Boss()
		s.Player("ada")
		s.Player("bob")
		guest := s.Arrive(site.Keyless()).Person().Name
		site.Must(t, site.Err(admin.Ban(ctx, moderation.Order{Target: "ada", Length: time.Hour, Reason: "spam"})))
		site.Must(t, site.Err(admin.Ban(ctx, moderation.Order{Target: "203.0.113.0/24", Newcomers: true})))
		for _, target := range []string{"bob", guest, "203.0.113.9"} {
			site.Must(t, site.Err(admin.Mute(ctx, moderation.Order{Target: target})))
		}
		listed := func() (all []string) {
			sanctions, err := admin.Sanctions(ctx)
			site.Must(t, err)
			for _, c := range sanctions {
				all = append(all, fmt.Sprint(c.Kind, " ", c.Target, " ", c.Until.IsZero(), " ", c.Newcomers, c.Reason))
			}
			return all
		}
		site.Want(t, "listed", strings.Join(listed(), ", "),
			"ban 203.0.113.0/24 true true, ban ada false falsespam, mute 203.0.113.9/32 true false, mute bob true false, mute "+guest+" true false")
		site.Must(t, site.Err(admin.Unban(ctx, "203.0.113.0/24")))
		for _, target := range []string{"bob", guest, "203.0.113.9/32"} {
			site.Must(t, site.Err(admin.Unmute(ctx, target)))
		}
		<-time.After(time.Hour + time.Second)
		site.Want(t, "left", len(listed()), 0)
	})
}

func TestANewNameDoesNotDodgeAReport(t *testing.T) {
	inScene(t, arcade.Config{}, func(t *testing.T, s scene) {
		ada, troll := s.Player("ada"), s.Player("troll")
		s.says(troll, "rude")
		site.Must(t, s.People.RenameOwn(t.Context(), troll.Person().ID, "saint"))
		s.says(ada, "/report troll rude")
		site.Want(t, "lines", written(s.report(1).Lines), "lobby/saint/rude")
		site.Must(t, site.Err(s.Boss().Ban(t.Context(), moderation.Order{Target: "saint"})))
		site.Refused(t, s.Say(ada, "/report troll again"), "not_found", "no player named troll")
	})
}

func TestTeamChatIsInOnlyATeammatesReport(t *testing.T) {
	inScene(t, arcade.Config{}, func(t *testing.T, s scene) {
		troll, rival, mate := s.Player("troll"), s.Player("rival"), s.Player("mate")
		s.join(room.Request{Options: spec.Options{Mode: "teams"}}, troll, rival, mate)
		<-time.After(time.Second)
		s.says(troll, "/team useless")
		s.says(rival, "/report troll perhaps")
		s.says(mate, "/report troll rude")
		site.Want(t, "what the rival, the teammate and the admins have", written(s.report(1).Lines)+", "+written(s.report(2).Lines)+", "+written(s.chat("")), ", team/troll/useless, ")
	})
}
