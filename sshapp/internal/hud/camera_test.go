package hud

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

func TestASmallWindowFollowsItsPlayerAndPointsToTheRest(t *testing.T) {
	t.Parallel()
	for _, game := range []sim.Game{tanks.Game(), snakes.Game()} {
		recording := record(game, 0, 0, 600)
		for _, seat := range []sim.Seat{1, sim.Nobody} {
			v, terminal := newViewer(&game, seat, 40, 16, look256), newTerminal(40, 16)
			corners, outside, pointed := map[image.Point]bool{}, 0, 0
			for i, tick := range recording {
				_, _ = terminal.Write(v.see(tick))
				corners[v.camera.corner] = true
				followed := tick.frame.Scores[v.camera.seat]
				if at := image.Pt(followed.X, followed.Y/2).Add(v.layout.board.Min); v.camera.seat == sim.Nobody || followed.Alive && !at.In(v.layout.shown) {
					t.Fatalf("%s, tick %d: seat %d follows %d, who is out of view:\n%s", game.Name, i, seat, v.camera.seat, terminal)
				}
				for _, s := range v.sights {
					if s.Target && !s.cell.In(v.layout.shown) && v.banner.lead.Text == "" {
						outside++
						first, second := s.pointer.Min, s.pointer.Min.Add(image.Pt(1, 0))
						if slices.Contains([]string{terminal.CellAt(first.X, first.Y).Content, terminal.CellAt(second.X, second.Y).Content}, string(s.Color.Glyph)) {
							pointed++
						}
					}
				}
			}
			// A crowd in one corner may leave a pointer no room.
			if len(corners) < 5 || outside == 0 || pointed < outside*99/100 {
				t.Errorf("%s, seat %d: the window was in %d places, and pointed to %d of %d opponents", game.Name, seat, len(corners), pointed, outside)
			}
		}
	}
}

func TestAScrollingWindowAveragesUnder250BytesATick(t *testing.T) {
	t.Parallel()
	game := tanks.Game()
	for index, arena := range game.Maps {
		recording := record(game, 0, index, 900)
		for _, size := range []image.Point{{40, 16}, {46, 19}} {
			mean := meanBytes(newViewer(&game, 1, size.X, size.Y, look256), recording)
			t.Logf("%s at %v: %d bytes", arena.Name, size, mean)
			if mean >= 250 {
				t.Errorf("%s takes %d bytes a tick at %v", arena.Name, mean, size)
			}
		}
	}
}

func TestTheMouseAimsTrueInAWindowThatHasScrolled(t *testing.T) {
	t.Parallel()
	game := tanks.Game()
	v := newViewer(&game, 1, 40, 16, look256)
	checked := 0
	for _, tick := range record(game, 0, 0, 300) {
		v.see(tick)
		own := slices.IndexFunc(v.sprites, func(s screen.Sprite) bool { return s.Cell.Rune == '@' })
		if own < 0 || v.camera.corner == (image.Point{}) {
			continue
		}
		checked++
		if aim, _ := v.AimAt(v.sprites[own].At.Add(image.Pt(3, -1))); aim != (sim.Direction{X: 3, Y: -2}) {
			t.Fatalf("with the corner at %v, the aim is %v", v.camera.corner, aim)
		}
	}
	if checked == 0 {
		t.Error("the window never scrolled")
	}
}

func TestAGameThatListsNoLandmarksHasItsRarePixels(t *testing.T) {
	var board sim.Board
	board.Reset(20, 20, []sim.Color{{}, {Glyph: '#'}, {Glyph: '*'}, {Glyph: 'o', Owner: 1}})
	for x := range 20 {
		board.Set(x, 0, 1)
	}
	board.Set(3, 4, 2)
	board.Set(5, 5, 3)
	if got := rarePixels(&board); !slices.Equal(got, []sim.Landmark{{X: 3, Y: 4, Color: board.Palette[2]}}) {
		t.Errorf("found %+v", got)
	}
}

func TestPointersLeadToFlagsTargetsAndApples(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		game sim.Game
		mode string
	}{{tanks.Game(), "ctf"}, {tanks.Game(), "trial"}, {snakes.Game(), "race"}} {
		mode := slices.IndexFunc(c.game.Modes, func(m sim.Mode) bool { return m.Name == c.mode })
		pointers := 0
		for _, corner := range []image.Point{{1, 1}, {38, 1}, {1, 38}, {38, 38}} {
			v, first := newViewer(&c.game, 1, 40, 16, look256), record(c.game, mode, 0, 1)[0]
			first.frame.Scores = sim.BySeat[sim.Score]{1: {Alive: true, X: corner.X, Y: corner.Y}}
			v.see(first)
			if len(v.sights) == 0 {
				t.Fatalf("%s has no landmark", c.mode)
			}
			for _, s := range v.sights[:min(len(v.sights), 3)] {
				if s.pointer.Empty() != s.cell.In(v.layout.shown) {
					t.Errorf("in %s, from %v, %c at %v has the pointer %v", c.mode, corner, s.Color.Glyph, s.cell, s.pointer)
				}
				if !s.pointer.Empty() {
					pointers++
				}
			}
		}
		if pointers == 0 {
			t.Errorf("%s had no pointer", c.mode)
		}
	}
}

func TestAGameWithNoPiecesShowsWhatChangesUntilThePlayerLooksAround(t *testing.T) {
	game := snakes.Game()
	game.Controls = nil
	v, now := newViewer(&game, 1, 40, 16, look256), record(game, 0, 0, 1)[0]
	shows := func(label sim.Label) bool {
		now.frame = again(now.frame)
		now.frame.Scores, now.frame.Labels = sim.BySeat[sim.Score]{}, []sim.Label{label}
		v.see(now)
		return image.Pt(label.X, label.Y/2).Add(v.layout.board.Min).In(v.layout.shown)
	}
	top, bottom := sim.Label{X: 20, Y: 0, Text: "top"}, sim.Label{X: 20, Y: 39, Text: "bottom"}
	shows(top)
	if !shows(bottom) || !shows(top) {
		t.Error("the window does not follow the changes")
	}
	v.Pan(0, 3)
	if !shows(bottom) || shows(top) {
		t.Error("the window does not stay where it was put")
	}
	v.StopLooking()
	if !shows(bottom) || !shows(top) {
		t.Error("the window does not follow after an answer")
	}
	v.Pan(0, 3)
	shows(bottom)
	now.now = now.now.Add(lookingTime)
	if !shows(top) {
		t.Error("a spectator's window never follows again")
	}
}

func TestAGameIsDrawnWithoutTheFunctionsThatPanic(t *testing.T) {
	game := tanks.Game()
	game.Landmarks = func(*sim.Scene) []sim.Landmark { panic("a flaw") }
	game.Captions = func([]sim.Caption, *sim.Scene) []sim.Caption { panic("a flaw") }
	game.Detail = func(*sim.Board, *sim.Scene, int) { panic("a flaw") }
	for _, size := range []image.Point{{40, 16}, {80, 24}, {200, 55}} {
		v, terminal := newViewer(&game, 1, size.X, size.Y, look256), newTerminal(size.X, size.Y)
		for _, tick := range record(game, 0, 0, 3) {
			_, _ = terminal.Write(v.see(tick))
		}
		if !strings.Contains(terminal.String(), "@") {
			t.Errorf("the player is not on\n%s", terminal)
		}
	}
}
