package tui

import (
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

// A walkover is a round of tanks in which nobody moves, and seat 1 wins by a bounced kill.
type walkover struct {
	sim.Match
	steps int
}

func (m *walkover) Step(*sim.BySeat[sim.Input]) []sim.Kill {
	m.steps++
	if m.steps != 30 {
		return nil
	}
	return []sim.Kill{{Killer: 1, Victim: 2, Cause: sim.Cause{With: "shell", Bounced: true}}}
}

func (m *walkover) Paint(scene *sim.Scene) {
	m.Match.Paint(scene)
	scene.Scores[1].Points = 1
}

const walkoverTime = 10 * time.Second

func walkovers() sim.Game {
	game := tanks.Game()
	game.Name, game.RoundTime, game.Maps = "walk", walkoverTime, game.Maps[:1]
	game.New = func(s sim.Settings) sim.Match { return &walkover{Match: tanks.Game().New(s)} }
	return game
}

var quickWalk = room.Request{Options: spec.Options{Game: "walk"}}

func TestAFirstWinSaysWhatItGainedAndTheBotsFollow(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", quickWalk)
		w.pass(walkoverTime + time.Second)
		ada.sees("★ Goal: Kill with a shot that bounced off a wall", "★ Goal: Win a free-for-all", "★ Most kills in a round: 1",
			"★ Day 1 of a streak", "Next goal: Pick up the beam", "R rematch")
		w.pass(10*time.Second + walkoverTime)
		ada.sees("You are ready for normal bots", "Next bots: normal (auto)")
		ada.lacks("Goal: ")

		ada.press(esc)
		ada.choose("Bots: normal (auto)")
		ada.sees("auto: follow my results")
		ada.choose("insane")
		w.pass(10*time.Second + walkoverTime)
		ada.sees("Goal: Win a free-for-all against insane bots")
		ada.visit.Close()

		w.pass(24 * time.Hour)
		ada = w.menu("ada")
		ada.choose("Play alone", "Goals")
		ada.sees("Streak: 1 day. Play today to keep it.", "goals: 5 of")
		ada.press(right)
		ada.sees("Most kills in a round")
		ada.press(left, enter)
		w.pass(time.Second)
		ada.sees("walk ")
		w.must(ada.visit.Join(quickWalk))
		w.pass(time.Minute)
		ada.press(esc)
		ada.sees("Bots: insane")
	}, walkovers())
}

func TestAGuestIsToldHowToKeepTheirGoalsAndDoes(t *testing.T) {
	inWorld(t, func(w *world) {
		visit := w.admit("")
		w.must(visit.Join(quickWalk))
		guest := w.connect(visit, Terminal{}, request.Screen{Join: &quickWalk})
		w.pass(walkoverTime + time.Second)
		guest.sees("Goal: Destroy a tank", "To keep this", "link code")

		ada := w.member("ada")
		code, err := request.NewLinkCode.Ask(w.Context(), ada, nil)
		w.must(err)
		w.must(visit.Link(w.Context(), code.Code, false))
		own, err := request.Goals.Ask(w.Context(), ada, nil)
		w.must(err)
		if own.Reached() != 3 || own.Streak.Days != 1 {
			w.Errorf("the account has %d goals, and %v", own.Reached(), own.Streak)
		}
	}, walkovers())
}
