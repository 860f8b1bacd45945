package tui

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/prefs"
)

const kittyW, kittyD = "\x1b[119;;119u", "\x1b[100;;100u"

var pit = room.Request{Room: "pit", Options: spec.Options{Game: "snakes", Bots: room.NoBots, Seats: 1, RoundTime: 2 * time.Second}}

// until lets time pass until a text is on the screen, or until it is gone.
func (p *player) until(text string, shown bool) {
	p.Helper()
	for end := time.Now().Add(time.Minute); strings.Contains(p.screen(), text) != shown; p.pass(aTick) {
		if time.Now().After(end) {
			p.Fatalf("%q never came or went:\n%s", text, p.screen())
		}
	}
}

func TestReleasesAreAskedForOnlyWhileSteering(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, wanted := w.menu("ada"), duel(2)
		wanted.Options.RoundTime = 5 * time.Second
		want := func(where string, asked bool) {
			w.Helper()
			if ada.releasesAskedFor() != asked {
				w.Fatalf("%s, releases are asked for: %v", where, !asked)
			}
		}
		want("in the menu", false)
		w.must(ada.visit.Join(wanted))
		ada.until("Waiting for players", true)
		want("while waiting", false)
		ada.press("r", "")
		want("in play", true)
		ada.press(enter)
		want("in chat", false)
		ada.press(esc, esc)
		want("in the match's menu", false)
		ada.press(esc, kittyW+kittyD)
		w.wantMove(sim.Direction{X: 1, Y: -1})
		if w.play("eve", room.Request{Room: "duel", Watch: true}).releasesAskedFor() {
			w.Error("a spectator is asked for releases")
		}

		// These keys come up unseen.
		ada.until("Results", true)
		want("on the results", false)
		ada.press("r", "", "")
		want("in the next round", true)
		w.wantMove(still)
	})
}

func TestHelpAndScoresLeaveTheKeysAndTheMouseToTheGame(t *testing.T) {
	for title, key := range map[string]string{"─ Help ─": "?", "─ Scores ─": tab} {
		t.Run(title, func(t *testing.T) {
			inWorld(t, func(w *world) {
				w.must(request.SaveSetting.Do(w.Context(), w.member("ada"), &protocol.SaveSetting{Name: prefs.Mouse.Name, Value: "on"}))
				w.pass(2 * time.Second)
				ada := w.play("ada", duel(2))
				w.must(w.member("bob").Join(duel(2))) // or the help would pause the round
				w.pass(time.Second)
				ada.press(key, kittyD, "\x1b[<0;1;1M")
				ada.sees(title)
				ada.press(esc)
				ada.lacks(title)
				ada.press(key, key)
				ada.lacks(title)
				w.wantMove(east)
				if !w.hasFired() {
					w.Error("the mouse did not fire")
				}
			})
		})
	}
}

func TestAutofireIsShownAndKeptOverChatAndSettings(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", duel(1))
		ada.press("\x1b[102;;102u\x1b[102;1:3u")
		ada.sees("♥ autofire ")
		ada.press(enter, "hold on", enter, esc)
		ada.choose("Settings")
		ada.press(right, esc, "d")
		ada.sees("♥ autofire ")
		if w.input().Buttons != sim.Fire {
			w.Errorf("input %+v", w.input())
		}
	})
}

func TestTheReadyKeyIsTheOneThatTheScreenNames(t *testing.T) {
	for layout, key := range map[string]string{"": "R", "Colemak": "P", "Dvorak": "P", "Russian": "К"} {
		t.Run(layout, func(t *testing.T) {
			inWorld(t, func(w *world) {
				visit, wanted := w.member("ada"), duel(2)
				w.must(request.SaveSetting.Do(w.Context(), visit, &protocol.SaveSetting{Name: prefs.Keyboard.Name, Value: layout}))
				w.must(visit.Join(wanted))
				ada := w.connect(visit, Terminal{}, request.Screen{Join: &wanted})
				ada.sees(key + " ready")
				// Under the kitty protocol the key's place would be sent, whatever the setting.
				if ada.releasesAskedFor() {
					w.Error("the key would not come as typed")
				}
				ada.press(strings.ToLower(key), "")
				ada.lacks("Waiting for players")
			})
		})
	}
}

func TestAnOldTurnIsNotPlayedInANewRound(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", pit)
		ada.until("Starts in", false)
		ada.press(left, "")
		if ada.releasesAskedFor() {
			w.Error("snakes has no use for releases")
		}
		w.wantMove(west)
		ada.until("Results", true)
		ada.press(left)
		before := len(w.inputs)
		ada.until("Starts in", true)
		ada.until("Starts in", false)
		w.pass(time.Second)
		w.wantMove(still)
		if slices.ContainsFunc(w.inputs[before:], func(input sim.Input) bool { return input.Move != still }) {
			w.Errorf("inputs %+v", w.inputs[before:])
		}
	})
}

func TestADirectMessageLeavesASignUntilItIsRead(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob := w.menu("ada"), w.member("bob")
		tell := func(line string) {
			w.must(request.Say.Do(w.Context(), bob, &protocol.Say{Channel: string(room.DirectChat), To: "ada", Text: line}))
			w.pass(time.Second)
		}
		ada.choose("Leaderboards")
		tell("first")
		ada.sees("bob to you: first")
		ada.press(tab)
		ada.sees("1 new message  ada")
		ada.press(esc)
		ada.sees("1 new message, in the Lobby")
		ada.choose("Lobby")
		ada.sees("bob: first")
		ada.lacks("new message")

		w.must(ada.visit.Join(duel(2)))
		ada.press("", "h", "/msg bob mine"+enter)
		ada.lacks("new message")
		tell("second")
		tell("third")
		ada.sees("2 new messages PgUp")
		ada.press(pageUp)
		ada.sees("bob: first", "bob: third")
		ada.lacks("new message")
	})
}
