package hud

import (
	"image"
	"slices"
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
