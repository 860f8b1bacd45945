package hud

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/test/kitty"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
	"github.com/hovershell/hovershell/sshapp/internal/graphics"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

var (
	trueColor = screen.Look{Depth: screen.TrueColor}
	// usualCell is kitty's at its default size of font, in Noto Sans Mono.
	usualCell = image.Pt(9, 20)
)

// newImageViewer returns one whose terminal has answered.
func newImageViewer(cache *graphics.Cache, game *sim.Game, seat sim.Seat, window, cell image.Point) *viewer {
	v := newViewer(game, seat, window.X, window.Y, trueColor)
	v.Images = &graphics.Screen{Cache: cache, Wanted: true}
	v.Images.Hear(keys.CellSize(cell))
	v.Images.Ask(&v.display)
	v.Images.Hear(keys.HasGraphics{})
	v.Images.Hear(keys.CellSize(cell))
	v.display.Flush()
	return v
}

// settle draws a tick until no image is on its way, and returns all that was sent.
func (v *viewer) settle(t tick) []byte {
	sent := slices.Clone(v.see(t))
	for t.kills = nil; v.Images.Busy(); runtime.Gosched() {
		sent = append(sent, v.see(t)...)
	}
	return sent
}

// withFlatArt keeps a game's sprites, and makes them quick to draw.
func withFlatArt(game sim.Game) sim.Game {
	art := *game.Art
	art.Sheets = slices.Clone(art.Sheets)
	for i := range art.Sheets {
		art.Sheets[i].Draw = func(picture *image.RGBA, frame int) {
			picture.SetRGBA(0, 0, color.RGBA{uint8(i), uint8(frame), 0, 255})
		}
	}
	art.Background = func(picture *image.RGBA, description string) {
		draw.Draw(picture, image.Rect(0, 0, 1+strings.Count(description, "#")%100, 1), image.White, image.Point{}, draw.Src)
	}
	game.Art = &art
	return game
}

type imageWatcher struct {
	watcher
	kitty *kitty.Terminal
}

func newImageWatcher(t testing.TB, cache *graphics.Cache, game *sim.Game, seat sim.Seat, window, cell image.Point) *imageWatcher {
	text := newTerminal(window.X, window.Y)
	return &imageWatcher{watcher{newImageViewer(cache, game, seat, window, cell), text}, kitty.New(t, text, cell)}
}

func TestSpritesAlwaysEqualAFreshDrawing(t *testing.T) {
	t.Parallel()
	const length = 200
	flatTanks, cache := withFlatArt(tanks.Game()), new(graphics.Cache)
	recordings := [][]tick{record(flatTanks, 0, 0, length), record(flatTanks, 2, 1, length), record(withFlatArt(snakes.Game()), 1, 0, length)}
	windows, cells := []image.Point{{80, 24}, {46, 19}, {97, 31}, {10, 3}}, []image.Point{{4, 8}, {5, 11}}
	rapid.Check(t, func(r *rapid.T) {
		recording, index := recordings[0], 0
		game, now := recording[0].frame.Room.Game, recording[0]
		watchers := []*imageWatcher{newImageWatcher(t, cache, game, 1, windows[0], cells[0]), newImageWatcher(t, cache, game, 2, windows[0], cells[0])}
		advance := func(ticks int, skipping *imageWatcher) {
			for range ticks {
				index++
				now = tick{frame: again(recording[index%length].frame), now: now.now.Add(recording[1].now.Sub(recording[0].now))}
				now.frame.Tick = uint32(index)
				for _, w := range watchers {
					if w != skipping {
						w.kitty.Take(w.settle(now))
					}
				}
			}
		}
		for step := range rapid.IntRange(3, 8).Draw(r, "steps") {
			w := watchers[rapid.IntRange(0, 1).Draw(r, "who")]
			switch rapid.IntRange(0, 6).Draw(r, fmt.Sprint("action ", step)) {
			case 0:
				advance(rapid.IntRange(1, 20).Draw(r, "skipped"), w)
			case 1:
				window := rapid.SampledFrom(windows).Draw(r, "window")
				w.kitty.Cell = rapid.SampledFrom(cells).Draw(r, "cell")
				w.terminal.Resize(window.X, window.Y)
				w.display.Reset(window.X, window.Y, trueColor)
				w.Images.Hear(keys.CellSize(w.kitty.Cell))
			case 2:
				w.Overlay, w.Menu = Overlay(rapid.IntRange(0, int(InviteOverlay)).Draw(r, "overlay")), "Back"
			case 3:
				recording = rapid.SampledFrom(recordings).Draw(r, "match")
			case 4:
				w.at = sim.Seat(rapid.IntRange(0, sim.MaxSeats).Draw(r, "seat"))
			case 5:
				w.Ghost.Alive, w.Ghost.FineX, w.Ghost.FineY = !w.Ghost.Alive, rapid.IntRange(0, 40*sim.Pixel).Draw(r, "ghost"), 9*sim.Pixel
			case 6:
				w.Images.Wanted = !w.Images.Wanted
			}
			w.Invalidate()
			advance(rapid.IntRange(1, 8).Draw(r, "ticks"), nil)
			w.checkImages(t, r, cache, now)
		}
		for _, w := range watchers {
			w.Images.Clear(&w.display)
			w.kitty.Take(w.display.Flush())
			if !w.kitty.Clean() || w.kitty.Images() > 0 {
				r.Fatalf("%d images are left", w.kitty.Images())
			}
		}
	})
}

