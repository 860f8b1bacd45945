package arcade_test

import (
	"fmt"
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/ghost"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/sim"
)

const dashTick = 100 * time.Millisecond

type track struct {
	site.Site
	t *testing.T
}

func onATrack(t *testing.T, test func(*testing.T, track)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) { test(t, track{site.Open(t, arcade.Config{}).RestartWith(site.Dash(20)), t}) })
}

// look lets a tick pass, and then does what a front end does.
func look(v *arcade.Visit) (*room.Frame, ghost.Ghost) {
	time.Sleep(dashTick)
	synctest.Wait()
	_, frame, seat := v.Poll(nil)
	shown, _ := v.Ghost(frame, seat)
	return frame, shown
}

// start returns the ghost after so many ticks of a run.
func (s track) start(v *arcade.Visit, choice string, ticks int) ghost.Ghost {
	v.Leave()
	site.Must(s.t, v.Join(room.Request{Ghost: choice, Options: spec.Options{Map: "lane"}}))
	for {
		if frame, shown := look(v); frame.Run.Ticks == ticks {
			return shown
		}
	}
}

// run sets off after so many ticks, and returns the frame of the results and the ghost at each tick.
func (s track) run(v *arcade.Visit, choice string, delay int) (*room.Frame, []ghost.Ghost) {
	seen := []ghost.Ghost{s.start(v, choice, delay)}
	v.Input(sim.Input{Buttons: sim.Fire})
	for {
		frame, shown := look(v)
		seen = append(seen, shown)
		if frame.Result != nil && frame.Stakes[0].Settled {
			v.Leave()
			return frame, seen
		}
	}
}

func (s track) board() (lines string) {
	board, err := s.Reports.Board(s.t.Context(), stats.BoardQuery{Map: "lane"})
	site.Must(s.t, err)
	for _, run := range board.Runs {
		lines += fmt.Sprintf("%s %s %s; ", run.Name, run.Label(), run.Medal)
	}
	return lines
}

func TestAGhostRunsAsItsPlayerDidAndChangesNothing(t *testing.T) {
	onATrack(t, func(t *testing.T, s track) {
		ada, bob := s.Player("ada"), s.Player("bob")
		frame, _ := s.run(ada, "", 10)
		site.Want(t, "what ada is told", frame.Stakes[0].Daily.Explain(), "A gold medal!\nYour best! Board: #1 of 1.")

		raced, seen := s.run(bob, "", 15)
		for i, shown := range seen[:15] {
			site.Want(t, "the ghost", fmt.Sprint(shown.Name, " ", shown.X, shown.Y, shown.Points), fmt.Sprint("ada ", 7+i, 10, (5+i)/5))
		}
		site.Want(t, "the gap at the first post", seen[5].Gap, "0.5 s behind")
		site.Want(t, "the gap at the end", seen[len(seen)-1].Gap, "0.50 s behind")
		site.Want(t, "what bob is told", raced.Stakes[0].Daily.Explain(), "A silver medal! For gold: 0:03.00.\nYour best! Board: #2 of 2.")

		alone, seen := s.run(bob, arcade.NoGhost, 15)
		site.Want(t, "a ghost that is off", seen[5], ghost.Ghost{})
		if with, without := raced.Result.Standings, alone.Result.Standings; !reflect.DeepEqual(with, without) {
			t.Errorf("beside a ghost the result is %+v, and without one %+v", with, without)
		}
		frame, _ = s.run(bob, "", 1)
		site.Want(t, "what bob is told", frame.Stakes[0].Daily.Explain(), "A gold medal!\nA personal best! It was 0:03.50. Board: #1 of 2.")
		site.Want(t, "the board", s.board(), "bob 0:02.10 gold; ada 0:03.00 gold; ")
	})
}

