package tui

import (
	"image"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/kitty"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
	"github.com/hovershell/hovershell/sshapp/internal/graphics"
)

// dots is tanks with a sprite for each piece. Its background takes several chunks.
func dots() sim.Game {
	game := tanks.Game()
	dot := sim.Sheet{Frames: 1, Width: sim.Pixel, Height: sim.Pixel, Draw: func(*image.RGBA, int) {}}
	game.Name, game.Art = "dots", &sim.Art{
		Sheets: []sim.Sheet{dot}, Own: dot, Map: game.Art.Map,
		Background: func(picture *image.RGBA, _ string) {
			for i, noise := 0, uint32(1); i < 80_000; i++ {
				noise = noise*1664525 + 1013904223
				picture.Pix[i] = uint8(noise>>24)&0xc0 | uint8(i%4/3*255)
			}
		},
		Place: func(sprites []sim.Sprite, scene *sim.Scene, _ sim.Mode) []sim.Sprite {
			for _, e := range scene.Entities {
				sprites = append(sprites, sim.Sprite{X: e.X, Y: e.Y})
			}
			return sprites
		},
	}
	return game
}

var dotsRoom = room.Request{Room: "den", Options: spec.Options{Game: "dots", Map: "crossfire", Bots: room.NoBots, Seats: 1}}

// An imagePlayer has a terminal with the kitty graphics protocol, on a link that a test controls.
type imagePlayer struct {
	*player
	slow  atomic.Bool
	spare atomic.Int64
}

func (p *imagePlayer) Spare() int          { return int(p.spare.Load()) }
func (p *imagePlayer) Slow(time.Time) bool { return p.slow.Load() }

// withImages leaves the terminal's answers waiting.
func (w *world) withImages(name, term string, wanted *room.Request) *imagePlayer {
	p, visit := new(imagePlayer), w.member(name)
	p.spare.Store(4 << 10)
	if wanted != nil {
		w.must(visit.Join(*wanted))
	}
	w.cell = image.Pt(9, 18)
	p.player = w.connect(visit, Terminal{Term: term, Answers: true, Images: new(graphics.Cache), Bandwidth: p}, request.Screen{Join: wanted})
	w.cell = image.Point{}
	return p
}

// answer sends what the terminal has to say, a byte at a time.
func (p *imagePlayer) answer() (said bool) {
	p.guard.Lock()
	answers := p.answers
	p.answers = ""
	p.guard.Unlock()
	for i := range len(answers) {
		_, err := io.WriteString(p.keys, answers[i:i+1])
		p.must(err)
	}
	p.pass(aTick)
	return answers != ""
}

func (p *imagePlayer) settle() {
	for p.answer() {
	}
	p.pass(time.Second)
}

// has checks for sprites on the screen, and for images that the terminal keeps. It returns the background.
func (p *imagePlayer) has(sprites, images bool) (background kitty.Placement) {
	p.Helper()
	p.guard.Lock()
	defer p.guard.Unlock()
	placed := p.kitty.Placements()
	if len(placed) > 1 != sprites || p.kitty.Clean() == sprites || p.kitty.Images() > 0 != images {
		p.Fatalf("%d placements of %d images, on\n%s", len(placed), p.kitty.Images(), p.emulator)
	}
	if sprites && strings.ContainsAny(p.emulator.String(), "▀▄") {
		p.Fatalf("cells are left on\n%s", p.emulator)
	}
	return append(placed, background)[0]
}

func TestSpritesFollowTheWindowAndLeaveWithThePlayer(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.withImages("ada", "xterm", &dotsRoom)
		ada.sees("WASD", "@") // in cells, with no wait for the answers
		ada.settle()
		first, uploaded := ada.has(true, true), ada.kitty.Uploaded
		ada.lacks("@")

		ada.resize(104, 26)
		ada.has(false, true)
		ada.settle()
		if moved := ada.has(true, true); moved.On == first.On || ada.kitty.Uploaded-uploaded > uploaded/10 {
			w.Errorf("the board went from %v to %v, for %d more bytes", first.On, moved.On, ada.kitty.Uploaded-uploaded)
		}
		ada.guard.Lock()
		ada.kitty.Cell = image.Pt(6, 12)
		ada.guard.Unlock()
		ada.resize(104, 26)
		ada.settle()
		if smaller := ada.has(true, true); smaller.Part.Size().Mul(3) != first.Part.Size().Mul(2) {
			w.Errorf("a smaller font took the background from %v to %v", first.Part, smaller.Part)
		}
		ada.press("\x0c")
		ada.settle()
		ada.has(true, true)

		ada.press(esc)
		ada.choose("Settings")
		ada.has(false, true)
		ada.press(esc)
		ada.has(true, true)
		ada.press(esc)
		ada.choose("Leave the room")
		ada.has(false, false)
	}, dots())
}

func TestNoEndOfASessionLeavesAnImage(t *testing.T) {
	inWorld(t, func(w *world) {
		for name, end := range map[string]func(*imagePlayer){
			"quits":   func(p *imagePlayer) { p.press(ctrlC) },
			"stopped": func(p *imagePlayer) { p.hangUp() },
			"closed":  func(p *imagePlayer) { p.visit.Close() },
			"midway": func(p *imagePlayer) {
				p.press("\x0c")
				p.answer()
				p.has(false, true)
				p.press(ctrlC)
			},
		} {
			wanted := dotsRoom
			wanted.Room = name
			p := w.withImages(name, "xterm", &wanted)
			p.settle()
			p.has(true, true)
			p.spare.Store(1)
			end(p)
			<-p.done
			p.has(false, false)
		}
	}, dots())
}

