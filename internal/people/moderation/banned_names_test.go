package moderation_test

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/store"
)

var den = room.Request{Room: "den", Options: spec.Options{RoundTime: 30 * time.Second}}

// shownTo has a player come in anew, and returns all that they can see, by where it is.
func shownTo(t *testing.T, p site.Site, name string) map[string]string {
	t.Helper()
	ctx, v, shown := t.Context(), p.Player(name), map[string]string{}
	defer v.Close()
	see := func(where string, value any, err error) {
		t.Helper()
		site.Must(t, err)
		text, err := json.Marshal(value)
		site.Must(t, err)
		shown[where] = string(text)
	}
	events, _, _ := v.Poll(nil)
	see("lobby", events, nil)
	site.Must(t, v.Join(room.Request{Room: "den", Watch: true}))
	time.Sleep(time.Second)
	events, frame, _ := v.Poll(nil)
	see("room's chat", events, nil)
	see("room", frame.Panel, nil)
	rounds, err := p.Reports.Rounds(ctx, "den", store.OfRoom, v.Person().ID, false)
	see("results", rounds, err)
	replays, err := p.Reports.Replays(ctx, v.Person().ID)
	site.Must(t, err)
	names, err := p.Replays.Names(ctx, replays[len(replays)-1].Replay)
	see("replay", names, err)
	cup, err := p.Store.Tournament(ctx, "cup")
	see("bracket", cup, err)
	profile, _ := p.Reports.Profile(ctx, "mallory", v.Person().ID)
	see("profile", profile, nil)
	return shown
}

func TestABannedNameIsShownNowhereUntilTheBanEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		mallory, ada := p.Player("mallory"), p.Player("ada")
		site.Must(t, request.CreateTournament.Do(t.Context(), mallory, bracket.Plan{Name: "cup", Options: spec.Options{Game: "tanks"}}))
		site.Must(t, p.Say(mallory, "in the lobby"))
		for _, v := range []*arcade.Visit{mallory, ada} {
			site.Must(t, v.Join(den))
			v.Ready(true)
		}
		site.Must(t, p.Say(mallory, "in the room"))
		time.Sleep(time.Minute)
		expect := func(when string, named func(where string) bool) {
			t.Helper()
			for where, text := range shownTo(t, p, "ada") {
				if strings.Contains(text, "mallory") != named(where) {
					t.Errorf("%s, the %s has %s", when, where, text)
				}
			}
		}
		nowhere, outsideChat := func(string) bool { return false }, func(where string) bool { return where != "lobby" && where != "room's chat" }

		expect("at first", func(string) bool { return true })
		site.Must(t, site.Err(p.Boss().Ban(t.Context(), moderation.Order{Target: "mallory"})))
		expect("in a ban", nowhere)
		site.Must(t, site.Err(p.Boss().Unban(t.Context(), "mallory")))
		expect("after it is lifted", outsideChat)

		site.Must(t, site.Err(p.Boss().Ban(t.Context(), moderation.Order{Target: "mallory", Length: time.Hour})))
		p = p.Restart()
		expect("after a restart", nowhere)
		time.Sleep(time.Hour + time.Second)
		site.Must(t, p.Player("mallory").Join(den))
		expect("back from a ban that ran out", outsideChat)
	})
}

func TestAGuestsLinesGoWithABanOfTheirAddress(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	site.Must(t, p.Say(p.Arrive(site.Keyless()), "buy now"))
	elsewhere := accounts.Arrival{Addr: site.Away, Via: accounts.ViaWeb}
	site.Want(t, "shown before", site.Heard(p.Arrive(elsewhere), "buy now"), true)
	site.Must(t, site.Err(p.Boss().Ban(t.Context(), moderation.Order{Target: site.Home.String(), Newcomers: true})))
	site.Want(t, "shown after", site.Heard(p.Arrive(elsewhere), "buy now"), false)
}

func TestTheLinesOfMergedAccountsGoWithTheAccountThatTheyJoined(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		ada, played, unplayed, bob := p.Player("ada"), p.Player("ada2"), p.Player("ada3"), p.Player("bob")
		site.Must(t, bob.Join(den))
		p.Store.RecordKill(store.Kill{Match: 1, Time: time.Now(), Game: "tanks", Victim: store.Party{ID: played.Person().ID}})
		site.Must(t, p.Store.Flush(t.Context()))
		for _, v := range []*arcade.Visit{played, unplayed} {
			site.Must(t, p.Say(v, "in the lobby"))
			site.Must(t, v.Join(den))
			site.Must(t, p.Say(v, "in the room"))
			site.Must(t, v.Link(t.Context(), p.Code(ada), true))
		}
		heard := func() (got [2]bool) {
			newcomer := p.Arrive(site.Keyless())
			got[0] = site.Heard(newcomer, "in the lobby")
			site.Must(t, newcomer.Join(den))
			got[1] = site.Heard(newcomer, "in the room")
			return got
		}
		site.Want(t, "before", heard(), [2]bool{true, true})
		site.Must(t, p.People.DeleteOwn(t.Context(), ada.Person().ID, "ada", "ada"))
		site.Want(t, "after", heard(), [2]bool{})
	})
}

func TestABanOutlastsItsAccountUnlessAnAdminDeletesThat(t *testing.T) {
	p := site.Open(t, arcade.Config{})
	eve := p.Player("eve")
	browser, err := p.Enter(site.ByBrowser(""), p.Code(eve))
	site.Must(t, err)
	p.Player("troll")
	code := p.Code(p.Player("bob"))
	for _, name := range []string{"eve", "troll"} {
		site.Must(t, site.Err(p.Boss().Ban(t.Context(), moderation.Order{Target: name})))
	}
	site.Must(t, p.People.DeleteOwn(t.Context(), eve.Person().ID, "eve", "eve"))
	site.Refused(t, site.Err(p.Try(site.ByKey("eve"))), "banned", "for good")
	site.Refused(t, site.Err(p.Try(site.ByBrowser(browser.Token))), "banned", "for good")
	site.Refused(t, site.Err(p.Enter(site.ByKey("eve"), code)), "banned", "for good")
	site.Must(t, site.Err(p.Boss().Unban(t.Context(), "eve")))
	site.Must(t, site.Err(p.Try(site.ByKey("eve"))))
	site.Refused(t, site.Err(p.Boss().Unban(t.Context(), "eve")), "not_found", "")

	site.Must(t, site.Err(p.Boss().Delete(t.Context(), "troll")))
	site.Must(t, site.Err(p.Try(site.ByKey("troll"))))
	site.Must(t, p.Store.Flush(t.Context()))
	site.Want(t, "lines of the admins' log", p.Count(`SELECT count(*) FROM admin_actions WHERE target = '(deleted)' AND NOT instr(detail, 'eve') AND NOT instr(detail, 'troll')`), 4)
}
