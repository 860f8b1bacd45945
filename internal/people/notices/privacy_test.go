package notices_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/test/site"
)

func TestSomeoneWhomYouIgnoreHearsNothingOfYou(t *testing.T) {
	onAQuietServer(t, func(_ *testing.T, e evening) {
		pest, ada := e.come("pest"), e.Player("ada")
		e.say(ada, "/ignore pest")
		ada.Arrive()
		e.say(ada, "hello")
		e.play(ada, "")
		e.say(ada, "/call")
		e.told(pest)
		e.told(e.come("pest"))
		e.told(e.come("bob"), adaCalls)
	})
}

func TestABannedNameIsAnsweredAsNobodys(t *testing.T) {
	onAQuietServer(t, func(t *testing.T, e evening) {
		ada := e.Player("ada")
		e.Player("Barred").Close()
		site.Must(t, site.Err(e.Boss().Ban(t.Context(), moderation.Order{Target: "barred"})))
		for _, command := range []string{"/follow", "/unfollow", "/challenge", "/invite", "/ignore", "/unignore"} {
			time.Sleep(time.Minute)
			site.Refused(t, e.Say(ada, command+" barred"), "not_found", "There is no player named barred.")
		}
	})
}

func TestOffersToOthersCrowdNothingOutOfAWait(t *testing.T) {
	onAQuietServer(t, func(t *testing.T, e evening) {
		ada := e.Player("ada").Person()
		flood := func() {
			for id := range int64(100) {
				e.Notices.Post(notices.NewOffer(notices.Challenge, ada, id+1, "For another.", room.Request{}, nil))
			}
		}
		wait := func(meanwhile func()) string {
			caller, err := e.Identify(t.Context(), site.ByKey("bob"))
			site.Must(t, err)
			ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
			defer cancel()
			n, err := e.AwaitCall(ctx, caller, meanwhile)
			site.Must(t, err)
			return n.Text
		}
		site.Want(t, "a call", wait(func() {
			flood()
			e.Notices.Post(notices.Notice{Kind: notices.Call, To: accounts.Audience{Anyone: true}, From: ada, Text: adaCalls})
		}), adaCalls)

		began := time.Now()
		site.Want(t, "an offer to a key that has signed up", wait(func() {
			flood()
			time.AfterFunc(time.Second, func() {
				e.Notices.Post(notices.NewOffer(notices.Challenge, ada, e.Player("bob").Person().ID, "For bob.", room.Request{}, nil))
			})
		}), "For bob.")
		site.Want(t, "the time between two looks at the key", time.Since(began), time.Minute)
	})
}

func TestTheCommandForAnOfferQuotesItsSender(t *testing.T) {
	for name, want := range map[string]string{"ada_": "ada_", "it's": `'it'\''s'`, "$(x);": "'$(x);'", `a\`: `'a'\\''`} {
		words := notices.NewOffer(notices.Challenge, room.Person{Name: name}, 1, "", room.Request{}, nil).Action.Words()
		site.Want(t, name, fmt.Sprint(words), "[accept "+want+"]")
	}
}
