package tui

import (
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

func TestTheGameIsDrawnAndKeysWaitWhileACommandIsSlow(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", duel(1))
		database := make(chan tea.Msg)
		ada.ask(func() tea.Msg { return <-database })
		var read atomic.Bool
		go func() {
			_, _ = io.WriteString(ada.keys, strings.Repeat("w", 10*maxTyped)+"d")
			read.Store(true)
		}()
		w.pass(5 * time.Second)
		if !strings.Contains(ada.screen(), " 2:55 ") || w.input().Move != still || read.Load() {
			w.Errorf("input %+v, all of it read: %v, on\n%s", w.input(), read.Load(), ada.screen())
		}
		close(database)
		w.pass(time.Second)
		w.wantMove(east)
	})
}

func TestKeysTypedAheadReachThePageThatTheyWereMeantFor(t *testing.T) {
	inWorld(t, func(w *world) {
		public := duel(2)
		public.Room, public.Options.RoundTime = "", 5*time.Second
		w.must(w.member("bob").Join(public))
		w.must(w.member("cy").Join(public))
		w.pass(aTick)
		w.kill(1, 2)
		w.pass(7 * time.Second)

		ada := w.menu("ada")
		ada.press(strings.Repeat(down, 5)+enter+tab+down+enter, "")
		ada.sees("─ Profile ─", "cy   joined")
		ada.press(esc + esc + down + down + enter + enter + "Ada2" + enter + esc)
		ada.sees("Welcome, Ada2.")
	})
}

func TestAFloodOfKeysOnTheLeaderboardEndsAtOnceOnTheLastFilter(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.menu("ada")
		ada.choose("Leaderboards")
		ada.sent()
		ada.press(strings.Repeat(tab, 1001)+right, "", "")
		ada.sees("[snakes]", "[this week]", "Nobody is on this board yet.")
		if writes := len(ada.sent()); writes > 6 {
			w.Errorf("%d writes", writes)
		}
	})
}

// A countingPage counts the calls of its View.
type countingPage struct{ views atomic.Int32 }

func (p *countingPage) Init() tea.Cmd { return nil }

func (p *countingPage) Update(tea.Msg) (tea.Model, tea.Cmd) { return p, nil }

func (p *countingPage) View() tea.View {
	p.views.Add(1)
	return tea.NewView("the same")
}

func TestAPageIsRenderedOnceForABatchOfKeysAndNeverWhileIdle(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, page := w.menu("ada"), new(countingPage)
		ada.choose("Lobby") // it is live, until it is covered
		ada.ask(ui.Open(page))
		w.pass(2 * time.Second)
		ada.sent()
		page.views.Store(0)
		ada.press(strings.Repeat(down, 5000))
		w.pass(time.Minute)
		if views, writes := page.views.Load(), len(ada.sent()); views != 1 || writes != 0 {
			w.Errorf("%d views and %d writes", views, writes)
		}
	})
}

func TestTheLobbyIsLiveAgainAfterAMatch(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.menu("ada")
		ada.choose("Lobby")
		ada.choose("Quick match: tanks")
		w.pass(2 * time.Second)
		ada.press(esc)
		ada.choose("Leave the room")
		w.member("newcomer")
		w.pass(time.Second)
		ada.sees("2 online", "newcomer")
	})
}

func TestALargeWindowIsDrawnAgainAtMostTwiceASecond(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.menu("ada")
		began := time.Now()
		for i := range 5 {
			ada.resizes <- Size{400 - i, 120}
		}
		if took := time.Since(began); took < 1900*time.Millisecond {
			w.Errorf("five sizes were taken in %v of the fake clock", took)
		}
		ada.resize(80, 24)
		ada.golden("title")
	})
}