func TestOnlyATerminalThatSaysSoGetsSprites(t *testing.T) {
	inWorld(t, func(w *world) {
		mute := w.withImages("mute", "xterm-kitty", &dotsRoom)
		w.pass(5 * time.Second)
		if sent := strings.Join(mute.sent(), ""); strings.Contains(sent, "\x1b_") {
			w.Error("a terminal that has not answered was sent the protocol")
		}
		mute.settle() // late, and no key
		mute.has(true, true)
		mute.lacks("Back to the game")
		mute.lacks("OK")

		watching := room.Request{Room: "den", Watch: true}
		tmux := w.withImages("tmux", "xterm-kitty", &watching)
		tmux.guard.Lock()
		tmux.kitty.Multiplexer = true
		tmux.guard.Unlock()
		tmux.settle()
		tmux.resize(100, 30)
		tmux.settle()
		tmux.has(false, false)

		spectator := w.withImages("bob", "linux", &watching)
		spectator.settle()
		spectator.has(true, true)
		spectator.sees("mute")
	}, dots())
}

func TestTheQueryIsPaintedOverAndItsAnswerIsNotLeftForTheShell(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.withImages("ada", "xterm", nil)
		before := ada.screen()
		ada.sent()
		ada.answer()
		// Some terminals print what they do not know.
		printing := vt.NewEmulator(80, 24)
		_, _ = printing.WriteString(strings.ReplaceAll(strings.Join(ada.sent(), ""), "\x1b_", "printed"))
		if strings.Contains(printing.String(), "a=q") || ada.screen() != before {
			w.Errorf("the query left\n%s", printing)
		}
		ada.press(ctrlC)
		w.pass(time.Second)
		select {
		case <-ada.done:
			w.Fatal("ended with the answer on its way")
		default:
		}
		asked := time.Now()
		ada.answer()
		<-ada.done
		if time.Since(asked) > aTick {
			w.Error("did not end with the answer")
		}
	})
}

func TestASlowLinkGetsCellsUnlessThePlayerInsists(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.withImages("ada", "xterm", &dotsRoom)
		ada.spare.Store(0)
		ada.settle()
		ada.has(false, false)
		ada.spare.Store(4 << 10)
		ada.settle()
		ada.has(true, true)
		ada.slow.Store(true)
		ada.spare.Store(0)
		ada.settle()
		ada.has(false, false)
		ada.sees("@")

		change := func() {
			ada.press(esc)
			ada.choose("Settings")
			ada.moveTo("Arena")
			ada.press(right, esc)
			ada.settle()
		}
		change()
		ada.has(true, true)
		ada.slow.Store(false)
		change()
		ada.has(false, false)
	}, dots())
}

func TestArtThatFailsGivesCells(t *testing.T) {
	game := dots()
	game.Art.Place = func([]sim.Sprite, *sim.Scene, sim.Mode) []sim.Sprite { panic("a fault in the game") }
	inWorld(t, func(w *world) {
		ada := w.withImages("ada", "xterm", &dotsRoom)
		ada.settle()
		ada.has(false, false)
		ada.sees("WASD", "@")
	}, game)
}

func TestAPausedReplayGetsSprites(t *testing.T) {
	inWorld(t, func(w *world) {
		ada, player := w.withImages("ada", "xterm", nil), samplePlayer(t, "tanks-ffa", 12*time.Second)
		player.Room().Game.Art, player.Wake = dots().Art, ada.visit.Nudge
		w.must(player.Pause(true))
		ada.settle()
		ada.visit.Send(room.Event{Kind: room.Custom, Payload: player})
		ada.settle()
		ada.has(true, true)
		ada.press(left, "3", left)
		ada.has(true, true)
		ada.press(esc)
		ada.has(false, false)
	})
}

func TestTheSessionAfterALostLinkRemovesTheOldSprites(t *testing.T) {
	inWorld(t, func(w *world) {
		lost := w.withImages("ada", "xterm", &dotsRoom)
		lost.settle()
		lost.has(true, true)
		next := strings.Join(w.menu("bob").sent(), "")
		lost.guard.Lock()
		defer lost.guard.Unlock()
		lost.kitty.Take([]byte(next))
		if !lost.kitty.Clean() {
			w.Error("the old images cover the new session")
		}
		lost.kitty = nil
	}, dots())
}

func TestACellSizeThatNobodyAskedForIsIgnored(t *testing.T) {
	inWorld(t, func(w *world) {
		ada := w.withImages("ada", "xterm", &dotsRoom)
		ada.settle()
		before := ada.has(true, true)
		for _, size := range []string{"\x1b[6;0;0t", "\x1b[6;12;6t"} {
			ada.press(size)
			w.pass(time.Second)
			if after := ada.has(true, true); after.On != before.On {
				w.Errorf("%q took the board from %v to %v", size, before.On, after.On)
			}
		}
	}, dots())
}
