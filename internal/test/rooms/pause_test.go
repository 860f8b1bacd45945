package rooms_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/grace"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// race has a countdown of three seconds.
var quickRace = room.Request{Options: spec.Options{Game: "race"}}

func (c *client) pause(wanted bool) {
	c.w.t.Helper()
	want(c.w, "asking for a pause", c.Pause(wanted), nil)
	c.w.advance(2 * tick)
}

// sees checks the phase, and whether a player has paused it.
func (c *client) sees(phase room.Phase, paused bool) {
	c.w.t.Helper()
	info := c.frame().Room
	want(c.w, "the phase, and whether it is paused", fmt.Sprint(info.Phase, info.Paused), fmt.Sprint(phase, paused))
	want(c.w, "it is to resume", c.frame().Next == room.Resume, paused && phase == room.Waiting)
}

func (w *world) racing() *client {
	c := w.join("ada", quickRace)
	w.advance(5 * time.Second)
	c.sees(room.Playing, false)
	return c
}

func TestALonePlayerPausesTheirRound(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.racing()
		eve := w.join("eve", room.Request{Room: ada.where(), Watch: true})
		eve.pause(true)
		ada.sees(room.Playing, false)

		ada.pause(true)
		left := ada.frame().TicksLeft
		ada.Input(sim.Input{Move: sim.Direction{X: 1}})
		ada.Ready(true)
		w.advance(20 * time.Second)
		eve.sees(room.Waiting, true)
		want(w, "the clock, her place and her readiness", fmt.Sprint(ada.frame().TicksLeft, ada.score().X, ada.me().Ready), fmt.Sprint(left, 0, false))

		ada.pause(false)
		ada.sees(room.Countdown, true)
		w.advance(3 * time.Second)
		ada.sees(room.Playing, false)
		want(w, "the clock went on from where it was", left-ada.frame().TicksLeft <= 3, true)
		w.advance(time.Minute)
		_, results := w.stored()
		want(w, "the time that she played", results[0].Round.Standings[results[0].Round.Find(ada.Person().ID, ada.seat())].Played, time.Minute)
	})
}

func TestASecondPersonEndsAPauseAndNobodyPausesAContest(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.racing()
		ada.pause(true)
		bob := w.join("bob", quickRace)
		w.advance(tick)
		want(w, "quick match's room", bob.where(), ada.where())
		bob.sees(room.Countdown, true)
		want(w, "ada was told", ada.heard(room.Notice, "Someone has joined you"), true)
		w.advance(10 * time.Second)
		bob.pause(true)
		ada.sees(room.Playing, false)

		bob.Leave()
		w.advance(time.Second)
		ada.sees(room.Playing, false) // it is rated against bob still
	})
}

func TestAPauseHasALimitAndIsNotIdleness(t *testing.T) {
	inProcess(t, func(w *world) {
		ada := w.racing()
		ada.pause(true)
		w.advance(grace.MaxPause - time.Second)
		ada.sees(room.Waiting, true)
		w.advance(5 * time.Second)
		ada.sees(room.Playing, false)
		want(w, "she was told", ada.heard(room.Notice, "5 minutes in all"), true)
		ada.pause(false)
		ada.pause(true)
		ada.sees(room.Playing, false)

		w.advance(75 * time.Second)
		want(w, "the round", ada.frame().Round, 2)
		ada.sees(room.Waiting, true)
	})
}

func TestAPauseWaitsForADroppedPlayer(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.racing()
		eve := w.join("eve", room.Request{Room: ada.where(), Watch: true})
		ada.pause(true)
		ada.Drop()
		w.advance(20 * time.Second)
		eve.sees(room.Waiting, true)
		ada = w.connect(ada.Person()).join(quickRace)
		w.advance(4 * time.Second)
		ada.sees(room.Playing, false)

		ada.pause(true)
		ada.Drop()
		w.advance(room.KeptAfterDrop + 5*time.Second)
		eve.sees(room.Playing, false)
	})
}