// checkImages draws the view's present state on a terminal that has seen nothing else.
func (w *imageWatcher) checkImages(t *testing.T, r *rapid.T, cache *graphics.Cache, now tick) {
	fresh := newImageWatcher(t, cache, now.frame.Room.Game, w.at, w.display.Bounds().Size(), w.kitty.Cell)
	images := fresh.Images
	fresh.View = w.View
	fresh.Images, images.Wanted, fresh.camera.pictures, fresh.sprites = images, w.Images.Wanted, [2]screen.Picture{}, nil
	fresh.Invalidate()
	now.frame = again(now.frame)
	fresh.kitty.Take(fresh.settle(now))
	defer images.Clear(&fresh.display)

	got, want := w.kitty.Placements(), fresh.kitty.Placements()
	if !slices.Equal(got, want) || (len(got) > 1) != (w.fits && images.Wanted) {
		r.Fatalf("placed\n%v, not\n%v", got, want)
	}
	cell := w.kitty.Cell
	shown := image.Rect(w.layout.shown.Min.X*cell.X, w.layout.shown.Min.Y*cell.Y, w.layout.shown.Max.X*cell.X, w.layout.shown.Max.Y*cell.Y)
	for i, p := range got {
		if p.Z < -2 && !p.On.In(shown) || i == 0 && p.On != shown {
			r.Fatalf("%+v does not suit an arena of %v", p, shown)
		}
	}
	for y := range w.terminal.Height() {
		for x := range w.terminal.Width() {
			if got, want := appearance(w.terminal.CellAt(x, y)), appearance(fresh.terminal.CellAt(x, y)); got != want {
				r.Fatalf("cell %d,%d is %+v, not %+v:\n%s\n%s", x, y, got, want, w.terminal, fresh.terminal)
			}
		}
	}
}

