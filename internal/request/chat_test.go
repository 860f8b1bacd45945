package request_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

func TestChatLimitsTellTheSender(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		ada, bob := p.Player("ada"), p.Player("bob")
		site.Refused(t, p.Say(ada, strings.Repeat("語", 281)), "too_long", "280")
		site.Must(t, p.Say(ada, strings.Repeat("語", 280)))
		for range 4 {
			site.Must(t, p.Say(ada, "\x1b[2Jclean\u202e line"))
		}
		site.Want(t, "cleaned", site.Heard(bob, "clean line"), true)
		site.Refused(t, p.Say(ada, "sixth"), "rate_limited", "5 lines")
		<-time.After(time.Second)
		site.Must(t, p.Say(ada, "later"))
	})
}

func TestChatCommands(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	ada, bob, cy := p.Player("ada"), p.Player("bob"), p.Player("cy")
	site.Must(t, p.Say(ada, "/msg BOB psst"))
	site.Want(t, "direct", site.Heard(bob, "psst") && !site.Heard(cy, "psst"), true)
	site.Refused(t, p.Say(ada, "/msg nobody hi"), "not_found", "nobody is not online")
	site.Refused(t, p.Say(ada, "/dance"), "bad_command", "/ignore")
	site.Refused(t, p.Say(ada, "/team"), "bad_command", "nothing to send")
	site.Refused(t, p.Say(cy, "/ignore cy"), "bad_command", "you")
}

// printed types a command, and returns the notice that answers it.
func printed(t *testing.T, p site.Site, v *arcade.Visit, line string) room.Event {
	t.Helper()
	v.Poll(nil)
	site.Must(t, p.Say(v, line))
	events, _, _ := v.Poll(nil)
	i := slices.IndexFunc(events, func(e room.Event) bool { return e.Kind == room.Notice })
	if i < 0 {
		t.Fatalf("%s got no notice, only %v", line, events)
	}
	return events[i]
}

func overSSH(t *testing.T, p site.Site, name, line string) string {
	t.Helper()
	caller, err := p.Identify(t.Context(), site.ByKey(name))
	site.Must(t, err)
	call, err := request.Parse(t.Context(), p.Arcade, caller, name, line)
	site.Must(t, err)
	output, err := call.Run()
	site.Must(t, err)
	return output
}

func TestTheChatPrintsWhatSSHDoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		boss := p.Player("boss")
		site.Must(t, p.Say(boss, "/tournament create cup --best-of 3"))
		for _, line := range []string{"top --week", "TOP --json", "stats", "rooms", "daily", "replays", "results cup", "tournament", "tournament show cup", "who"} {
			<-time.After(time.Second)
			notice := printed(t, p, boss, "/"+line)
			site.Want(t, line, notice.Text+"\n", overSSH(t, p, "boss", line))
			site.Want(t, "marked as output", notice.Code == request.OutputCode, strings.Contains(notice.Text, "\n") || line == "rooms") // it names a command to copy
		}
	})
}

func TestTheChatSaysWhyNot(t *testing.T) {
	for line, want := range map[string][2]string{
		"/":                 {"bad_command", "/help"},
		"/ top":             {"bad_command", "/help"},
		"/top a b":          {"bad_command", "too many. Usage: /top [GAME]"},
		"/top chess":        {"bad_game", "chess"},
		"/stats":            {"guest", "/stats NAME"},
		"/erase me":         {"guest", "You are a guest"},
		"/tanks den":        {"bad_command", "opens a screen"},
		"/link ABCD":        {"bad_command", "not for the chat"},
		"/ban bob":          {"not_admin", "Only an admin"},
		"/kick bob":         {"bad_command", "works in a room"},
		"/help ban":         {"bad_command", "no command /ban"},
		"/tournament dance": {"bad_command", "/tournament dance"},
	} {
		synctest.Test(t, func(t *testing.T) {
			p := site.Open(t, arcade.Config{})
			site.Refused(t, p.Say(p.Arrive(site.Keyless()), line), want[0], want[1])
		})
	}
}

