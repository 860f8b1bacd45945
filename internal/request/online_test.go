package request_test

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestOnlineNamesOnlyPublicRoomsAndThoseWhoAreSeen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		ada, shy := p.Player("ada"), p.Player("shy")
		p.Player("bob") // a second window, in the lobby
		p.Player("pest")
		site.Must(t, p.Player("bob").Join(room.Request{}))
		site.Must(t, p.Player("cy").Join(room.Request{Room: "secret"}))
		site.Must(t, p.Player("dee").Join(room.Request{Room: "tanks-1", Watch: true}))
		site.Must(t, p.Arrive(site.Keyless()).Join(room.Request{Watch: true}))
		site.Must(t, p.People.SaveSetting(shy.Presence, accounts.SettingPresence, accounts.Offline))
		site.Must(t, p.Say(ada, "/ignore pest"))
		time.Sleep(time.Second)

		const want = `NAME  NOW                 ROOM
ada   in the lobby        -
bob   playing tanks ffa   tanks-1
cy    playing tanks ffa   -
dee   watching tanks ffa  tanks-1`
		site.Want(t, "online", overSSH(t, p, "ada", "online"), want+"\n")
		site.Want(t, "/who", printed(t, p, ada, "/who").Text, want)
		var people []struct{ Name, Game, Room string }
		site.Must(t, json.Unmarshal([]byte(overSSH(t, p, "stranger", "online --json")), &people))
		site.Want(t, "JSON", len(people) == 5 && people[1].Room == "tanks-1" && people[2].Game == "tanks" && people[2].Room == "", true)

		admins := printed(t, p, p.Player("boss"), "/who").Text
		site.Want(t, "an admin's /who", strings.Contains(admins, "ADDRESS") && strings.Contains(admins, "secret") && strings.Contains(admins, "shy"), true)
	})
}

func TestActivityLeavesOutTheIgnoredAndDirectMessages(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		ada, bob, pest := p.Player("ada"), p.Player("bob"), p.Player("pest")
		site.Must(t, p.Say(bob, "hello"))
		for range 3 {
			site.Must(t, p.Say(pest, "spam"))
		}
		site.Must(t, p.Say(bob, "/msg ada psst"))
		site.Must(t, p.Say(ada, "/ignore pest"))
		found, err := request.GetActivity.Ask(t.Context(), ada, nil)
		site.Must(t, err)
		if len(found.Visitors) != 2 || len(found.Chat) != 1 || found.Chat[0].Text != "bob: hello" {
			t.Errorf("ada sees %+v", found)
		}
	})
}

func TestFollowSaysWhyNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		ada, guest := p.Player("ada"), p.Arrive(site.Keyless())
		p.Player("bob").Close()
		site.Refused(t, p.Say(guest, "/follow ada"), "guest", "account")
		site.Refused(t, p.Say(ada, "/follow "+guest.Person().Name), "bad_command", "is a guest")
		site.Refused(t, p.Say(ada, "/follow ada"), "bad_command", "That is you")
		site.Refused(t, p.Say(ada, "/follow nobody"), "not_found", "nobody")
		site.Refused(t, p.Say(ada, "/unfollow"), "bad_command", "NAME is missing")
		site.Must(t, p.Say(ada, "/follow bob"))
		p = p.Restart()
		site.Want(t, "after a restart", printed(t, p, p.Player("ada"), "/follow").Text, "You follow: bob")
	})
}
