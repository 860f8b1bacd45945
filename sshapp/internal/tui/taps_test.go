package tui

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

func tapAt(x, y int) string { return fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<0;%[1]d;%[2]dm", x+1, y+1) }

func (p *player) find(text string) (x, y int) {
	p.Helper()
	for y, row := range strings.Split(p.screen(), "\n") {
		if before, _, found := strings.Cut(row, text); found {
			return ansi.StringWidth(before), y
		}
	}
	p.Fatalf("%q is not on the screen:\n%s", text, p.screen())
	return 0, 0
}

func (p *player) tap(texts ...string) {
	p.Helper()
	for _, text := range texts {
		p.press(tapAt(p.find(text)))
	}
}

func TestMenusFormsAndHintsTakeTaps(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.menu("ada")
		if strings.Contains(strings.Join(ada.sent(), ""), tapsOn) {
			w.Error("a large window reports taps, so its text cannot be selected")
		}
		ada.resize(40, 16)
		if !strings.Contains(strings.Join(ada.sent(), ""), tapsOn) {
			w.Error("a small window reports no taps")
		}
		ada.tap("Play together", "Private room", "Mode", "›")
		ada.sees("‹ teams ›")
		ada.tap("‹")
		ada.sees("‹ ffa ›")
		ada.press("\x1b[<65;5;5M") // a swipe
		ada.sees("► Map")
		ada.tap("back", "back")

		x, y := ada.find("Play together")
		ada.press(tapAt(x, y) + tapAt(x, y))
		ada.sees("─ Play together ─")
		ada.resize(80, 24)
		if !strings.Contains(strings.Join(ada.sent(), ""), tapsOff) {
			w.Error("taps are still reported")
		}
	})
}

func TestTapsDriveStopAndFire(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", duel(2))
		w.must(w.member("bob").Join(duel(2)))
		ada.resize(40, 16)
		w.pass(15 * time.Second)
		x, y := ada.find("@")
		ada.press(tapAt(x, y-3))
		if move := w.input().Move; move != (sim.Direction{Y: -1}) {
			w.Errorf("after a tap above her she goes %v", move)
		}
		ada.tap("@")
		if move := w.input().Move; move != (sim.Direction{}) {
			w.Errorf("after a tap on herself she goes %v", move)
		}
		ada.tap("↙2")
		if shot := w.inputs[len(w.inputs)-2]; shot.Buttons&sim.Fire == 0 || shot.Aim.X >= 0 || w.input().Buttons&sim.Fire != 0 {
			w.Errorf("a tap on the pointer to bob gave %+v, and then %+v", shot, w.input())
		}
		ada.tap("menu", "Scores")
		ada.sees("k/d")
		ada.tap("close")
		ada.lacks("k/d")
	})
}

func TestATapTurnsASnakeAndAnswersAQuestion(t *testing.T) {
	inParlour(t, parlourGame(), "calm", func(ada, _ *player) {
		ada.resize(40, 16)
		ada.tap("say")
		ada.pass(time.Second)
		ada.sees("Say what?")

		cy := ada.play("cy", room.Request{Room: "pit", Options: spec.Options{Game: "snakes", Bots: room.NoBots, Seats: 1}})
		cy.resize(40, 16)
		cy.pass(3500 * time.Millisecond)
		var moves []sim.Direction
		for _, corner := range [][2]int{{38, 12}, {38, 12}} {
			cy.press(tapAt(corner[0], corner[1]))
			cy.pass(3 * aTick)
			moves = append(moves, cy.input().Move)
		}
		if sum := (sim.Direction{X: moves[0].X + moves[1].X, Y: moves[0].Y + moves[1].Y}); sum != (sim.Direction{X: 1, Y: 1}) {
			t.Errorf("two taps in the lower right turned her %v", moves)
		}
	})
}

func TestLettersAimAnswerNoticesAndFollowPlayers(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob := w.play("ada", publicMatch("tanks")), w.play("bob", publicMatch("snakes"))
		ada.resize(40, 16)
		bob.resize(40, 16)
		bob.press("m")
		bob.choose("Call for opponents")
		ada.sees("Y join")
		ada.press("m")
		ada.sees("bob is looking for a game", "Notice: join")
		ada.press("m", "y")
		if info, _ := ada.visit.Room(); info.Game.Name != "snakes" {
			w.Errorf("ada plays %s", info.Game.Name)
		}
		ada.visit.Leave()
		bob.visit.Leave()

		cy := w.play("cy", duel(2))
		w.must(w.member("dee").Join(duel(2)))
		w.pass(5 * time.Second)
		cy.press("j")
		if aim := w.input().Aim; aim != (sim.Direction{X: -1}) {
			w.Errorf("J aims at %v", aim)
		}
		eve := w.play("eve", room.Request{Room: "duel", Watch: true})
		eve.resize(40, 16)
		w.pass(15 * time.Second)
		eve.sees("►1 cy", "N follow the next player")
		eve.press("n")
		eve.sees("►2 dee")
	})
}
