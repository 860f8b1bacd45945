package moderation_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
)

func mute(t *testing.T, p site.Site, order moderation.Order) string {
	t.Helper()
	done, err := p.Boss().Mute(t.Context(), order)
	site.Must(t, err)
	return done
}

func TestAMuteFollowsAGuestIntoAnAccountAndAKeyIntoAnother(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	guest, linking := p.Arrive(site.ByKey("pest")), p.Arrive(site.ByBrowser(""))
	for _, v := range []*arcade.Visit{guest, linking} {
		mute(t, p, moderation.Order{Target: v.Person().Name, Reason: "spam"})
	}
	site.Must(t, guest.Register(t.Context(), "pest", false))
	site.Refused(t, p.Say(guest, "hi"), "muted", "Reason: spam")
	site.Must(t, linking.Link(t.Context(), p.Code(p.Player("second")), false))
	site.Must(t, site.Err(p.Enter(site.ByKey("pest"), p.Code(p.Player("third")))))
	p = p.Restart()
	for _, name := range []string{"second", "third"} {
		site.Refused(t, p.Say(p.Player(name), "hi"), "muted", "for good. Reason: spam")
	}
}

func TestAMutedAddressIsSilentUntilTheMuteEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		ada := p.Player("ada")
		mute(t, p, moderation.Order{Target: "192.0.2.0/24", Length: time.Hour, Reason: "noise"})
		site.Want(t, "told", site.Heard(ada, "Reason: noise"), true)
		site.Refused(t, p.Say(ada, "hi"), "muted", "noise")
		site.Refused(t, site.Err(p.Boss().Unmute(t.Context(), "192.0.2.1")), "not_found", "no such mute")

		p = p.Restart()
		newcomer := p.Player("new")
		site.Refused(t, p.Say(newcomer, "hi"), "muted", "noise")
		site.Must(t, p.Say(p.Player("boss"), "hi"))
		site.Must(t, p.Say(p.Arrive(accounts.Arrival{Addr: site.Away}), "hi"))
		<-time.After(time.Hour + time.Second)
		site.Must(t, p.Say(newcomer, "hi"))

		mute(t, p, moderation.Order{Target: "192.0.2.1"})
		site.Must(t, site.Err(p.Boss().Unmute(t.Context(), "192.0.2.1")))
		site.Want(t, "told", site.Heard(newcomer, "no longer muted"), true)
		site.Must(t, p.Say(newcomer, "hi"))
	})
}

func TestOrdersForNewcomersSpareTheClass(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	ada, guest := p.Player("ada"), p.Arrive(site.ByBrowser(""))
	order := moderation.Order{Target: "192.0.2.1", Newcomers: true}
	mute(t, p, order)
	site.Want(t, "the class is told", site.Heard(ada, "muted"), false)
	site.Must(t, p.Say(ada, "hi"))
	site.Refused(t, p.Say(guest, "hi"), "muted", "")
	site.Refused(t, p.Say(p.Player("again"), "hi"), "muted", "")

	site.Must(t, site.Err(p.Boss().Ban(t.Context(), order)))
	site.Want(t, "who is put out", site.Heard(guest, "banned") && !site.Heard(ada, "banned"), true)
	p = p.Restart()
	site.Refused(t, site.Err(p.Try(site.ByKey("and-again"))), "banned", "")
	site.Must(t, p.Say(p.Player("ada"), "hi"))
	site.Refused(t, site.Err(p.Boss().Ban(t.Context(), moderation.Order{Target: "ada", Newcomers: true})), "bad_option", "an address")
}

func TestNothingFromAMutedOrIgnoredPlayerReachesTheirTarget(t *testing.T) {
	for how, silence := range map[string]func(*testing.T, site.Site, *arcade.Visit){
		"ignored":       func(t *testing.T, p site.Site, ada *arcade.Visit) { site.Must(t, p.Say(ada, "/ignore pest")) },
		"muted":         func(t *testing.T, p site.Site, _ *arcade.Visit) { mute(t, p, moderation.Order{Target: "pest"}) },
		"muted address": func(t *testing.T, p site.Site, _ *arcade.Visit) { mute(t, p, moderation.Order{Target: "192.0.2.1"}) },
		"not at all":    func(*testing.T, site.Site, *arcade.Visit) {},
	} {
		t.Run(how, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p, den := site.Open(t, arcade.Config{}), room.Request{Room: "den", Options: spec.Options{Bots: room.NoBots}}
				ada := p.Player("ada")
				p.Player("pest").Close()
				site.Must(t, ada.Join(den))
				silence(t, p, ada)
				ada.Poll(nil)

				pest := p.Player("pest")
				_ = request.Rename.Do(t.Context(), pest, "pest-says")
				site.Must(t, pest.Join(den))
				_ = p.Say(pest, "/msg ada pest")
				pest.Drop()
				pest = p.Player("pest")
				site.Must(t, pest.Join(den))
				lobby, err := request.ListRooms.Ask(t.Context(), ada, nil)
				site.Must(t, err)
				pest.Drop()
				<-time.After(time.Minute)
				site.Want(t, "heard", site.Heard(ada, "pest"), how == "not at all")
				site.Want(t, "the new name is listed", lobby.Online[len(lobby.Online)-1].Name == "pest-says", how == "not at all")
			})
		})
	}
}
