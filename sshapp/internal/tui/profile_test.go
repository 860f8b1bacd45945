package tui

import (
	"fmt"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/store"
)

// playMonth stores a round a day, in which a player gets better.
func (w *world) playMonth(player int64, rivals ...int64) {
	for day := range 30 {
		id, rival, won := int64(1+day), rivals[day%len(rivals)], day%7 < 2+day/6
		ended := time.Now().AddDate(0, 0, day-30)
		for seq, weapon := range []string{"shell", "shell", "beam", "scatter shot"}[:2+day%3] {
			w.arcade.Store.RecordKill(store.Kill{Match: id, Seq: seq, Time: ended, Game: "tanks", Killer: &store.Party{ID: player}, Victim: store.Party{ID: rival}, Weapon: weapon})
		}
		own := round.Standing{Player: round.Player{ID: player}, Place: 2, Figures: []sim.Figure{{Name: "accuracy", Value: fmt.Sprint(20+day+day%4*2, "%")}}}
		other := round.Standing{Player: round.Player{ID: rival}, Place: 1, Won: true}
		if won {
			own.Place, own.Won, other.Place, other.Won = 1, true, 2, false
		}
		w.arcade.Store.RecordResult(&round.Result{
			ID: id, Finished: true, Started: ended, Ended: ended, Standings: []round.Standing{own, other},
			Room: spec.Room{Options: spec.Options{Game: "tanks", Mode: "ffa"}, Listed: true, Rated: true},
		}, nil)
	}
	w.must(w.arcade.Store.Flush(w.Context()))
}

func TestAProfileDrawsItsCharts(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.member("ada")
		w.playMonth(ada.Person().ID, w.member("bob").Person().ID, w.member("戦車の達人").Person().ID, w.member("WolfgangAmadeusM").Person().ID)
		for name, terminal := range map[string]Terminal{"profile-charts": xterm, "profile-charts-ascii": {Term: "vt100"}} {
			p := w.connect(w.member("ada"), terminal, request.Screen{})
			p.choose("Profile")
			p.sees("[record]", "tanks charts", "recent matches")
			p.press(right)
			p.sees("rating", "after 30 rounds", "accuracy 37% over 30 rounds", "kills by weapon", "scatter shot", "bob")
			p.golden(name)
			p.press(tab)
			p.sees("recent matches")
		}
	})
}
