package tui

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
)

const (
	longHost = "games.computing-society.students-union.example.org"
	longPage = "https://" + longHost + "/arcade/"
	longSSH  = "-p 2222 " + longHost
)

func (w *world) moveToLongAddress() {
	w.arcade.Address = arcade.Address{SSHHost: longHost, SSHPort: 2222, WebURL: longPage}
}

// seesWhole expects each text to be on the screen with nothing between its rows, and to have been sent in one piece.
func (p *player) seesWhole(texts ...string) {
	p.Helper()
	p.sent()
	p.press(ctrlL, "")
	sent, shown := strings.Join(p.sent(), ""), ""
	for row := range strings.Lines(p.screen()) {
		shown += padRow(strings.TrimSuffix(row, "\n"), p.emulator.Width())
	}
	for _, text := range texts {
		if !strings.Contains(shown, text+" ") || !regexp.MustCompile(`(m|h|H|\\)`+regexp.QuoteMeta(text)).MatchString(sent) {
			p.Errorf("%q is not whole on\n%s", text, p.screen())
		}
		if strings.HasPrefix(text, "https") && p.linked() != text {
			p.Errorf("%q is linked, and not %q", p.linked(), text)
		}
	}
}

func padRow(row string, width int) string {
	return row + strings.Repeat(" ", max(0, width-len([]rune(row))))
}

// linked returns the text of the cells that are links, which must be where they lead.
func (p *player) linked() (text string) {
	p.guard.Lock()
	defer p.guard.Unlock()
	target := ""
	for y := range p.emulator.Height() {
		for x := range p.emulator.Width() {
			if cell := p.emulator.CellAt(x, y); !cell.Link.IsZero() {
				text, target = text+cell.Content, cell.Link.URL+cell.Link.Params
			}
		}
	}
	if text != target {
		p.Errorf("%q leads to %q", text, target)
	}
	return text
}

var xterm = Terminal{Term: "xterm-256color"}

func TestLinksAndCommandsAreWholeOnEveryScreen(t *testing.T) {
	inWorld(t, func(w *world) {
		w.moveToLongAddress()
		ada := w.connect(w.member("ada"), xterm, request.Screen{})
		ada.choose("Play together", "Private room")
		ada.press("friday-night-club")
		invitation := []string{"ssh -t " + longSSH + " tanks friday-night-club", longPage + "?game=tanks&room=friday-night-club"}
		for _, size := range []Size{{120, 40}, {90, 30}, {80, 23}, {80, 24}} {
			ada.resize(size.Width, size.Height)
			ada.seesWhole(invitation...)
		}
		ada.press(esc)
		if ada.linked() != "" {
			w.Errorf("a link is left on\n%s", ada.screen())
		}
		ada.press(esc)
		ada.choose("Account")
		ada.choose("Download or delete")
		ada.seesWhole("ssh " + longSSH + " export > hovershell-account.json")
		ada.press(esc, esc)

		club := duel(2)
		club.Room, club.Options.RoundTime = "friday-night-club", 6*time.Second
		w.must(ada.visit.Join(club))
		w.pass(aTick)
		ada.seesWhole(invitation...)
		w.must(w.member("bob").Join(club))
		ada.press(esc)
		ada.choose("Invite a friend")
		ada.seesWhole(invitation...)
		ada.press(esc, "o")
		ada.choose("Running score")
		ada.seesWhole("ssh " + longSSH + " results friday-night-club --room --csv > friday-night-club.csv")
		ada.press(esc, esc)
		for line, command := range map[string]string{"/rooms": "ssh -t " + longSSH + " tanks", "/watch somewhere-else-entirely": "ssh -t " + longSSH + " watch somewhere-else-entirely"} {
			ada.press(enter, line[:3], line[3:], enter)
			ada.seesWhole(command)
			ada.press(esc)
		}

		w.pass(10 * time.Second)
		replays, err := w.arcade.Reports.Replays(w.Context(), ada.visit.Person().ID)
		w.must(err)
		id := replays[0].Replay
		ada.press(enter, "/replays", enter)
		ada.seesWhole("ssh -t "+longSSH+" replay "+id, longPage+"?replay="+id)
		ada.ask(ada.session.env.WatchReplay(id))
		ada.press("\x1b[H", "s")
		ada.seesWhole("ssh -t " + longSSH + " replay " + id)

		eve := w.member("eve")
		w.must(request.CreateTournament.Do(w.Context(), eve, bracket.Plan{Name: "autumn-open", Options: spec.Options{Game: "tanks"}}))
		w.connect(eve, xterm, request.Screen{Tournament: "autumn-open"}).seesWhole("ssh -t "+longSSH+" tournament play autumn-open", longPage+"?tournament=autumn-open")
	})
}

func TestOnlyTheServersOwnLinksAreMarkedAndOnlyWhereThatIsSafe(t *testing.T) {
	inWorld(t, func(w *world) {
		for term, marked := range map[string]bool{"screen.xterm-256color": true, "tmux-256color": true, "eterm-color": false, "linux": false, "vt100": false, "": false} {
			visit, wanted := w.admit(""), duel(8)
			w.must(visit.Join(wanted))
			p := w.connect(visit, Terminal{Term: term}, request.Screen{Join: &wanted})
			w.must(visit.Say(room.RoomChat, "https://play.example.com/?a \x1b[=104m\x1b]8;;https://play.example.com/?b\x1b\\c"))
			w.pass(aTick)
			want := ""
			if marked {
				want = "https://play.example.com/?game=tanks&room=duel"
			}
			if p.linked() != want {
				w.Errorf("%s has the link %q", term, p.linked())
			}
		}
	})
}

func TestALinkIsNotSentAgainWhileItStays(t *testing.T) {
	inWorld(t, func(w *world) {
		w.moveToLongAddress()
		visit := w.member("ada")
		w.must(visit.Join(quickMatch))
		w.must(w.member("bob").Join(quickMatch)) // or the menu would pause the round
		ada := w.connect(visit, xterm, request.Screen{Join: &quickMatch})
		ada.press(esc)
		ada.choose("Invite a friend")
		ada.sent()
		w.pass(6 * time.Second)
		if sent := strings.Join(ada.sent(), ""); sent == "" || strings.Contains(sent, "example") || ada.linked() == "" {
			w.Errorf("sent %q, to\n%s", sent, ada.screen())
		}
	})
}
