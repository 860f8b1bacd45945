package rooms_test

import (
	"context"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

func pair(w *world, request room.Request) (ada, bob *client) {
	request.Room, request.Options.Bots, request.Options.Seats = "r", room.NoBots, 2
	return w.join("ada", request), w.join("bob", request)
}

func TestARoundEndsInResultsAndMovesToAnotherMap(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob := w.join("ada", room.Request{}), w.join("bob", room.Request{})
		firstMap := ada.frame().Room.Map
		ada.kill(bob)
		want(w, "kill event", bob.heard(room.Killed, ""), true)
		kills, _ := w.stored()
		want(w, "kill stored at once", len(kills) == 1 && kills[0].Killer.Name == "ada" && kills[0].Victim.Name == "bob", true)

		ada.Input(sim.Input{Move: sim.Direction{X: 1}})
		w.advance(time.Minute)
		want(w, "phase", ada.frame().Room.Phase, room.Results)
		want(w, "winner", ada.me().Won && !bob.me().Won, true)
		want(w, "ada", w.standing("ada"), standing{Party: ada.me().Party, Points: 1, Kills: 1, Place: 1, Won: true})
		want(w, "bob", w.standing("bob"), standing{Party: bob.me().Party, Deaths: 1, Place: 2})

		w.advance(10 * time.Second)
		want(w, "round", ada.frame().Round, 2)
		want(w, "another map", ada.frame().Room.Map != firstMap, true)
		want(w, "a clean start", ada.score(), sim.Score{Alive: true})
	})
}

func TestARoomWithoutBotsWaitsUntilFullOrReady(t *testing.T) {
	inWorld(t, func(w *world) {
		request := room.Request{Room: "r", Options: spec.Options{Game: "race", Bots: room.NoBots, Seats: 3}}
		ada, bob := w.join("ada", request), w.join("bob", request)
		ada.Ready(true)
		w.advance(5 * time.Minute)
		want(w, "with one ready", ada.frame().Room.Phase, room.Waiting)
		bob.Ready(true)
		w.advance(tick)
		want(w, "with all ready", ada.frame().Room.Phase, room.Countdown)
		w.advance(3 * time.Second)
		want(w, "after the countdown", ada.frame().Room.Phase, room.Playing)

		ada.tap(sim.Input{Buttons: finish})
		want(w, "a draw has no winner", w.standing("ada").Won || w.standing("bob").Won, false)
		ada.Ready(true)
		bob.Ready(true)
		w.advance(tick)
		want(w, "rematch", ada.frame().Room.Phase, room.Countdown)

		w.advance(80 * time.Second)
		want(w, "with nobody ready", ada.frame().Room.Phase, room.Waiting)
		w.join("cy", request)
		want(w, "when full", ada.frame().Room.Phase, room.Countdown)
	})
}

func TestLateArrivalsSitOutAClosedRound(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.join("ada", room.Request{Options: spec.Options{Mode: "last"}})
		bob := w.join("bob", room.Request{Options: spec.Options{Mode: "last"}})
		want(w, "benched", bob.me().Benched && !bob.score().Alive, true)
		want(w, "bots stay", bots(ada.frame()), 3)
		ada.tap(sim.Input{Buttons: finish})
		want(w, "bob's result", w.standing("bob"), standing{})
		w.advance(11 * time.Second)
		want(w, "playing next round", bob.score().Alive && bots(bob.frame()) == 2, true)
	})
}

func TestLeavingErasesNoDeathOrLoss(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob := w.join("ada", room.Request{Room: "r"}), w.join("bob", room.Request{Room: "r"})
		ada.kill(bob)
		bob.Leave()
		w.advance(time.Second)
		bob.join(room.Request{Room: "r"})
		want(w, "deaths after coming back", bob.me().Deaths, 1)
		bob.kill(ada)
		bob.kill(ada)
		bob.Close()
		w.advance(time.Minute)
		leaver := w.standing("bob")
		want(w, "the leaver loses", leaver.Left && !leaver.Won && leaver.Place == 5 && leaver.Deaths == 1, true)
		want(w, "who stayed wins", w.standing("ada").Won, true)
	})
}

func TestGoingAsARoundStartsIsNoLoss(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob := pair(w, room.Request{})
		bob.Leave()
		w.advance(tick)
		want(w, "bob", w.standing("bob"), standing{})
		want(w, "left alone, ada wins at once", ada.frame().Room.Phase == room.Results && ada.me().Won, true)
	})
}

