package store

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

var lane = BoardKey{Game: "tanks", Mode: "trial", Board: round.Board{Map: "lane", Rules: 1}}

// trial is a solo run. Without a time, it was abandoned.
func trial(id int64, player Party, milliseconds int) *round.Result {
	return &round.Result{
		ID: id, Room: spec.Room{Options: spec.Options{Game: "tanks", Mode: "trial"}}, Map: "lane", Started: time.Now(), Ended: time.Now(),
		Finished: milliseconds > 0, Cooperative: true, Solo: true, Records: true, Timed: true, Rules: 1,
		Standings: []round.Standing{{
			Player: round.Player(player), Place: 1, Milliseconds: milliseconds, Medal: sim.Gold, Track: []byte{1}, Goals: []string{"gold"},
			Figures: []sim.Figure{{Name: "accuracy", Value: "50%"}},
		}},
	}
}

func TestAGuestsBestRunsGoToTheirAccount(t *testing.T) {
	t.Parallel()
	f, guest := newFixture(t), Party{ID: -1}
	ann, bob := f.person("ann"), f.person("bob")
	f.tell(trial(1, bob, 900))
	for i, milliseconds := range []int{800, 500, 700} {
		f.tell(trial(int64(2+i), guest, milliseconds))
	}
	var told []NewBest
	f.OnNewBest(func(best NewBest) { told = append(told, best) })
	check(t, f.KeepProgress(t.Context(), guest.ID, ann.ID))
	_, err := f.admin.Exec(`UPDATE players SET last_seen = 1`)
	check(t, errors.Join(err, f.Prune(t.Context(), time.Hour)))
	f.expect(`SELECT player, milliseconds, medal, hex(track) FROM bests WHERE milliseconds < 900`, fmt.Sprint(ann.ID, "|500|3|01"))
	f.expect(`SELECT count(*) FROM guest_runs`, "0")
	if len(told) != 1 || len(told[0].Overtaken) != 1 {
		t.Errorf("the news is %+v, want that bob is overtaken", told)
	}

	for i := range runsPerGuest + 5 {
		run := trial(int64(10+i), Party{ID: -2}, 100)
		run.Map = fmt.Sprint(i)
		f.RecordResult(run, nil)
	}
	f.expect(`SELECT count(*) FROM guest_runs`, fmt.Sprint(runsPerGuest))
}

func TestARoundStoredAfterItsGuestSignedUpGoesToTheAccount(t *testing.T) {
	t.Parallel()
	f, guest := newFixture(t), Party{ID: -1}
	ann := f.person("ann")
	check(t, f.KeepProgress(t.Context(), guest.ID, ann.ID))
	f.tell(trial(1, guest, 500))
	f.expectGoals(ann, "gold")
	f.expect(`SELECT name, seconds FROM personal_bests`, "ann|0.5")
}

func TestASoloRunIsNoGamePlayedAndARetryIsNoMatch(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann := f.person("ann")
	f.tell(trial(1, ann, 0))
	f.expectGoals(ann, "gold")
	f.expect(`SELECT count(*) FROM matches`, "0")
	f.tell(trial(2, ann, 500))
	f.expect(`SELECT (SELECT count(*) FROM matches), (SELECT count(*) FROM totals WHERE games_played), (SELECT count(*) FROM chart_points)`, "1|0|0")
}

func TestAChallengeFollowsAMerge(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, old, bob := f.person("ann"), f.person("old"), f.person("bob")
	f.tell(trial(1, old, 500))
	challenge := func(from, to Party) {
		_, err := f.AddToInbox(t.Context(), to.ID, Message{From: from.ID, Kind: "run", Sent: time.Now()})
		check(t, err)
	}
	challenge(old, ann)
	challenge(ann, old)
	challenge(old, bob)
	check(t, f.Merge(t.Context(), old.ID, ann.ID))
	challenge(old, ann)
	f.expect(`SELECT sender, player FROM inbox`, fmt.Sprint(ann.ID, "|", bob.ID))
	if ghost, err := f.Ghost(t.Context(), GhostQuery{BoardKey: lane, Player: old.ID}); err != nil || ghost.Name != "ann" {
		t.Errorf("the ghost is %+v, %v", ghost, err)
	}
}
