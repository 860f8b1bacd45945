package stats_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/store"
)

const day = 24 * time.Hour

// playAWeekend starts where the fake clock does, on Saturday 1 January 2000, and ends on the Sunday.
// Ada and bob come on the first day, and bob wins twice and leaves his page open. Ada comes back, and wins once in public and twice in private.
func playAWeekend(t *testing.T) site.Site {
	s := site.Open(t, arcade.Config{})
	ada, bob := s.Player("ada"), s.Player("bob")
	for _, v := range []*arcade.Visit{ada, bob} {
		v.Arrive()
	}
	ada.Close()
	var id int64
	win := func(v *arcade.Visit, public bool) {
		id++
		winner := store.Party{ID: v.Person().ID}
		s.Store.RecordKill(store.Kill{Match: id, Time: time.Now(), Game: "tanks", Killer: &winner, Weapon: "shell", Bounced: public})
		s.Store.RecordResult(&round.Result{
			ID: id, Map: "yard", Finished: true, Started: time.Now().Add(-time.Minute), Ended: time.Now(),
			Room:      spec.Room{Options: spec.Options{Game: "tanks", Mode: "teams"}, Listed: public},
			Standings: []round.Standing{{Player: round.Player(winner), Team: 1, Won: true}, {Player: round.BuiltIn, Team: 2}},
		}, nil)
	}
	win(bob, true)
	win(bob, true)
	time.Sleep(13 * time.Hour)
	bob.Close()
	time.Sleep(day + 4*time.Hour)
	s.Player("cy").Close() // too new to have come back
	s.Store.RecordKill(store.Kill{Match: 99, Time: time.Now(), Game: "snakes"})
	ada = s.Player("ada")
	ada.Arrive()
	ada.Close()
	win(ada, true)
	win(ada, false)
	win(ada, false)
	site.Must(t, s.Store.Flush(t.Context()))
	return s
}

func TestEachChartIsTheAnswerToItsSQL(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := playAWeekend(t)
		charts, err := s.Reports.HostCharts(t.Context(), 3)
		site.Must(t, err)
		// NULL prints as nothing.
		want := map[string]string{
			"players_by_day":  "[[1999-12-31   ] [2000-01-01 2 2 0] [2000-01-02 1 0 0]]",
			"players_by_hour": "[[5 0 2] [6 17 1]]",
			"visits_by_day":   "[[1999-12-31  ] [2000-01-01 2 0] [2000-01-02 0 1]]",
			"came_back":       "[[1999-12-27 3 1 1]]",
			"met":             "[[1999-12-31   ] [2000-01-01 2 2 0] [2000-01-02 1 0 0]]",
			"modes":           "[[tanks teams 5 60 0 0]]",
			"maps":            "[[tanks yard 5 60 5 0]]",
			"weapons":         "[[tanks shell 5 3 5]]",
		}
		site.Want(t, "the number of charts", len(charts), len(want))
		for _, chart := range charts {
			pasted, err := s.Reports.Query(t.Context(), chart.SQL)
			site.Must(t, err)
			site.Want(t, chart.Name, fmt.Sprint(chart.Rows), want[chart.Name])
			site.Want(t, chart.Name+" by its SQL", fmt.Sprint(pasted), fmt.Sprint(chart.Table))
		}
		site.Refused(t, site.Err(s.Reports.HostCharts(t.Context(), 367)), "bad_option", "1 to 366 days")
	})
}

func TestSomeoneWhoseRoundsArePrunedIsNotDrawnAsNeverComingBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := playAWeekend(t)
		time.Sleep(9 * day)
		s.Player("dot").Arrive()
		site.Must(t, s.Store.Flush(t.Context()))
		site.Must(t, s.Store.Prune(t.Context(), 2*day))
		charts, err := s.Reports.HostCharts(t.Context(), 28)
		site.Must(t, err)
		i := slices.IndexFunc(charts, func(chart stats.HostChart) bool { return chart.Name == "came_back" })
		site.Want(t, "the weeks", fmt.Sprint(charts[i].Rows), "[[2000-01-10 1 0 1]]")
	})
}

func TestAWeekIsSummedUpOnceWhateverRestarts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := playAWeekend(t)
		site.Must(t, site.Err(s.Boss().Ban(t.Context(), moderation.Order{Target: "bob"})))
		var posts []string
		// The second run spans Monday's midnight, and the last one a week in which nobody came.
		for i, length := range []time.Duration{time.Hour, 7 * time.Hour, time.Hour, 8 * day} {
			ctx, cancel := context.WithTimeout(t.Context(), length)
			s.Reports.PostSummaries(ctx, s.Store, func(text string) error {
				posts = append(posts, fmt.Sprint(i, ": ", text))
				return nil
			})
			cancel()
			s = s.Restart()
		}
		site.Want(t, "the posts", fmt.Sprint(posts), "[1: The week from 27 December. Players: 2, of whom 2 new. Visits: 3, of which 0 met another person. "+
			"Rounds: 5, most of all in tanks teams. Top weapon: shell (5). Most wins: ada (1).]")
	})
}

func TestASummaryIsTriedUntilItArrivesAndNamesNobodyWhoAppearsOffline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := playAWeekend(t)
		s.Store.SaveSetting(s.Player("bob").Person().ID, store.SettingPresence, store.Offline)
		time.Sleep(8 * time.Hour)
		var tries []string
		for range 2 { // the first run has two tries
			ctx, cancel := context.WithTimeout(t.Context(), 15*time.Minute)
			s.Reports.PostSummaries(ctx, s.Store, func(text string) error {
				tries = append(tries, text)
				if len(tries) < 3 {
					return errors.New("an outage")
				}
				return nil
			})
			cancel()
			s = s.Restart()
		}
		if len(tries) != 3 || !strings.HasSuffix(tries[2], "Most wins: ada (1).") {
			t.Errorf("the tries were %q", tries)
		}
	})
}
