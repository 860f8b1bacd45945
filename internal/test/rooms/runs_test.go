package rooms_test

import (
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/ghost"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/sim"
)

func TestASoloRunIsRetriedTimedAndTracked(t *testing.T) {
	inWorldWith(t, []sim.Game{site.Dash(20)}, func(w *world) {
		ada := w.join("ada", room.Request{Options: spec.Options{Map: "lane"}})
		w.advance(3 * time.Second)
		first := ada.frame().Round
		ada.Ready(true)
		w.advance(3 * tick)
		want(w, "round", ada.frame().Round, first+1)
		want(w, "ticks in the countdown", ada.frame().Run.Ticks, 0)

		w.advance(2 * time.Second)
		ada.tap(sim.Input{Buttons: sim.Fire})
		w.advance(time.Second)
		run, x := ada.frame().Run, ada.score().X
		want(w, "ticks", run.Ticks, 6000-ada.frame().TicksLeft)
		w.advance(3 * time.Second)
		result := ada.frame().Result
		own := result.Standings[0]
		want(w, "board", result.Board(), run.Board)
		want(w, "map", run.Board.Map, "lane")
		want(w, "time", own.Milliseconds, 100*(run.Ticks+22-x))
		want(w, "medal", own.Medal, sim.Silver)
		want(w, "the ghost at that tick", ghost.NewRace(own.Track, true, 10).At(run.Ticks).X, x)
	})
}

func closedDash() []sim.Game {
	game := site.Dash(20)
	game.Modes[0].Closed = true
	return []sim.Game{game}
}

func TestASoloRunWaitsForItsDroppedPlayer(t *testing.T) {
	inWorldWith(t, closedDash(), func(w *world) {
		ada := w.join("ada", room.Request{})
		w.advance(2 * tick)
		back := room.Request{Room: ada.where()}
		ada.Drop()
		w.advance(10 * time.Second)
		ada = w.connect(ada.Person()).join(back)
		w.advance(2 * tick)
		want(w, "the phase on her return", ada.frame().Room.Phase, room.Countdown)
		w.advance(2 * time.Second)
		want(w, "she plays", ada.frame().Room.Phase == room.Playing && !ada.me().Benched, true)
	})
}

func TestARetryHasNoReplay(t *testing.T) {
	inProcessWith(t, closedDash(), func(w *world) {
		ada := w.join("ada", room.Request{})
		w.advance(10 * time.Second)
		ada.Ready(true)
		w.advance(time.Second)
		_, results := w.stored()
		want(w, "abandoned, with no replay", results[0].Round.Abandoned() && results[0].Round.Replay == "" && results[0].Recording == nil, true)
	})
}
