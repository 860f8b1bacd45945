package tui

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/room"
)

func (w *world) crowd(size int) (guests []*arcade.Visit) {
	for range size {
		guests = append(guests, w.admit(""))
	}
	return guests
}

func TestACrowdsChatIsGatheredAndAPlayersOwnIsNot(t *testing.T) {
	inWorld(t, func(w *world) {
		guests, ada, away := w.crowd(250), w.menu("ada"), w.menu("away")
		ada.choose("Lobby")
		w.pass(time.Second)
		w.must(guests[0].Say(room.LobbyChat, "after a silence"))
		w.pass(0)
		ada.sees("after a silence")

		ada.sent()
		away.sent()
		for i, guest := range guests[:40] {
			w.must(guest.Say(room.LobbyChat, fmt.Sprint("line ", i)))
			w.pass(aTick)
		}
		if seen, unseen := len(ada.sent()), len(away.sent()); seen < 7 || seen > 9 || unseen > 0 {
			w.Errorf("4 s of chat took %d writes in the lobby, and %d in the menu", seen, unseen)
		}
		w.pass(time.Second)
		ada.sees("line 32", "line 39")

		w.must(guests[0].Say(room.LobbyChat, "one more"))
		ada.press("t", "mine", enter)
		ada.sees("ada: mine")
		guests[1].Tell(ada.visit.Person(), "psst")
		w.pass(aTick)
		ada.sees("psst")
		ada.press(pageUp)
		ada.lacks("psst")
		ada.hangUp()
		w.pass(3 * time.Second)
	})
}

func TestSharedLinesOfChatLookAsIfThePageWereDrawnAfresh(t *testing.T) {
	inWorld(t, func(w *world) {
		bob, ada := w.member("bob"), w.menu("ada")
		ada.choose("Lobby")
		for i, line := range []string{"hi", strings.Repeat("long words ", 18), "你好 👍🏽 e\u0301 there", strings.Repeat("界", 120), "a", "b", "c", "d", "e"} {
			w.must(bob.Say(room.LobbyChat, line))
			w.pass(aTick)
			if i == 4 {
				ada.press("t", "x")
			}
			shared := ada.styled()
			ada.resize(81, 24)
			w.pass(time.Second)
			ada.resize(80, 24)
			w.pass(time.Second)
			if shared != ada.styled() {
				w.Fatalf("after %q it was\n%s\nand afresh\n%s", line, shared, ada.styled())
			}
		}
	})
}

// styled is the screen with its colours. A space shows only its background.
func (p *player) styled() string {
	p.guard.Lock()
	defer p.guard.Unlock()
	var cells strings.Builder
	for i := range p.emulator.Width() * p.emulator.Height() {
		cell := p.emulator.CellAt(i%p.emulator.Width(), i/p.emulator.Width())
		fmt.Fprint(&cells, cell.Content, cell.Style.Bg)
		if cell.Content != " " {
			fmt.Fprint(&cells, cell.Style.Fg, cell.Style.Attrs)
		}
	}
	return cells.String()
}