func TestHelpListsWhatTheVisitCanUse(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	ada, boss := p.Player("ada"), p.Player("boss")
	expect := func(v *arcade.Visit, line string, listed map[string]bool) {
		t.Helper()
		help := printed(t, p, v, line).Text
		for part, want := range listed {
			site.Want(t, part+" in "+help, strings.Contains(help, part), want)
		}
	}
	expect(ada, "/help", map[string]bool{"/msg NAME TEXT": true, "/top [GAME]": true, "/tournament ": true, "/kick": false, "/ban": false, "/export": false})
	expect(boss, "/help", map[string]bool{"/ban": true, "close a player's connections": true, "keep them out": false})
	site.Must(t, ada.Join(room.Request{Room: "den"}))
	expect(ada, "/help", map[string]bool{"keep them out": true, "/list": false})
	expect(ada, "/top --help", map[string]bool{"[--week]": true, "/msg": false})
	expect(ada, "/help tournament", map[string]bool{"/tournament award NAME MATCH": true, "/tournament play": false})
}

func TestAnAdminsKickIsTheRoomsInARoom(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	boss, bob := p.Player("boss"), p.Player("bob")
	site.Must(t, errors.Join(boss.Join(room.Request{Room: "den"}), bob.Join(room.Request{Room: "den"})))
	site.Refused(t, p.Say(boss, "/list other"), "bad_command", "one word too many")
	site.Must(t, p.Say(boss, "/kick bob"))
	_, inRoom := bob.Room()
	events, _, _ := bob.Poll(nil)
	closed := func(e room.Event) bool { return e.Kind == room.Closed }
	site.Want(t, "in the lobby", !inRoom && !slices.ContainsFunc(events, closed), true)
	boss.Leave()
	site.Must(t, p.Say(boss, "/kick bob --reason too loud"))
	events, _, _ = bob.Poll(nil)
	site.Want(t, "disconnected", slices.ContainsFunc(events, closed), true)
}

func TestLongOutputIsCutAtALine(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	boss := p.Player("boss")
	for range 100 {
		p.Arrive(site.Keyless())
	}
	text := printed(t, p, boss, "/who --json").Text
	site.Want(t, "bounded", len(text) > 15_000 && len(text) < 16_200, true)
	site.Want(t, "says so", strings.Contains(text, "\nThe rest is too long for the chat"), true)
}

func TestEveryChatCommandIsPaidFor(t *testing.T) {
	for _, row := range request.ChatCommands() {
		synctest.Test(t, func(t *testing.T) {
			p := site.Open(t, arcade.Config{})
			ada := p.Player("ada")
			for range 31 {
				if refusal.Code(p.Say(ada, "/"+row.Name)) == "rate_limited" {
					return
				}
			}
			t.Errorf("/%s can be typed without end", row.Name)
		})
	}
}

func TestAnOwnerWhoHasTalkedTooMuchCanStillGiveOrders(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		ada := p.Player("ada")
		site.Must(t, ada.Join(room.Request{Room: "den"}))
		for range 5 {
			site.Must(t, p.Say(ada, "/top"))
		}
		site.Refused(t, p.Say(ada, "/top"), "rate_limited", "5 lines")
		site.Must(t, p.Say(ada, "/lock"))
	})
}

func TestTabCompletesOnlyTheCommandsThatTheChatTakes(t *testing.T) {
	plain, admin := request.Completions(nil, false), request.Completions(nil, true)
	for _, name := range []string{"msg", "kick", "top", "tournament"} {
		if !slices.Contains(plain, name) {
			t.Errorf("%s is not among %v", name, plain)
		}
	}
	if slices.Contains(plain, "link") || slices.Contains(plain, "ban") || !slices.Contains(admin, "ban") {
		t.Errorf("a player gets %v, and an admin %v", plain, admin)
	}
}
