package moderation_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/store"
)

// ranked gives players a place on the leaderboard, and returns its names.
func ranked(t *testing.T, p site.Site, players ...*arcade.Visit) string {
	for _, v := range players {
		id := v.Record().ID
		p.Store.RecordResult(&round.Result{
			ID: id, Room: spec.Room{Options: spec.Options{Game: "tanks"}, Listed: true, Rated: true},
			Finished: true, Ended: time.Now(), Standings: []round.Standing{{Player: round.Player{ID: id}}},
		}, nil)
	}
	<-time.After(time.Second)
	standings, err := p.Reports.Leaderboard(t.Context(), store.Board{})
	site.Must(t, err)
	var names []string
	for _, s := range standings {
		names = append(names, fmt.Sprint(s.Rank, s.Name))
	}
	return strings.Join(names, " ")
}

func TestABannedNameIsOffTheLeaderboardWhileItIsBanned(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		site.Want(t, "before", ranked(t, p, p.Player("rude"), p.Player("ada")), "1rude 2ada")
		site.Must(t, site.Err(p.Boss().Ban(t.Context(), moderation.Order{Target: "rude", Length: time.Hour})))
		site.Want(t, "during", ranked(t, p), "1ada")
		site.Refused(t, site.Err(p.Reports.Leaderboard(t.Context(), store.Board{Player: "rude"})), "not_found", "not on this board")
		<-time.After(time.Hour)
		site.Want(t, "after", ranked(t, p), "1rude 2ada")
	})
}

func TestOrdersHoldWhileTheDatabaseIsLockedAndAreStoredLater(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := site.Open(t, arcade.Config{})
		ctx, boss := t.Context(), p.Boss()
		ranked(t, p, p.Player("rude"), p.Player("loud"))
		p.Player("sorry")
		site.Must(t, site.Err(boss.Ban(ctx, moderation.Order{Target: "sorry"})))

		unlock := p.LockDatabase()
		done, err := boss.Ban(ctx, moderation.Order{Target: "rude"})
		site.Must(t, err)
		site.Want(t, "the admin is told", strings.Contains(done, "will be stored"), true)
		site.Must(t, site.Err(boss.Unban(ctx, "sorry")))
		mute(t, p, moderation.Order{Target: "loud", Reason: "caps"})
		mute(t, p, moderation.Order{Target: site.Away.String()})
		check := func() {
			site.Refused(t, site.Err(p.Try(site.ByKey("rude"))), "banned", "")
			site.Must(t, p.Say(p.Player("sorry"), "hi"))
			site.Refused(t, p.Say(p.Player("loud"), "HI"), "muted", "caps")
			site.Refused(t, p.Say(p.Arrive(accounts.Arrival{Addr: site.Away}), "hi"), "muted", "")
			site.Want(t, "the board", ranked(t, p), "1loud")
		}
		check()
		unlock()
		p = p.Restart()
		check()
	})
}
