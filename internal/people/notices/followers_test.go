package notices_test

import (
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/test/site"
)

const bobCame = "bob, whom you follow, is here."

// followBob has ada follow bob, who then leaves. She has company, so that no other notice tells her of him.
func (e evening) followBob() (ada *arcade.Visit) {
	ada, bob := e.come("ada"), e.Player("bob")
	site.Must(e.t, e.Say(ada, "/follow BOB"))
	bob.Close()
	e.play(ada, "den")
	e.play(e.Player("cy"), "den")
	ada.Poll(nil)
	return ada
}

func (e evening) visit(name string) {
	v := e.come(name)
	time.Sleep(time.Second)
	v.Close()
}

func TestAFollowerHearsOfAnArrivalOnce(t *testing.T) {
	onAQuietServer(t, func(t *testing.T, e evening) {
		ada := e.followBob()
		e.visit("dee")
		e.visit("bob")
		site.Want(t, "the key", e.told(ada, bobCame).Command, "/challenge bob")
		e.visit("bob")
		e.told(ada)

		for name, wantRoom := range map[string]string{"": "tanks-1", "secret": ""} {
			time.Sleep(3 * time.Minute)
			bob := e.Player("bob")
			site.Must(t, bob.Join(room.Request{Room: name}))
			bob.Arrive()
			time.Sleep(time.Second)
			events, _, _ := ada.Poll(nil)
			var rooms []string
			for _, event := range events {
				if event.Text == bobCame {
					rooms = append(rooms, event.Payload.(notices.Action).Room)
				}
			}
			if len(rooms) != 1 || rooms[0] != wantRoom {
				t.Errorf("from the room %q, the key leads to %q", name, rooms)
			}
			bob.Close()
		}
	})
}

func TestFollowingIsNoWayToStalk(t *testing.T) {
	asBob := func(e evening, do func(bob *arcade.Visit) error) error {
		bob := e.Player("bob")
		defer bob.Close()
		return do(bob)
	}
	for name, prevent := range map[string]func(evening, *arcade.Visit) error{
		"unfollowed": func(e evening, ada *arcade.Visit) error { return e.Say(ada, "/unfollow bob") },
		"ignored":    func(e evening, ada *arcade.Visit) error { return e.Say(ada, "/ignore bob") },
		"notices off": func(e evening, ada *arcade.Visit) error {
			return e.People.SaveSetting(ada.Presence, notices.SettingNotices, notices.Off)
		},
		"he ignores her": func(e evening, _ *arcade.Visit) error {
			return asBob(e, func(bob *arcade.Visit) error { return e.Say(bob, "/ignore ada") })
		},
		"he appears offline": func(e evening, _ *arcade.Visit) error {
			return asBob(e, func(bob *arcade.Visit) error {
				return e.People.SaveSetting(bob.Presence, accounts.SettingPresence, accounts.Offline)
			})
		},
		"he is muted": func(e evening, _ *arcade.Visit) error {
			return site.Err(e.Boss().Mute(e.t.Context(), moderation.Order{Target: "bob"}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			onAQuietServer(t, func(t *testing.T, e evening) {
				ada := e.followBob()
				site.Must(t, prevent(e, ada))
				e.visit("bob")
				e.told(ada)
			})
		})
	}
}