func TestARunForABoardIsPausedOnlyBeforeItsFirstInput(t *testing.T) {
	for _, mode := range []sim.Mode{{Name: "run", Daily: true, Cooperative: true}, {Name: "run", Records: true, Cooperative: true, Seats: 1}} {
		games := testGames()
		games[1].Modes = []sim.Mode{mode}
		inProcessWith(t, games, func(w *world) {
			ada := w.racing()
			ada.pause(true)
			ada.sees(room.Waiting, true)
			ada.pause(false)
			w.advance(4 * time.Second)
			ada.tap(sim.Input{Move: sim.Direction{X: 1}})
			ada.pause(true)
			ada.sees(room.Playing, false)
			want(w, "she was told", ada.heard(room.Notice, "counts for a board"), true)
		})
	}
}

// sparing shows who is spared as their health, which a journal's checksums take in.
type sparing struct{ duel }

func (s *sparing) Spare(spared, _ sim.BySeat[bool]) {
	for seat, is := range spared {
		s.scores[seat].Health = map[bool]int{true: 1}[is]
	}
}

func sparingGames() []sim.Game {
	games := testGames()
	games[0].New = func(sim.Settings) sim.Match { return new(sparing) }
	return games
}

func (c *client) spared(wanted bool) {
	c.w.t.Helper()
	c.w.advance(2 * tick)
	want(c.w, c.Person().Name+" is spared", c.score().Health == 1, wanted)
}

func TestBotsSpareANewcomerOnceAVisitUntilTheyMove(t *testing.T) {
	inWorldWith(t, sparingGames(), func(w *world) {
		ada := w.join("ada", room.Request{})
		ada.tap(sim.Input{Aim: sim.Direction{X: 1}})
		ada.spared(true)
		bob := w.join("bob", room.Request{})
		bob.spared(true)
		bob.tap(sim.Input{Move: sim.Direction{X: 1}})
		bob.spared(false)
		bob.Leave()
		w.connect(bob.Person()).join(room.Request{}).spared(false) // by a new visit, to the same round
		w.advance(18 * time.Second)
		ada.spared(true)
		w.advance(time.Second)
		ada.spared(false)

		w.advance(52 * time.Second)
		want(w, "the round", ada.frame().Round, 2)
		ada.spared(false)
		ada.join(room.Request{Room: "den"}).spared(false)
		w.connect(room.Person{ID: 99, Name: "cog", Bot: true}).join(room.Request{}).spared(false)
		w.join("cy", room.Request{Options: spec.Options{Mode: "last"}}).spared(false)
	})
}

func TestPracticeIsNotAVisitsFirstRound(t *testing.T) {
	games := sparingGames()
	games[1].Modes = []sim.Mode{{Name: "practice", Cooperative: true, Seats: 1}}
	inProcessWith(t, games, func(w *world) {
		ada := w.racing()
		ada.tap(sim.Input{Move: sim.Direction{X: 1}})
		ada.join(room.Request{Options: spec.Options{Game: "duel"}}).spared(true)
	})
}

func TestAPauseAndANewcomerOutlastTheirNode(t *testing.T) {
	inClusterWith(t, sparingGames(), func(c *fleet) {
		first, edge := c.start("first", roomsOnly), c.start("edge", edgeOnly)
		ada := c.arrive(edge, "ada").join(room.Request{})
		c.start("second", roomsOnly)
		c.advance(10 * time.Second)
		ada.pause(true)
		left := ada.frame().TicksLeft
		first.cutOff(true)
		c.advance(30 * time.Second)
		ada.sees(room.Waiting, true)
		want(c.world, "the node, the round and its clock", fmt.Sprint(ada.info().Node, ada.frame().Round, ada.frame().TicksLeft), fmt.Sprint("second", 1, left))
		ada.pause(false)
		c.advance(8 * time.Second)
		ada.spared(true)
		c.advance(2 * time.Second)
		ada.spared(false)
	})
}

func TestAPauseAndANewcomerOutlastARestart(t *testing.T) {
	onDiskWith(t, sparingGames(), func(w *world) {
		ada := w.join("ada", room.Request{})
		w.advance(10 * time.Second)
		ada.pause(true)
		w.advance(time.Minute)
		w.restart()
		ada = w.connect(ada.Person()).join(room.Request{})
		w.advance(11 * time.Second)
		ada.spared(true)
		w.advance(2 * time.Second)
		ada.spared(false)
		ada.pause(true)
		want(w, "the pause that is left", ada.frame().Room.ResumesIn.Round(10*time.Second), grace.MaxPause-time.Minute)
	})
}
