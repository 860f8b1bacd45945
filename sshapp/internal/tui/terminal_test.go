package tui

import (
	"regexp"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/prefs"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

var fight = room.Request{Room: "fight", Options: spec.Options{Game: "tanks"}}

func TestEveryEndingRestoresTheModes(t *testing.T) {
	for name, c := range map[string]struct {
		end      func(*player)
		farewell string
		exitCode int
	}{
		"quit":               {func(p *player) { p.press(ctrlC) }, "Thanks for playing.", 0},
		"quit, in kitty":     {func(p *player) { p.press("\x1b[1089::99;5u") }, "Thanks for playing.", 0},
		"kick":               {func(p *player) { p.visit.Dismiss("kicked", "You were kicked.") }, "You were kicked.", 1},
		"shutdown":           {func(p *player) { p.arcade.Hub.Close("Back soon.") }, "Back soon.", 0},
		"lost link":          {func(p *player) { p.hangUp() }, "", 0},
		"panic":              {func(p *player) { p.visit.Send(room.Event{Kind: room.Entered}) }, "Something went wrong", 1},
		"panic in a command": {func(p *player) { p.ask(func() tea.Msg { panic("command") }) }, "Something went wrong", 1},
		"panic in Update":    {func(p *player) { p.ask(ui.Open(nil)) }, "Something went wrong", 1},
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				visit := w.member("ada")
				w.must(request.SaveSetting.Do(w.Context(), visit, &protocol.SaveSetting{Name: prefs.Mouse.Name, Value: "on"}))
				w.must(visit.Join(fight))
				ada := w.connect(visit, Terminal{}, request.Screen{Join: &fight})
				c.end(ada)
				<-ada.done
				if !strings.HasPrefix(ada.farewell, c.farewell) || (ada.farewell == "") != (c.farewell == "") || ada.exitCode != c.exitCode {
					w.Errorf("ended with %q, %d", ada.farewell, ada.exitCode)
				}
				checkRestored(w, strings.Join(ada.sent(), ""))
			})
		})
	}
}

func checkRestored(w *world, sent string) {
	changes := map[string]string{}
	for _, match := range regexp.MustCompile(`\x1b\[\?(\d+)([hl])`).FindAllStringSubmatch(sent, -1) {
		changes[match[1]] += match[2]
	}
	for mode, want := range map[string]string{"1049": "hl", "25": "lh", "7": "lh", "2004": "hl", "1004": "hl", "1003": "hl", "1006": "hl"} {
		if changes[mode] != want {
			w.Errorf("mode %s went %q, want %q", mode, changes[mode], want)
		}
		delete(changes, mode)
	}
	if len(changes) > 0 {
		w.Errorf("other modes: %v", changes)
	}
	if !regexp.MustCompile(`(?s)\?1049h.*\x1b\[>31u.*\x1b\[<u.*\x1b\[m.*\?1049l`).MatchString(sent) {
		w.Error("the keyboard and colours were not restored inside the alternate screen")
	}
}

func TestATickIsAtMostOnePlainWrite(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", fight)
		ada.sent()
		began := time.Now()
		ada.resize(210, 61)
		ada.press(enter)
		for range 200 {
			_, _ = ada.keys.Write([]byte("a"))
			w.pass(5 * time.Millisecond)
		}
		ada.press(enter, tab, "?", esc, "d")
		writes := ada.sent()
		if ticks := int(time.Since(began) * 30 / time.Second); len(writes) > ticks+1 {
			w.Errorf("%d writes in %d ticks", len(writes), ticks)
		}
		rest := regexp.MustCompile(`\x1b\[[\d;]*[ABCDHm]|[\x08\x0f]|\x1b\[(>31|<)u`).ReplaceAllString(strings.Join(writes, ""), "")
		if i := strings.IndexFunc(rest, func(r rune) bool { return r < ' ' }); i >= 0 {
			w.Errorf("sent %.20q", rest[i:])
		}
	})
}

func TestNothingIsSentWhileIdleOrBehind(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, bob := w.menu("ada"), w.menu("bob")
		bob.choose("Lobby")
		bob.press("thello" + enter)
		w.pass(3 * time.Second)
		ada.sent()
		bob.sent()
		w.pass(50 * time.Second) // after a minute, the line's age changes
		if len(ada.sent())+len(bob.sent()) > 0 {
			w.Error("an idle menu was redrawn")
		}

		ada.guard.Lock()
		ada.behind = true
		ada.guard.Unlock()
		ada.press(down, down)
		if len(ada.sent()) > 0 {
			w.Error("wrote to a link that was behind")
		}
		ada.guard.Lock()
		ada.behind = false
		ada.guard.Unlock()
		ada.visit.Nudge()
		w.pass(aTick)
		ada.sees("► Play alone")
	})
}

