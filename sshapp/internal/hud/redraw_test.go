package hud

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"pgregory.net/rapid"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

func TestMain(m *testing.M) {
	// Defaults only: the command line is parsed later.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "30")
	os.Exit(m.Run())
}

var scraps = []string{
	"hello there ", "Привет ", "你好世界", "안녕", "नमस्ते किताब ", "น้ำที่", "مرحبا ", "e\u0301\u0323\u0302",
	"👍🏽", "❤️", "👩‍👩‍👧", "🇺🇦", "1️⃣", "\x1b[2J", "\u202e", "\u0600", "\u1100\u1161", "\xff", "ｗｉｄｅ",
}

var anyText = rapid.Custom(func(t *rapid.T) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(scraps), 1, 12).Draw(t, "scraps"), "")
})

// A watcher is a viewer with a terminal.
type watcher struct {
	*viewer
	terminal *vt.Emulator
}

func newTerminal(width, height int) *vt.Emulator {
	terminal := vt.NewEmulator(width, height)
	_, _ = terminal.WriteString(ansi.ResetModeAutoWrap)
	return terminal
}

func (w *watcher) reset(t *rapid.T) {
	sizes := [][2]int{{80, 24}, {80, 24}, {80, 23}, {97, 31}, {120, 35}, {140, 46}, {200, 66}, {62, 24}, {10, 3}, {40, 16}, {40, 15}, {46, 19}, {45, 40}, {120, 16}}
	size := rapid.SampledFrom(sizes).Draw(t, "size")
	look := screen.Look{Depth: screen.Depth(rapid.SampledFrom([]int{2, 2, 2, 3, 1, 0}).Draw(t, "depth")), ASCII: rapid.IntRange(0, 4).Draw(t, "ascii") == 4}
	w.terminal.Resize(size[0], size[1])
	w.display.Reset(size[0], size[1], look)
	w.Invalidate()
}

// check draws the view's present state on a terminal that has seen nothing else.
func (w *watcher) check(t *rapid.T, now tick) {
	size := w.display.Bounds().Size()
	fresh := &viewer{View: w.View, at: w.at}
	fresh.display.Reset(size.X, size.Y, w.display.Look())
	fresh.Invalidate()
	want := newTerminal(size.X, size.Y)
	now.kills = nil
	_, _ = want.Write(fresh.see(now))
	for y := range size.Y {
		for x := range size.X {
			if got, wanted := appearance(w.terminal.CellAt(x, y)), appearance(want.CellAt(x, y)); got != wanted {
				t.Fatalf("cell %d,%d is %+v, not %+v:\n%s\n%s", x, y, got, wanted, w.terminal, want)
			}
		}
	}
}

// appearance leaves out the foreground of a space, which cannot be seen.
func appearance(cell *uv.Cell) uv.Cell {
	if cell.Content == " " && cell.Style.Attrs&uv.AttrReverse == 0 {
		return uv.Cell{Content: " ", Style: uv.Style{Bg: cell.Style.Bg}}
	}
	return *cell
}

func TestScreenAlwaysEqualsAFreshDrawing(t *testing.T) {
	t.Parallel()
	const length = 400
	recordings := [][]tick{record(tanks.Game(), 0, 0, length), record(tanks.Game(), 1, 1, length), record(snakes.Game(), 1, 0, length)}
	result := &round.Result{Standings: []round.Standing{{Player: round.Player{ID: 1}, Name: "player1", Seat: 1, Place: 1, Won: true}}}
	rapid.Check(t, func(t *rapid.T) {
		recording, index, round, phase := recordings[0], 0, 1, room.Playing
		var names sim.BySeat[string]
		watchers := make([]*watcher, 2)
		for i := range watchers {
			watchers[i] = &watcher{newViewer(recording[0].frame.Room.Game, sim.Seat(i+1), 80, 24, look256), newTerminal(80, 24)}
		}
		now := recording[0]
		// advance moves the room on, and draws for everyone but the one who skips.
		advance := func(skipping *watcher) {
			index++
			next := recording[index%length]
			now = tick{frame: again(next.frame), kills: next.kills, now: now.now.Add(recording[1].now.Sub(recording[0].now))}
			now.frame.Tick, now.frame.Round, now.frame.Room.Phase = uint32(index), round, phase
			for seat, name := range names {
				if name != "" {
					now.frame.Players[seat].Name = name
				}
			}
			if phase == room.Results {
				now.frame.Result, now.frame.Stakes = result, []rating.Stake{{Settled: index > 20, Change: 4}}
				now.frame.Next = []room.Next{room.AnotherRound, room.MoreWaiting}[index/7%2]
			}
			for _, w := range watchers {
				if w != skipping {
					_, _ = w.terminal.Write(w.see(now))
				}
			}
		}
		advance(nil)
		for step := range rapid.IntRange(5, 25).Draw(t, "steps") {
			w := watchers[rapid.IntRange(0, 1).Draw(t, "who")]
			switch rapid.IntRange(0, 9).Draw(t, fmt.Sprint("action ", step)) {
			case 0:
				for range rapid.IntRange(1, 40).Draw(t, "skipped") {
					advance(w)
				}
			case 1:
				w.reset(t)
			case 2:
				w.Overlay, w.Menu = Overlay(rapid.IntRange(0, int(InviteOverlay)).Draw(t, "overlay")), "Back"
				w.Invalidate()
			case 3:
				w.Log.Add(room.Event{Kind: room.Said, From: now.frame.Players[2].Party, Text: anyText.Draw(t, "chat")}, "a", now.now)
			case 4:
				typed := anyText.Draw(t, "typed")
				w.Entry = nil
				if rapid.Bool().Draw(t, "typing") {
					w.Entry = func(cells int) string { return canvas.Entry(typed, "", cells) }
				}
				w.ChatOnTop, w.ChatHidden = rapid.Bool().Draw(t, "top"), rapid.Bool().Draw(t, "hidden")
				w.Invalidate()
			case 5:
				names[rapid.IntRange(1, sim.MaxSeats).Draw(t, "seat")], _ = screen.Cut(anyText.Draw(t, "name"), 16)
			case 6:
				w.Warn(anyText.Draw(t, "warning"), now.now)
			case 7:
				phase = rapid.SampledFrom([]room.Phase{room.Playing, room.Playing, room.Waiting, room.Countdown, room.Results}).Draw(t, "phase")
			case 8:
				recording, round = recordings[rapid.IntRange(0, 2).Draw(t, "match")], round+1
			case 9:
				w.at = sim.Seat(rapid.IntRange(0, sim.MaxSeats).Draw(t, "new seat"))
			}
			for range rapid.IntRange(1, 60).Draw(t, "ticks") {
				advance(nil)
			}
			w.check(t, now)
		}
		watchers[0].check(t, now)
		watchers[1].check(t, now)
	})
}

func TestDrawingSendsNoInput(t *testing.T) {
	game := tanks.Game()
	v := newViewer(&game, 1, 80, 24, look256)
	v.Pilot.Releases = true
	v.Pilot.Press("w", false)
	v.Pilot.Send = func(input sim.Input) { t.Errorf("sent %+v", input) }
	for i, tick := range record(game, 0, 0, 3) {
		tick.frame.Round = 1 + i
		v.see(tick)
	}
}
