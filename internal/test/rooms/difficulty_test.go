package rooms_test

import (
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/progress"
	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// levels is a duel whose bots show their strength as their position.
type levels struct{ duel }

func (*levels) Bot(_ sim.Seat, level sim.Level) sim.Input {
	return sim.Input{Move: sim.Direction{X: int16(level.Strength())}}
}

func levelGames() []sim.Game {
	game := testGames()[0]
	game.New = func(sim.Settings) sim.Match { return new(levels) }
	game.Goals = []sim.Goal{{Name: "insane", Stat: sim.Wins, Bots: sim.Insane}}
	return []sim.Game{game}
}

func earned(level sim.Level) room.Request {
	return room.Request{Origin: spec.Origin{Bots: spec.Difficulty{Earned: level}}}
}

// meets checks the level at which the last bot is being played.
func (c *client) meets(what string, level sim.Level) {
	c.w.t.Helper()
	c.w.advance(time.Second)
	want(c.w, what, c.frame().Scores[4].X, level.Strength())
}

func (c *client) shootBot(times int) {
	for range times {
		c.tap(sim.Input{Buttons: sim.Fire, Aim: sim.Direction{X: 4}})
		c.w.advance(tick)
	}
}

// finishRound returns the result, which must be the latest.
func (c *client) finishRound() room.Result {
	c.tap(sim.Input{Buttons: finish})
	c.w.advance(2 * time.Second)
	_, results := c.w.stored()
	return results[len(results)-1]
}

func (c *client) chooseBots(choice string) error {
	return c.Order(spec.Order{Verb: spec.Bots, Words: []string{choice}})
}

func TestBotsSuitSomeoneAloneAndAreNormalInCompany(t *testing.T) {
	inWorldWith(t, levelGames(), func(w *world) {
		ada := w.join("ada", earned(sim.Easy))
		ada.meets("alone", sim.Easy)
		want(w, "choosing", ada.chooseBots("insane"), nil)
		ada.meets("her choice", sim.Insane)
		want(w, "the panel", ada.frame().Panel.Bots.String(), "insane")
		want(w, "a bad level", codeOf(ada.chooseBots("off")), "bad_command")

		bob := w.join("bob", earned(sim.Easy))
		want(w, "bob's room", bob.where(), ada.where())
		ada.meets("with bob", sim.Normal)
		want(w, "the panel with bob", ada.frame().Panel.Bots, spec.Difficulty{})
		w.advance(round.FreeLeave)
		bob.Leave()
		ada.meets("in the round that bob left", sim.Normal)
		want(w, "rated", rating.Judge(ada.finishRound().Round)[0].Unrated, "")
		w.advance(10 * time.Second)
		ada.meets("alone again", sim.Insane)

		private := earned(sim.Easy)
		private.Room = "den"
		ada.join(private).meets("in a private room", sim.Normal)
		want(w, "choosing there", codeOf(ada.chooseBots("easy")), "bad_command")
	})
}

func TestALeadOnEasyBotsIsNotRatedAndTheNextRoundIs(t *testing.T) {
	inProcessWith(t, levelGames(), func(w *world) {
		ada := w.join("ada", earned(sim.Easy))
		ada.shootBot(3)
		w.join("bob", earned(sim.Normal))
		w.advance(10 * time.Second)
		first := ada.finishRound().Round
		for id := range int64(2) {
			want(w, "the first round", rating.Judge(first)[first.Find(id+1, 0)].Unrated, rating.HeadStart)
		}
		w.advance(20 * time.Second)
		ada.shootBot(3)
		want(w, "the next round", rating.Judge(ada.finishRound().Round)[0].Unrated, "")
	})
}

func TestTheNextRoundHasTheLevelThatTheResultEarned(t *testing.T) {
	inWorldWith(t, levelGames(), func(w *world) {
		ada := w.join("ada", earned(sim.Easy))
		ada.shootBot(1)
		result := ada.finishRound()
		want(w, "the result's bots", result.Round.Bots, sim.Easy)
		stakes := rating.Judge(result.Round)
		stakes[0].Gains = &progress.Gains{Level: sim.Insane}
		result.ShowRatings(stakes)
		w.advance(time.Second)
		want(w, "the panel", ada.frame().Panel.Bots.String(), "insane (auto)")
		w.advance(10 * time.Second)
		ada.meets("the next round", sim.Insane)
	})
}

func TestInsaneBotsCountOnlyIfTheyPlayedTheWholeRound(t *testing.T) {
	inProcessWith(t, levelGames(), func(w *world) {
		ada := w.join("ada", earned(sim.Easy))
		ada.shootBot(1)
		w.advance(10 * time.Second)
		want(w, "choosing", ada.chooseBots("insane"), nil)
		want(w, "goals after a late change", len(ada.finishRound().Round.Standings[0].Goals), 0)
		w.advance(20 * time.Second)
		ada.shootBot(1)
		want(w, "goals after a whole round", len(ada.finishRound().Round.Standings[0].Goals), 1)
	})
}

func TestALeadThatWasPausedIsNotRated(t *testing.T) {
	for points, reason := range []rating.Reason{"", rating.HeadStart} {
		inWorldWith(t, levelGames(), func(w *world) {
			ada := w.join("ada", earned(sim.Normal))
			w.advance(time.Second)
			ada.shootBot(points)
			ada.pause(true)
			w.advance(time.Minute)
			w.join("bob", earned(sim.Normal))
			w.advance(30 * time.Second)
			want(w, "why it is not rated", rating.Judge(ada.finishRound().Round)[0].Unrated, reason)
		})
	}
}