func TestASpriteIsWhereItsGameSaysAndADialogCoversIt(t *testing.T) {
	t.Parallel()
	game := tanks.Game()
	game.Art = &sim.Art{
		Sheets:     []sim.Sheet{{Frames: 3, Width: 2 * sim.Pixel, Height: 2 * sim.Pixel, Draw: func(*image.RGBA, int) {}}},
		Background: func(*image.RGBA, string) {},
		Place: func(sprites []sim.Sprite, _ *sim.Scene, _ sim.Mode) []sim.Sprite {
			return append(sprites, sim.Sprite{Frame: 2, X: 10*sim.Pixel + sim.Pixel/2, Y: 7 * sim.Pixel}, sim.Sprite{}, sim.Sprite{X: -1 << 31})
		},
	}
	now, w := record(game, 0, 0, 1)[0], newImageWatcher(t, new(graphics.Cache), &game, 1, image.Pt(80, 24), image.Pt(10, 20))
	w.kitty.Take(w.settle(now))
	corner := image.Pt(10*w.layout.board.Min.X, 20*w.layout.board.Min.Y)
	placed := w.kitty.Placements()
	if placed[3].Z != -2 || placed[1].On != image.Rect(0, 0, 10, 10).Add(corner) || placed[1].Part != image.Rect(10, 10, 20, 20) ||
		placed[2].On != image.Rect(95, 60, 115, 80).Add(corner) || placed[2].Part != image.Rect(40, 0, 60, 20) {
		t.Errorf("from %v, placed %+v", corner, placed)
	}
	if !strings.Contains(w.terminal.String(), "@") {
		t.Error("a game with no marker of its own has no letter for it")
	}
	middle := w.layout.board.Min.Add(w.layout.board.Size().Div(2))
	for _, overlay := range []Overlay{HelpOverlay, NoOverlay} {
		w.Overlay = overlay
		w.Invalidate()
		w.kitty.Take(w.see(now))
		// The backgrounds are those that a terminal with cells has.
		cells := watcher{newViewer(&game, 1, 80, 24, trueColor), newTerminal(80, 24)}
		cells.Overlay = overlay
		_, _ = cells.terminal.Write(cells.see(now))
		for _, at := range []image.Point{middle, {0, 0}, {79, 23}, {70, 3}} {
			top, want := w.kitty.Top(at.X, at.Y), cells.terminal.CellAt(at.X, at.Y).Style.Bg
			if at == middle && overlay == NoOverlay {
				want = placed[0].Color
			}
			if color.RGBAModel.Convert(top.Color) != color.RGBAModel.Convert(want) {
				t.Errorf("with overlay %d, cell %v shows %+v, not %v", overlay, at, top, want)
			}
		}
	}
}

func TestTheLegendShowsSpritesBesideTheirNames(t *testing.T) {
	t.Parallel()
	game := withFlatArt(tanks.Game())
	now, w := record(game, 0, 0, 1)[0], newImageWatcher(t, new(graphics.Cache), &game, 1, image.Pt(80, 24), image.Pt(5, 10))
	w.Overlay = LegendOverlay
	w.kitty.Take(w.settle(now))
	rows := strings.Split(w.terminal.String(), "\n")
	y := slices.IndexFunc(rows, func(row string) bool { return strings.Contains(row, " "+game.Legend[1].Name+" ") })
	before, _, _ := strings.Cut(rows[y], game.Legend[1].Name)
	x := utf8.RuneCountInString(before) - 6
	upper, lower := w.kitty.Top(x, y), w.kitty.Top(x, y+1)
	if upper.Z != -1 || upper.Part.Union(lower.Part) != image.Rect(20, 0, 40, 20) || strings.ContainsAny(w.terminal.String(), "▀▄\u2802") {
		t.Errorf("%+v and %+v on\n%s", upper, lower, w.terminal)
	}
}

// The clock is fake, since the cache stops drawing once that has taken it too long.
func TestAFullRoomOfSpritesKeepsToItsBytes(t *testing.T) {
	t.Parallel()
	synctest.Test(t, checkFullRoomsBytes)
}

func checkFullRoomsBytes(t *testing.T) {
	const mostATick, mostAtFirst = 2000, 300_000
	cache := new(graphics.Cache)
	for _, game := range []sim.Game{tanks.Game(), snakes.Game()} {
		for mode := range game.Modes {
			if game.Modes[mode].Solo() {
				continue
			}
			recording := record(game, mode, mode%max(1, len(game.Maps)), 900)
			for _, window := range []image.Point{{46, 19}, {80, 24}, {200, 55}} {
				for _, seat := range []sim.Seat{1, sim.Nobody} {
					v := newImageViewer(cache, &game, seat, window, usualCell)
					first, mean := len(v.settle(recording[0])), meanBytes(v, recording)
					report := t.Logf
					if first > mostAtFirst || mean > mostATick || !v.Images.Showing() {
						report = t.Errorf
					}
					report("%s %s at %v, seat %d: %d bytes at first, then %d a tick", game.Name, game.Modes[mode].Name, window, seat, first, mean)
				}
			}
		}
	}
}

