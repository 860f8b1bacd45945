package tui

import (
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/test/parlour"
	"github.com/hovershell/hovershell/sim"
)

// inParlour starts a round in which it is ada's turn, and lets its first banner go.
func inParlour(t *testing.T, game sim.Game, mode string, test func(ada, bob *player)) {
	inWorld(t, func(w *world) {
		request := room.Request{Room: "den", Options: spec.Options{Game: "parlour", Mode: mode, Bots: room.NoBots, Seats: 2}}
		ada, bob := w.play("ada", request), w.play("bob", request)
		w.pass(15 * time.Second)
		test(ada, bob)
	}, game)
}

func parlourGame() sim.Game {
	game, _ := parlour.Game()
	return game
}

// key waits for the game's slower tick.
func (p *player) key(packets ...string) {
	p.press(packets...)
	p.pass(200 * time.Millisecond)
}

func TestQuestionsAreAnsweredByKeys(t *testing.T) {
	inParlour(t, parlourGame(), "calm", func(ada, bob *player) {
		ada.sees("What now?", "1 score  2 say  3 finish", "1-3 or ←→ choose", "秘密 ")
		ada.lacks("0:00")
		bob.lacks("What now?")
		bob.key("1") // out of turn
		ada.key("4", "0", enter, "1", enter)
		bob.sees("ada: 1") // Enter was for chat, since nothing was marked
		ada.key("\x1b[D", "\x1b[D")
		ada.sees("[2 say]")
		ada.key(enter)
		ada.sees("Say what?")
		ada.key("r?h 日本語 <b>", enter)
		bob.sees("ada: r?h 日本語 <b>", "What now?")
		ada.lacks("Say what?")

		bob.key("2")
		bob.key("x", enter)
		bob.sees("bob: x")
		bob.lacks("本")
		ada.key("3")
		ada.sees("A draw.", "score")
		ada.lacks("deaths")
	})
}

func TestAWaitingGameWritesNothingAndStillShowsChatAndMenus(t *testing.T) {
	inParlour(t, parlourGame(), "calm", func(ada, bob *player) {
		ada.sent()
		bob.sent()
		ada.visit.SetLatency(7 * time.Millisecond)
		ada.pass(2 * time.Minute)
		if writes := append(ada.sent(), bob.sent()...); len(writes) > 0 {
			t.Errorf("in two minutes of waiting: %q", writes)
		}
		for _, line := range []string{"well?", "still there?"} {
			bob.key(enter, line, enter)
			ada.sees("bob: " + line)
		}
		bob.key("\t")
		bob.sees("Scores")
		ada.key("?")
		ada.sees("pick one of the choices")
	})
}

func TestATurnsLimitCountsDown(t *testing.T) {
	inParlour(t, parlourGame(), "timed", func(ada, bob *player) {
		ada.key("1")
		bob.sees("30 s")
		bob.pass(parlour.Limit / 2)
		if screen := bob.screen(); !strings.Contains(screen, "15 s") && !strings.Contains(screen, "16 s") {
			t.Errorf("half way:\n%s", screen)
		}
		bob.pass(parlour.Limit / 2)
		bob.sees("bob was late")
		bob.lacks("What now?")
	})
}

// wordy asks the longest question that there can be.
type wordy struct{ *parlour.Match }

func (wordy) Ask(sim.Seat) sim.Question {
	q := sim.Question{Text: strings.Repeat("語", 2*sim.MaxText)}
	for i := range 2 * sim.MaxChoices {
		q.Choices = append(q.Choices, strings.Repeat("word ", i%14)+"end"+string(rune('0'+i)))
	}
	return q
}

func TestEveryChoiceOfALongListCanBeReached(t *testing.T) {
	game, plain := parlourGame(), parlourGame().New
	game.New = func(settings sim.Settings) sim.Match { return wordy{plain(settings).(*parlour.Match)} }
	inParlour(t, game, "calm", func(ada, _ *player) {
		for i := range sim.MaxChoices + 1 {
			ada.key(down)
			ada.sees("end" + string(rune('0'+i%sim.MaxChoices)) + "]")
		}
	})
}