func TestEveryCellHasItsOwnBackground(t *testing.T) {
	inWorld(t, func(w *world) {
		// An unknown terminal gets colour, and a light one shows none of its own.
		ada := w.connect(w.member("ada"), Terminal{Term: "never-heard-of"}, request.Screen{})
		for _, key := range []string{"", enter, "?"} {
			ada.press(key)
			for cell := range 80 * 24 {
				if style := ada.emulator.CellAt(cell%80, cell/80).Style; style.Bg == nil {
					w.Fatalf("cell %d,%d has no background:\n%s", cell%80, cell/80, ada.screen())
				}
			}
		}
	})
}

func TestEachLookSendsOnlyWhatItMay(t *testing.T) {
	for name, c := range map[string]struct {
		terminal          Terminal
		wanted, forbidden string
	}{
		"true colour": {Terminal{Env: []string{"COLORTERM=truecolor"}}, `38;2;`, `38;5;`},
		"256":         {Terminal{Term: "xterm"}, `38;5;`, `38;2;\d+;\d+;\d+m`},
		"16":          {Terminal{Term: "linux"}, `\[9\d`, `[34]8;[25];`},
		"none":        {Terminal{Env: []string{"NO_COLOR=1"}}, `7m@`, `[\[;]([349][0-8]|10\d)(;[\d;]*)?m`},
		"ASCII":       {Terminal{Env: []string{"LANG=de_DE.ISO-8859-1"}}, `38;5;`, `[^\x00-\x7f]`},
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				ada := w.connect(w.member("Аня"), c.terminal, request.Screen{})
				ada.press(enter)
				ada.sees("@", "YOU")
				ada.press(enter+"привет 👍"+enter, "?", tab, esc, esc)
				ada.choose("Settings")
				sent := strings.Join(ada.sent(), "")
				if !regexp.MustCompile(c.wanted).MatchString(sent) {
					w.Errorf("no %s was sent", c.wanted)
				}
				if found := regexp.MustCompile(c.forbidden).FindString(sent); found != "" {
					w.Errorf("sent %q", found)
				}
			})
		})
	}
}

func TestASettingChangesTheScreenAtOnce(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", duel(1))
		w.pass(5 * time.Second)
		_, before, _ := strings.Cut(ada.picture(), "\n") // the clock goes on
		ada.press(esc)
		ada.choose("Settings")
		ada.press(esc)
		if after := ada.picture(); !strings.HasSuffix(after, before) {
			w.Fatalf("the match came back as\n%s\nnot\n%s", after, before)
		}
		ada.press(esc)
		ada.choose("Settings")
		ada.press(right)
		if !strings.Contains(strings.Join(ada.sent(), ""), "38;2;") {
			w.Error("true colour was not previewed")
		}
		ada.press(down, left)
		ada.sees("+- Preview -")
		ada.choose("Held keys")
		ada.choose("Chat")
		ada.press(esc, enter+"up here"+enter)
		if ada.releasesAskedFor() {
			w.Error("releases are still asked for")
		}
		if rows := strings.Split(ada.screen(), "\n"); rows[1] != " ada: up here" {
			w.Fatalf("chat is not on top:\n%s", ada.screen())
		}
	})
}

func TestASmallWindowIsToldTheSizeAndThenPlays(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.play("ada", duel(1))
		ada.resize(10, 3)
		ada.sees("Need 40x16")
		ada.resize(1, 1)
		ada.resize(80, 23)
		ada.sees("WASD drive", "@")
		ada.resize(200, 60)
		ada.sees("@", "╭─ tanks")
		if width := ansi.StringWidth(regexp.MustCompile(`╭.*╮`).FindString(ada.screen())); width != 5*sim.MaxBoardWidth/2+2 {
			w.Errorf("the border is %d wide", width)
		}
	})
}

func TestEmojiLeaveTheRestOfTheScreenInPlace(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.menu("ada")
		ada.choose("Lobby")
		ada.press("t", "👍🏽 ❤️ 👩‍👩‍👧 🇺🇦", " end"+enter)
		ada.sees("ada: 👍 ❤ 👩 UA end")
		for y := 1; y < 23; y++ {
			if edge := ada.emulator.CellAt(79, y).Content; edge != "│" && edge != "┤" {
				w.Fatalf("row %d ends in %q:\n%s", y, edge, ada.screen())
			}
		}
	})
}
