package tui

import (
	"strings"
	"testing"
	"time"

	uv "github.com/charmbracelet/ultraviolet"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/request"
)

const ctrlL = "\x0c"

func (p *player) types(text string) { p.press(strings.Split(text, "")...) }

// repaints scribbles on the terminal, as a broadcast message would, and expects Ctrl+L to mend it.
func (p *player) repaints() {
	p.Helper()
	before := p.picture()
	_, err := p.Write([]byte("\x1b[3;3HBroadcast message\x1b[12;30H\x1b[Jfrom root\x1b(0"))
	p.must(err)
	p.press(ctrlL, "")
	if after := p.picture(); after != before {
		p.Errorf("after Ctrl+L:\n%s\nwant:\n%s", after, before)
	}
}

func TestCtrlLRepaintsEveryKindOfScreen(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.connect(w.admit("SHA256:key-of-ada"), Terminal{}, request.Screen{User: "ada"})
		ada.repaints()
		ada.press(enter)
		ada.repaints()
		ada.choose("Lobby")
		ada.press("thello"+enter, "thalf typed")
		ada.repaints()
		ada.resize(40, 10)
		ada.repaints()

		bob := w.play("bob", duel(2))
		bob.repaints()
		bob.press(enter, "half typed")
		bob.repaints()
		bob.press(esc, "o")
		bob.repaints()
	})
}

func TestAFloodOfCtrlLDrawsALargeWindowAtMostTwiceASecond(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.menu("ada")
		ada.resize(400, 120)
		w.pass(time.Second)
		ada.sent()
		for range 10 {
			ada.press(strings.Repeat(ctrlL, 50))
		}
		if writes := len(ada.sent()); writes < 1 || writes > 3 {
			w.Errorf("%d drawings in a second", writes)
		}
	})
}

func TestHJKLMoveInMenusFormsAndTables(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.menu("ada")
		ada.sees("HJKL move")
		ada.press("j", "j", "k")
		ada.sees("► Play snakes")
		ada.choose("Leaderboards")
		ada.press("l")
		ada.sees("[snakes]")
		ada.press("h")
		ada.sees("[tanks]")
		ada.press(esc)
		ada.choose("Play alone", "Daily")
		ada.press("h")
		ada.lacks("Today")
		ada.press("l")
		ada.sees("Today")
		ada.press(esc, esc)
		ada.choose("Play together", "Private room")
		ada.press("hjkl", down, "l")
		ada.sees("‹ snakes ›", "snakes hjkl")
		ada.press("h")
		ada.sees("‹ tanks ›")
	})
}

func TestTheHJKLPresetSteersAndLeavesNoControlWithoutAKey(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", duel(1))
		w.pass(4 * time.Second)
		ada.press(esc)
		ada.choose("Settings")
		ada.choose("Steering")
		ada.sees("‹ HJKL ›")
		ada.press(esc, "l")
		w.wantMove(east)
		ada.press("h", "w")
		if input := w.input(); input.Move.X != -1 || input.Aim.Y >= 0 {
			w.Errorf("after H and W: %+v", input)
		}
		ada.press("?")
		ada.sees("KHJL", "YUBN", "WASD or ↑←↓→", "Z             boost", "PgUp, C")
	})
}

func TestUpBringsBackALineWithItsChannelAndDownTheDraft(t *testing.T) {
	inWorld(t, func(w *world) {
		teams := duel(2)
		teams.Options.Mode = "teams"
		ada := w.play("ada", teams)
		ada.press(enter, "hello all", enter, enter, tab, "go left", enter, enter)
		ada.sees("↑ last line")
		ada.press("half", up)
		ada.sees("team › go left")
		ada.press(up, up)
		ada.sees("room › hello all")
		ada.press(down, down, down)
		ada.sees("room › half")
	})
}

func TestTabCompletesNamesAndCommandsAndOtherwiseChangesTheChannel(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", duel(4))
		w.must(w.member("Bob").Join(duel(4)))
		w.must(w.member("bonnie").Join(duel(4)))
		ada.press(enter, "hi bo")
		ada.sees("Tab Bob")
		ada.press(tab)
		ada.sees("room › hi Bob ")
		ada.press(tab)
		ada.sees("room › hi bonnie ")
		ada.press("there", tab)
		ada.sees("lobby › hi bonnie there")
		ada.press(esc, "/ki", tab, "@bon", tab)
		ada.sees("room › /kick bonnie")
		ada.press(esc, "/ow", tab, tab)
		ada.sees("room › /owner Bob")
		ada.press(esc, "/tou", tab, "show")
		ada.sees("room › /tournament show")
		ada.press(esc, "/ba", tab) // only an admin has /ban
		ada.lacks("/ban")

		eve := w.menu("eve")
		eve.choose("Lobby")
		eve.press("/ms", tab, "a", tab, "psst", enter)
		ada.sees("eve: psst")
	})
}

// reversed returns the text that is drawn in reverse video.
func (p *player) reversed() (text string) {
	p.guard.Lock()
	defer p.guard.Unlock()
	for y := range p.emulator.Height() {
		for x := range p.emulator.Width() {
			if cell := p.emulator.CellAt(x, y); cell.Style.Attrs&uv.AttrReverse != 0 {
				text += cell.Content
			}
		}
	}
	return text
}

func TestOwnNameStandsOutInChatWithoutColourAndForNobodyElse(t *testing.T) {
	inWorld(t, func(w *world) {
		plain := Terminal{Env: []string{"NO_COLOR=1"}}
		ada, bob := w.connect(w.member("ada"), plain, request.Screen{}), w.connect(w.member("bob"), plain, request.Screen{})
		ada.choose("Lobby")
		bob.choose("Lobby")
		w.must(w.member("eve").Say(room.LobbyChat, "ADA, is adam in Canada? @ada!"))
		ada.press("ti am ada" + enter)
		w.pass(time.Second)
		if own, other := ada.reversed(), bob.reversed(); own != "ADAada" || other != "" {
			w.Errorf("ada has %q reversed, and bob %q", own, other)
		}

		w.must(ada.visit.Join(duel(2)))
		w.must(bob.visit.Join(duel(2)))
		w.must(bob.visit.Say(room.RoomChat, "your turn, Ada"))
		w.pass(time.Second)
		if own := ada.reversed(); !strings.HasSuffix(own, "Ada") {
			w.Errorf("in a match, ada has %q reversed", own)
		}
	})
}

func TestALineThatIsCutOffByAnotherRoomIsNotSentThereAndNotLost(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", duel(2))
		ada.press(enter, "half typed")
		w.must(ada.visit.Join(room.Request{Room: "elsewhere"}))
		w.pass(aTick)
		ada.press(enter)
		ada.lacks("half typed")
		ada.press(up)
		ada.sees("room › half typed")
	})
}
