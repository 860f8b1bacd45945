package inbox_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/store"
)

// chat consumes a visit's events, and returns what was said on a channel.
func chat(v *arcade.Visit, channel room.Channel) string {
	events, _, _ := v.Poll(nil)
	var lines []string
	for _, e := range events {
		if e.Kind == room.Said && e.Channel == channel {
			lines = append(lines, e.From.Name+": "+e.Text)
		}
	}
	return strings.Join(lines, ", ")
}

func TestTheLobbysChatOutlastsARestartForAWeek(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		ada, guest := p.Player("ada"), p.Arrive(site.Keyless())
		site.Must(t, p.Say(ada, "duel?"))
		site.Must(t, p.Say(guest, "later"))
		for _, name := range []string{"pest", "barred", "gone"} {
			site.Must(t, p.Say(p.Player(name), "hi"))
		}
		site.Must(t, p.Say(ada, "/ignore pest"))
		site.Must(t, site.Err(p.Boss().Ban(t.Context(), moderation.Order{Target: "barred"})))
		site.Must(t, p.Say(p.Player("gone"), "/erase gone"))
		site.Must(t, p.Say(ada, "/msg pest secret"))
		site.Must(t, p.People.Rename(t.Context(), ada.Person().ID, "grace"))

		p = p.Restart().Restart()
		kept := "grace: duel?, " + guest.Person().Name + ": later"
		site.Want(t, "for a newcomer", chat(p.Player("bob"), room.LobbyChat), kept+", pest: hi")
		site.Want(t, "for one who ignores", chat(p.Player("ada"), room.LobbyChat), kept)
		<-time.After(store.LobbyChatLife)
		site.Want(t, "a week later", chat(p.Player("bob"), room.LobbyChat), "")
	})
}

func TestACrashLosesAtMostTwoSecondsOfTheLobby(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		ada := p.Player("ada")
		site.Must(t, p.Say(ada, "one"))
		synctest.Wait()
		site.Must(t, p.Say(ada, "two"))
		synctest.Wait()
		site.Want(t, "at once", chat(p.Fork().Player("bob"), room.LobbyChat), "ada: one")
		<-time.After(2 * time.Second)
		synctest.Wait()
		site.Want(t, "soon", chat(p.Fork().Player("bob"), room.LobbyChat), "ada: one, ada: two")
	})
}

func TestRecentChatFollowsARenameAndAMute(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	ada := p.Player("ada")
	site.Must(t, p.Say(ada, "duel?"))
	site.Must(t, p.Say(p.Player("pest"), "rude"))
	site.Must(t, ada.Join(room.Request{Room: "den"}))
	site.Must(t, p.Say(ada, "here"))
	site.Must(t, p.People.Rename(t.Context(), ada.Person().ID, "grace"))
	site.Must(t, site.Err(p.Boss().Mute(t.Context(), moderation.Order{Target: "pest"})))
	bob := p.Player("bob")
	site.Want(t, "the lobby's", chat(bob, room.LobbyChat), "grace: duel?")
	site.Must(t, bob.Join(room.Request{Room: "den"}))
	site.Want(t, "the room's", chat(bob, room.RoomChat), "grace: here")
}
