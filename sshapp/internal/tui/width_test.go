package tui

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/hovershell/hovershell/internal/request"
)

const narrowAnswer, wideAnswer = "\x1b[2;3R", "\x1b[2;5R"

func (w *world) answering(name string) *player {
	return w.connect(w.member(name), Terminal{Answers: true}, request.Screen{})
}

func (p *player) questions() int {
	return strings.Count(strings.Join(p.sent(), ""), ansi.RequestCursorPositionReport)
}

func TestTheWidthIsAskedOnceAndOnlyWhereItIsOfUse(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.answering("ada")
		ada.press(narrowAnswer, wideAnswer) // the second was not asked for
		ada.golden("title")
		ada.resize(100, 30)
		if ada.questions() != 1 {
			w.Error("not asked exactly once")
		}
		if w.menu("redirected").questions()+w.connect(w.member("old"), Terminal{Term: "vt100", Answers: true}, request.Screen{}).questions() > 0 {
			w.Error("asked a terminal whose answer is of no use")
		}
	})
}

func TestAWideTerminalGetsNoAmbiguousSignsAndKeepsItsText(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.answering("李小龙")
		ada.sent()
		ada.press(wideAnswer)
		ada.sees("> Play tanks", "李小龙")
		ada.press(enter, enter+"こんにちは"+enter)
		ada.sees("+- tanks", "@", "李小龙: こんにちは")
		ada.press("?", tab, esc, esc)
		ada.choose("Settings")
		if found := regexp.MustCompile(`[^\x00-\x7f\p{Han}\p{Hiragana}]`).FindString(strings.Join(ada.sent(), "")); found != "" {
			w.Errorf("sent %q", found)
		}
		ada.press(down, right)
		ada.sees("╭─ Settings", "Unicode")
	})
}

func TestTheAnswerIsNoKeyAndIsNotLeftForTheShell(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.connect(w.admit("SHA256:new"), Terminal{Answers: true}, request.Screen{User: "ada"})
		ada.press(narrowAnswer)
		ada.golden("welcome")

		ended := func(p *player) bool {
			select {
			case <-p.done:
				return true
			default:
				return false
			}
		}
		slow, mute := w.answering("slow"), w.answering("mute")
		slow.press(ctrlC)
		mute.press(ctrlC)
		w.pass(time.Second)
		if ended(slow) || ended(mute) {
			w.Fatal("ended with the answer on its way")
		}
		slow.press(narrowAnswer)
		if !ended(slow) {
			w.Error("did not end with the answer")
		}
		w.pass(answerWait)
		if !ended(mute) {
			w.Error("still waits for a terminal that does not answer")
		}
	})
}
