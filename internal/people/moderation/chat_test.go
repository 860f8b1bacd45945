package moderation_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/site"
)

// A screen keeps a visit's lines as a client does.
type screen struct {
	*arcade.Visit
	lines []room.Event
}

func (s *screen) shows() string {
	events, _, _ := s.Poll(nil)
	for _, e := range events {
		if removal, ok := e.Payload.(room.Removal); ok {
			s.lines = slices.DeleteFunc(s.lines, func(l room.Event) bool { return removal.Covers(l.Line, l.From.ID) })
		} else if e.Kind == room.Said && !slices.ContainsFunc(s.lines, func(l room.Event) bool { return l.Line == e.Line }) {
			s.lines = append(s.lines, e)
		}
	}
	var texts []string
	for _, l := range s.lines {
		texts = append(texts, l.Text)
	}
	return strings.Join(texts, " ")
}

func TestARemovedLineLeavesEveryScreenAndHistory(t *testing.T) {
	inScene(t, arcade.Config{}, func(t *testing.T, s scene) {
		ada, bob, troll := &screen{Visit: s.Player("ada")}, &screen{Visit: s.Player("bob")}, s.Player("troll")
		s.says(troll, "bad", "fine")
		s.join(room.Request{}, troll, bob.Visit)
		s.says(troll, "worse", "okay")
		site.Want(t, "before", bob.shows(), "bad fine worse okay")
		for _, line := range s.chat("") {
			if line.Text == "bad" || line.Text == "worse" {
				site.Must(t, site.Err(s.Boss().Remove(t.Context(), strings.ToUpper(line.ID), false)))
			}
		}
		newcomer := &screen{Visit: s.Player("cy")}
		s.join(room.Request{}, newcomer.Visit)
		site.Want(t, "the screens", ada.shows()+", "+bob.shows()+", "+newcomer.shows(), "fine, fine okay, fine okay")
		site.Want(t, "the admins' chat", written(s.chat("troll")), "lobby/troll/fine room/troll/okay")
		site.Refused(t, site.Err(s.Boss().Remove(t.Context(), "", false)), "not_found", "no line")

		s.Site = s.Restart()
		ada = &screen{Visit: s.Player("ada")}
		site.Want(t, "after a restart", ada.shows(), "fine")
		site.Must(t, site.Err(s.Boss().Remove(t.Context(), s.chat("")[0].ID, false)))
		site.Want(t, "without a line from before it", ada.shows(), "")
		site.Want(t, "chat in the admins' log", s.Count(`SELECT count(*) FROM admin_log WHERE instr(detail, 'worse')`), 0)
	})
}

func TestABanTakesAllOfAPlayersLinesOffEveryScreen(t *testing.T) {
	away := accounts.Arrival{Addr: site.Away, Via: accounts.ViaSSH, Key: "SHA256:troll"}
	for how, act := range map[string]func(scene) (string, error){
		"by name": func(s scene) (string, error) { return s.Boss().Ban(s.t.Context(), moderation.Order{Target: "troll"}) },
		"by address": func(s scene) (string, error) {
			return s.Boss().Ban(s.t.Context(), moderation.Order{Target: site.Away.String()})
		},
		"remove --all": func(s scene) (string, error) { return s.Boss().Remove(s.t.Context(), s.chat("")[0].ID, true) },
		"deleted":      func(s scene) (string, error) { return s.Boss().Delete(s.t.Context(), "troll") },
	} {
		t.Run(how, func(t *testing.T) {
			inScene(t, arcade.Config{}, func(t *testing.T, s scene) {
				ada, troll := &screen{Visit: s.Player("ada")}, s.Arrive(away)
				s.says(troll, "as-guest")
				s.says(ada.Visit, "kept")
				site.Must(t, troll.Register(t.Context(), "troll", false))
				s.join(room.Request{Room: "den"}, troll, ada.Visit)
				s.says(troll, "in-room", "/msg ada direct")
				site.Want(t, "before", ada.shows(), "as-guest kept in-room direct")
				site.Must(t, site.Err(act(s)))
				newcomer := &screen{Visit: s.Player("cy")}
				s.join(room.Request{Room: "den"}, newcomer.Visit)
				site.Want(t, "after", ada.shows()+" "+newcomer.shows()+" "+written(s.chat("")), "kept kept lobby/ada/kept")
				if how == "by name" {
					site.Want(t, "what admins can still look up", written(s.chat("troll")), "lobby/troll/as-guest")
				}
			})
		})
	}
}

func TestChatThatWaitsForTheDatabaseIsKept(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	s, ada := scene{p, t}, p.Player("ada")
	unlock := p.LockDatabase()
	site.Must(t, p.Say(ada, "one"))
	site.Want(t, "while it is locked", written(s.chat("")), "")
	site.Must(t, p.Say(ada, "two"))
	unlock()
	site.Must(t, p.Store.Flush(t.Context()))
	host.Eventually(t, "the lines", func() bool { return written(s.chat("")) == "lobby/ada/one lobby/ada/two" })
}

func TestAnAdminsMOTDLastsUntilTheFlagChanges(t *testing.T) {
	inScene(t, arcade.Config{MOTD: "flag"}, func(t *testing.T, s scene) {
		motd := func() string {
			text, _ := s.Moderator.MOTD()
			return text
		}
		ada := s.Player("ada")
		site.Refused(t, site.Err(s.Boss().SetMOTD(t.Context(), strings.Repeat("a\n", 9))), "too_long", "8 lines")
		site.Must(t, site.Err(s.Boss().SetMOTD(t.Context(), "one\ntwo")))
		events, _, _ := ada.Poll(nil)
		site.Want(t, "told", slices.ContainsFunc(events, func(e room.Event) bool { return e.Payload == moderation.MOTDChanged{} }), true)
		s.Site = s.Restart()
		site.Want(t, "after a restart", motd(), "one\ntwo")
		site.Must(t, site.Err(s.Boss().SetMOTD(t.Context(), "")))
		s.Site = s.Restart()
		site.Want(t, "cleared", motd(), "")
		for _, flag := range []string{"newer", "flag"} {
			s.MOTD = flag
			s.Site = s.Restart()
			site.Want(t, "after the flag has changed", motd(), flag)
		}
	})
}

func TestAReadingIsLoggedOnceAnHour(t *testing.T) {
	inScene(t, arcade.Config{}, func(t *testing.T, s scene) {
		for range 90 {
			s.Boss().RecordReading("who", "")
			<-time.After(time.Minute)
		}
		for all, want := range map[bool]int{true: 2, false: 0} {
			lines, err := s.Boss().Log(t.Context(), all)
			site.Must(t, err)
			site.Want(t, "lines", len(lines), want)
		}
	})
}