func TestATeamKeepsThePointsOfThoseWhoLeft(t *testing.T) {
	inWorld(t, func(w *world) {
		request := room.Request{Options: spec.Options{Mode: "teams"}}
		ada, bob, cy := w.join("ada", request), w.join("bob", request), w.join("cy", request)
		want(w, "sides", ada.me().Team == cy.me().Team && ada.me().Team != bob.me().Team, true)
		cy.kill(bob)
		cy.Leave()
		w.advance(time.Minute)
		want(w, "team points", ada.frame().TeamPoints[ada.me().Team], 1)
		want(w, "winners", w.standing("ada").Won && !w.standing("cy").Won && w.standing("bob").Place == 2, true)
	})
}

func TestIdlePlayersAreWarnedThenSentToTheLobby(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob := pair(w, room.Request{Options: spec.Options{RoundTime: time.Hour}})
		w.advance(170 * time.Second)
		want(w, "warned", ada.heard(room.Notice, "idle") && ada.where() == "r", true)
		bob.Input(sim.Input{})
		w.advance(11 * time.Second)
		want(w, "sent back", ada.heard(room.Left, "idle") && ada.frame() == nil, true)
		want(w, "bob", bob.where(), "r")
	})
}

func TestAPanicEndsOnlyItsRoom(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob := pair(w, room.Request{})
		other := w.join("other", room.Request{})
		ada.kill(bob)
		ada.tap(sim.Input{Buttons: explode})
		want(w, "told", bob.heard(room.Left, "fault"), true)
		want(w, "kill kept", w.standing("ada").Kills, 1)
		before := other.frame().Tick
		w.advance(time.Second)
		want(w, "other room's ticks", other.frame().Tick-before, 10)
		want(w, "can play again", ada.join(room.Request{Room: "r"}).me().Name, "ada")
	})
}

func TestDrainLetsRoundsFinish(t *testing.T) {
	inProcess(t, func(w *world) {
		ada, bob := pair(w, room.Request{})
		ada.kill(bob)
		began := time.Now()
		w.hub.Drain(w.t.Context())
		want(w, "waited for the round", time.Since(began).Round(time.Second), time.Minute)
		want(w, "won", w.standing("ada").Won, true)
		want(w, "new joins", codeOf(w.enter("late").Join(room.Request{})), "shutdown")
		w.advance(time.Minute)
		want(w, "new rounds", ada.frame().Round, 1)
	})
}

func TestCloseTellsEveryoneAndCutsRoundsShort(t *testing.T) {
	inProcess(t, func(w *world) {
		ada, bob := pair(w, room.Request{})
		ada.kill(bob)
		ctx, cancel := context.WithTimeout(w.t.Context(), time.Second)
		defer cancel()
		w.hub.Drain(ctx)
		w.hub.Close("back soon")
		want(w, "told", ada.heard(room.Closed, "shutdown back soon") && !ada.heard(room.Left, ""), true)
		want(w, "latecomer told", w.enter("late").heard(room.Closed, "back soon"), true)
		want(w, "nobody won or walked out", w.standing("ada").Won || w.standing("bob").Left, false)
	})
}

func TestARematchWaitsIfTheRivalLeaves(t *testing.T) {
	for when, steps := range map[string]func(w *world, ada, bob *client){
		"after it was asked for": func(_ *world, ada, bob *client) { ada.Ready(true); bob.Leave() },
		"just before":            func(w *world, ada, bob *client) { bob.Leave(); w.advance(time.Second); ada.Ready(true) },
		"by losing the link":     func(_ *world, ada, bob *client) { ada.Ready(true); bob.Drop() },
		"in the countdown": func(w *world, ada, bob *client) {
			ada.Ready(true)
			bob.Ready(true)
			w.advance(time.Second)
			bob.Leave()
		},
	} {
		t.Run(when, func(t *testing.T) {
			inWorld(t, func(w *world) {
				request := room.Request{Room: "r", Options: spec.Options{Game: "race", Bots: room.NoBots, Seats: 2}}
				ada, bob := w.join("ada", request), w.join("bob", request)
				w.advance(4 * time.Second)
				ada.tap(sim.Input{Buttons: finish})
				steps(w, ada, bob)
				w.advance(5 * time.Second)
				want(w, "left alone", ada.frame().Room.Phase, room.Waiting)
				ada.Ready(true)
				w.advance(4 * time.Second)
				want(w, "ready to play alone", ada.frame().Room.Phase, room.Playing)
			})
		})
	}
}