func TestViewersWithOneWindowShareTheirCommands(t *testing.T) {
	t.Parallel()
	game, cache := withFlatArt(tanks.Game()), new(graphics.Cache)
	placings, place := 0, game.Art.Place
	game.Art.Place = func(sprites []sim.Sprite, scene *sim.Scene, mode sim.Mode) []sim.Sprite {
		placings++
		return place(sprites, scene, mode)
	}
	early, late := newImageViewer(cache, &game, 0, image.Pt(80, 24), image.Pt(4, 8)), newImageViewer(cache, &game, 0, image.Pt(80, 24), image.Pt(4, 8))
	recording := record(game, 0, 0, 120)
	ofSprites := regexp.MustCompile(`a=p,i=\d\d?\d?,[^\x1b]*z=-([3-9]|\d\d)[^\x1b]*`)
	commands := func(sent []byte) string { return strings.Join(ofSprites.FindAllString(string(sent), -1), " ") }
	for i, tick := range recording {
		first := commands(early.settle(tick))
		if i < 60 {
			continue
		}
		if second := commands(late.settle(tick)); i > 60 && (first != second || first == "") {
			t.Fatalf("tick %d: %q and %q", i, first, second)
		}
	}
	if placings != len(recording) {
		t.Errorf("%d ticks were placed %d times", len(recording), placings)
	}
}

// reuse is again with a room's own frames, which keep their buffers.
func reuse(frames *room.FramePool, recorded *room.Frame) *room.Frame {
	if frames[1] != nil {
		frames[1].Scene = sim.Scene{} // or the recording's would be cleared
	}
	f := frames.Blank()
	f.Scene, f.Room, f.Tick, f.Round, f.Players = recorded.Scene, recorded.Room, recorded.Tick, recorded.Round, recorded.Players
	return f
}

func TestJoiningABusyRoundTakesUnder300KBBeforeTheFirstSprites(t *testing.T) {
	t.Parallel()
	synctest.Test(t, checkBusyRoundsBytes)
}

func checkBusyRoundsBytes(t *testing.T) {
	game := tanks.Game()
	var busiest tick
	var needed map[int]bool
	for _, now := range record(game, 0, 0, 900) {
		sheets := map[int]bool{}
		for _, sprite := range game.Art.Place(nil, &now.frame.Scene, game.Modes[0]) {
			sheets[sprite.Sheet] = true
		}
		if len(sheets) > len(needed) {
			busiest, needed = now, sheets
		}
	}
	busiest.kills = nil
	w, before := newImageWatcher(t, new(graphics.Cache), &game, 1, image.Pt(200, 55), usualCell), 0
	for ; !w.Images.Showing(); runtime.Gosched() {
		sent := w.see(busiest)
		w.kitty.Take(sent)
		before += len(sent)
		if !w.Images.Showing() && !w.Images.Busy() {
			t.Fatal("no sprites are on their way")
		}
	}
	first, rest := len(w.kitty.Placements()), w.settle(busiest)
	w.kitty.Take(rest)
	if before > 300_000 || w.kitty.Images() <= len(needed) || len(rest) > 0 && len(w.kitty.Placements()) <= first {
		t.Errorf("%d bytes went first, and %d images in all for %d sheets", before, w.kitty.Images(), len(needed))
	}
}

// BenchmarkSprites is BenchmarkTick for a room of eight, in cells and in sprites.
func BenchmarkSprites(b *testing.B) {
	game, cache := tanks.Game(), new(graphics.Cache)
	recording := record(game, 0, 0, 1800)
	for _, window := range []image.Point{{46, 19}, {80, 24}, {200, 55}} {
		for _, kind := range []string{"cells", "sprites"} {
			b.Run(fmt.Sprintf("%s at %dx%d", kind, window.X, window.Y), func(b *testing.B) {
				viewers, first := make([]*viewer, sim.MaxSeats), 0
				for i := range viewers {
					viewers[i] = newImageViewer(cache, &game, sim.Seat(i+1), window, usualCell)
					viewers[i].Images.Wanted = kind == "sprites"
					first = len(viewers[i].settle(recording[0]))
				}
				var now tick
				var frames room.FramePool
				drawn, sent := 0, 0
				for ; b.Loop(); drawn++ {
					if drawn%len(viewers) == 0 {
						now = recording[(1+drawn/len(viewers))%len(recording)]
						now.frame = reuse(&frames, now.frame)
					}
					sent += len(viewers[drawn%len(viewers)].see(now))
				}
				b.ReportMetric(float64(sent)/float64(drawn), "bytes/tick")
				b.ReportMetric(float64(first), "bytes/first")
			})
		}
	}
}