func TestAPlayerChoosesWhoseGhostToRace(t *testing.T) {
	onATrack(t, func(t *testing.T, s track) {
		ada, own, odd, cyd := s.Player("ada"), s.Player("own"), s.Player("a;b$c"), s.Player("cyd")
		for i, v := range []*arcade.Visit{ada, own, odd, cyd} {
			s.run(v, "", 1+i)
		}
		site.Want(t, "a name that a shell would act on", arcade.GhostOf("a;b$c"), "@a%3Bb%24c")
		for choice, name := range map[string]string{
			"": "ada", "BEST": "ada", "own": "cyd", "ADA": "ada", arcade.GhostOf("own"): "own", arcade.GhostOf("a;b$c"): "a;b$c", "nobody": "ada", "@": "ada", "@%": "ada",
		} {
			site.Want(t, "the ghost for "+choice, s.start(cyd, choice, 5).Name, name)
		}
		site.Must(t, s.Say(cyd, "/ghost own"))
		site.Want(t, "the ghost after /ghost", lookFor(cyd, 2*time.Second).Name, "cyd")

		cyd.Leave()
		time.Sleep(24 * time.Hour)
		site.Want(t, "the ghost on a day without a run", s.start(cyd, "", 5).Name, "ada")
		s.run(s.Player("dee"), "", 30)
		site.Want(t, "the day's best", s.start(cyd, "", 5).Name, "dee")
	})
}

func lookFor(v *arcade.Visit, d time.Duration) (shown ghost.Ghost) {
	for range d / dashTick {
		_, shown = look(v)
	}
	return shown
}

func TestAGhostOutlastsItsReplay(t *testing.T) {
	onATrack(t, func(t *testing.T, s track) {
		frame, _ := s.run(s.Player("ada"), "", 10)
		time.Sleep(time.Hour)
		site.Must(t, site.Err(s.Records.Replay(t.Context(), frame.Result.Replay)))
		site.Must(t, s.Store.Prune(t.Context(), time.Minute))
		s.Site = s.Fork() // which takes no replay along
		if _, err := s.Records.Replay(t.Context(), frame.Result.Replay); err == nil || s.Count("SELECT count(*) FROM matches") > 0 {
			t.Fatal("the round is still there")
		}
		shown := s.start(s.Player("bob"), "", 20)
		site.Want(t, "the ghost", fmt.Sprint(shown.Name, " ", shown.X), "ada 12")
	})
}

func TestAGhostGoesWithABannedOrDeletedAccountEvenInMidRun(t *testing.T) {
	onATrack(t, func(t *testing.T, s track) {
		s.run(s.Player("troll"), "", 1)
		s.run(s.Player("ada"), "", 2)
		bob := s.Player("bob")
		site.Want(t, "the ghost", s.start(bob, "troll", 5).Name, "troll")
		site.Must(t, site.Err(s.Boss().Ban(t.Context(), moderation.Order{Target: "troll"})))
		site.Want(t, "the ghost after a ban", lookFor(bob, 11*time.Second).Name, "ada")
		site.Want(t, "the ghost of someone banned", s.start(bob, "troll", 5).Name, "ada")
		site.Refused(t, site.Err(s.Reports.PersonalBests(t.Context(), "troll")), "not_found", "")
		site.Must(t, site.Err(s.Boss().Delete(t.Context(), "ada")))
		site.Want(t, "the ghost after a deletion", lookFor(bob, 11*time.Second), ghost.Ghost{})
		site.Want(t, "the board", s.board(), "")
		site.Want(t, "tracks that are stored", s.Count("SELECT count(track) FROM bests"), 1)
	})
}

func TestOtherRulesStartANewBoardAndKeepTheOld(t *testing.T) {
	onATrack(t, func(t *testing.T, s track) {
		s.run(s.Player("ada"), "", 1)
		s.Site = s.RestartWith(site.Dash(25))
		site.Want(t, "the board of a longer course", s.board(), "")
		bests, err := s.Reports.PersonalBests(t.Context(), "ada")
		site.Must(t, err)
		site.Want(t, "personal bests there", len(bests), 0)
		frame, seen := s.run(s.Player("ada"), "", 1)
		site.Want(t, "its ghost", seen[5], ghost.Ghost{})
		site.Want(t, "the best that was beaten", frame.Stakes[0].Daily.Beaten, round.Score{})
		site.Want(t, "its board", s.board(), "ada 0:02.60 gold; ")

		s.Site = s.RestartWith(site.Dash(20))
		site.Want(t, "the first board", s.board(), "ada 0:02.10 gold; ")
		site.Want(t, "rows", s.Count("SELECT count(DISTINCT rules) FROM personal_bests WHERE name = 'ada' AND map = 'lane' AND medal = 'gold' AND seconds IN (2.1, 2.6)"), 2)
	})
}
