package tui

import (
	"context"
	"flag"
	"image"
	"io"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/kitty"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
	"github.com/hovershell/hovershell/store"
)

var update = flag.Bool("update", false, "rewrite the golden screens")

const (
	enter, tab, backspace, ctrlC = "\r", "\t", "\x7f", "\x03"
	esc                          = "\x1b[27u"
	up, down, right, left        = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
	pageUp, pageDown             = "\x1b[5~", "\x1b[6~"

	// aTick is long enough for a tick of any game here.
	aTick = 100 * time.Millisecond
)

// A world is a real arcade, with its rooms and database, on a fake clock.
type world struct {
	*testing.T
	arcade *arcade.Arcade
	data   string
	// cell, unless it is zero, gives the next terminal the kitty graphics protocol.
	cell image.Point

	mu     sync.Mutex
	inputs []sim.Input // each change of what seat 1 was doing
	kills  []sim.Kill  // for the next step to report
}

// watched is a real match whose inputs are noted, and whose kills can be staged.
type watched struct {
	sim.Match
	world *world
}

func (m watched) Step(inputs *sim.BySeat[sim.Input]) []sim.Kill {
	w := m.world
	w.mu.Lock()
	defer w.mu.Unlock()
	input := inputs[1]
	input.Seq = 0
	if len(w.inputs) == 0 || input != w.inputs[len(w.inputs)-1] {
		w.inputs = append(w.inputs, input)
	}
	kills := append(w.kills, m.Match.Step(inputs)...) //nolint:gocritic // the staged kills are used up
	w.kills = nil
	return kills
}

func (w *world) watch(game sim.Game) sim.Game {
	newMatch := game.New
	game.New = func(settings sim.Settings) sim.Match {
		settings.Seed = 1
		return watched{newMatch(settings), w}
	}
	return game
}

// inWorld serves tanks and snakes, and any other games that are given.
func inWorld(t *testing.T, test func(*world), others ...sim.Game) {
	t.Parallel()
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		log := slog.New(slog.DiscardHandler)
		db, err := store.Open(dir, log)
		if err != nil {
			t.Fatal(err)
		}
		w, recorder := &world{T: t, data: dir}, arcade.Recorder{Store: db, Replays: site.Replays(db, dir)}
		hub := hub.New(engine.New(engine.Config{
			Games:  append([]sim.Game{w.watch(tanks.Game()), w.watch(snakes.Game())}, others...),
			OnKill: recorder.Kill, OnResult: func(result room.Result) { w.arcade.Played(result) }, Record: true,
		}))

		w.arcade = arcade.New(arcade.Config{
			Hub: hub, Store: db, Replays: recorder.Replays, Log: log, Name: "Test Arcade", MOTD: "Tournament on Friday.",
			Address: arcade.Address{SSHHost: "play.example.com", SSHPort: 22, WebURL: "https://play.example.com"},
		})
		w.must(w.arcade.Tournaments.Open(t.Context()))
		t.Cleanup(func() {
			hub.Close("closed")
			w.arcade.Tournaments.Close()
			recorder.Replays.Close()
			if err := db.Close(); err != nil {
				t.Error(err)
			}
		})
		test(w)
	})
}

func (w *world) pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) kill(killer, victim sim.Seat) {
	w.mu.Lock()
	w.kills = append(w.kills, sim.Kill{Killer: killer, Victim: victim})
	w.mu.Unlock()
	w.pass(aTick)
}

// input returns what seat 1 is doing.
func (w *world) input() sim.Input {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.inputs[len(w.inputs)-1]
}

// admit lets in the holder of a key, or with none a guest.
func (w *world) admit(key string) *arcade.Visit {
	w.Helper()
	arrival := accounts.Arrival{Addr: netip.MustParseAddr("192.0.2.1"), Via: accounts.ViaSSH, Key: key, Label: "ssh-ed25519"}
	caller, err := w.arcade.Identify(w.Context(), arrival)
	w.must(err)
	visit, err := w.arcade.Admit(caller)
	w.must(err)
	w.Cleanup(visit.Close)
	return visit
}

func (w *world) member(name string) *arcade.Visit {
	w.Helper()
	visit := w.admit("SHA256:key-of-" + name)
	if visit.CanRegister() {
		w.must(visit.Register(w.Context(), name, false))
	}
	return visit
}

// duel is a room in which nothing moves unless a test moves it.
func duel(seats int) room.Request {
	return room.Request{Room: "duel", Options: spec.Options{Game: "tanks", Map: "crossfire", Bots: room.NoBots, Seats: seats}}
}

// play opens a terminal that goes straight to a room.
func (w *world) play(name string, wanted room.Request) *player {
	w.Helper()
	visit := w.member(name)
	w.must(visit.Join(wanted))
	return w.connect(visit, Terminal{}, request.Screen{Join: &wanted})
}

func (w *world) menu(name string) *player {
	return w.connect(w.member(name), Terminal{}, request.Screen{})
}

// A player is a session, on an emulated terminal.
type player struct {
	*world
	visit   *arcade.Visit
	session *session
	keys    *io.PipeWriter
	resizes chan Size
	hangUp  context.CancelFunc
	done    chan struct{}

	farewell string
	exitCode int

	inStep atomic.Bool

	guard    sync.Mutex
	emulator *vt.Emulator
	// kitty is nil, or stands before the emulator and has answers that wait to be sent.
	kitty   *kitty.Terminal
	answers string
	writes  []string
	behind  bool
	// pushed counts the keyboard modes that are in force.
	pushed int
}

func (w *world) connect(visit *arcade.Visit, terminal Terminal, start request.Screen) *player {
	ctx, cancel := context.WithCancel(w.Context())
	input, keys := io.Pipe()
	p := &player{world: w, visit: visit, keys: keys, resizes: make(chan Size), hangUp: cancel, done: make(chan struct{}), emulator: vt.NewEmulator(80, 24)}
	if w.cell != (image.Point{}) {
		p.kitty = kitty.New(w.T, p.emulator, w.cell)
		p.kitty.Name = "ghostty 1.1.3"
	}
	terminal.Input, terminal.Link, terminal.Size, terminal.Resizes = input, p, Size{80, 24}, p.resizes
	p.session = newSession(ctx, visit, terminal, start)
	go func() {
		defer close(p.done)
		p.farewell, p.exitCode = p.session.play(terminal)
	}()
	w.Cleanup(func() {
		cancel()
		<-p.done
		_ = keys.Close()
		time.Sleep(time.Second) // the last tick of a live page
	})
	w.pass(aTick)
	return p
}

func (p *player) Write(data []byte) (int, error) {
	p.guard.Lock()
	defer p.guard.Unlock()
	p.writes = append(p.writes, string(data))
	p.pushed += strings.Count(string(data), releasesOn) - strings.Count(string(data), releasesOff)
	if p.kitty != nil {
		p.answers += p.kitty.Take(data)
		return len(data), nil
	}
	// A test answers by itself, and the emulator would block on an answer that nobody reads.
	_, err := p.emulator.WriteString(strings.ReplaceAll(string(data), ansi.RequestCursorPositionReport, ""))
	return len(data), err
}

func (p *player) Ready() bool {
	p.guard.Lock()
	defer p.guard.Unlock()
	return !p.behind
}

func (p *player) KeepStep(wanted bool) { p.inStep.Store(wanted) }

func (p *player) Flush() {}

func (p *player) releasesAskedFor() bool {
	p.guard.Lock()
	defer p.guard.Unlock()
	return p.pushed != 0
}

// sent returns the writes since the last call.
func (p *player) sent() []string {
	p.guard.Lock()
	defer p.guard.Unlock()
	writes := p.writes
	p.writes = nil
	return writes
}

// press sends each packet, and waits for its effect.
func (p *player) press(packets ...string) {
	for _, packet := range packets {
		_, err := io.WriteString(p.keys, packet)
		p.must(err)
		p.pass(aTick)
	}
}

// ask runs a command as if the top page had returned it.
func (p *player) ask(cmd tea.Cmd) {
	p.session.mu.Lock()
	p.session.run(p.session.stack.Run(cmd))
	p.session.mu.Unlock()
	p.pass(aTick)
}

// choose moves down to the row with each label in turn, and presses Enter.
func (p *player) choose(labels ...string) {
	p.Helper()
	for _, label := range labels {
		p.moveTo(label)
		p.press(enter)
	}
}

func (p *player) moveTo(label string) {
	p.Helper()
	for range 20 {
		if strings.Contains(p.screen(), "► "+label) || strings.Contains(p.screen(), "> "+label) {
			return
		}
		p.press(down)
	}
	p.Fatalf("no row %q in\n%s", label, p.screen())
}

func (p *player) resize(width, height int) {
	p.guard.Lock()
	p.emulator.Resize(width, height)
	p.guard.Unlock()
	p.resizes <- Size{width, height}
	p.pass(aTick)
}

func (p *player) screen() string {
	p.guard.Lock()
	defer p.guard.Unlock()
	return p.emulator.String() + "\n"
}

func (p *player) sees(texts ...string) {
	p.Helper()
	for _, text := range texts {
		if !strings.Contains(p.screen(), text) {
			p.Fatalf("%q is not on the screen:\n%s", text, p.screen())
		}
	}
}

func (p *player) lacks(text string) {
	p.Helper()
	if strings.Contains(p.screen(), text) {
		p.Fatalf("%q is on the screen:\n%s", text, p.screen())
	}
}

// picture is the screen, with shading for the walls: blanks in a light colour. A reversed blank is solid.
func (p *player) picture() string {
	p.guard.Lock()
	defer p.guard.Unlock()
	var picture strings.Builder
	for y := range p.emulator.Height() {
		var row strings.Builder
		for x := range p.emulator.Width() {
			cell := p.emulator.CellAt(x, y)
			switch {
			case cell.Content == " " && cell.Style.Attrs&uv.AttrReverse != 0:
				row.WriteString("█")
			case cell.Content == " " && p.isScenery(x, y):
				row.WriteString("▒")
			default:
				row.WriteString(cell.Content)
			}
		}
		picture.WriteString(strings.TrimRight(row.String(), " ") + "\n")
	}
	return picture.String()
}

// isScenery reports whether a cell's background is light, and is not that of some text, as a menu's chosen row is.
func (p *player) isScenery(x, y int) bool {
	background := p.emulator.CellAt(x, y).Style.Bg
	if background == nil {
		return false
	}
	for other := range p.emulator.Width() {
		if cell := p.emulator.CellAt(other, y); cell.Style.Bg == background && strings.Trim(cell.Content, " ▀▄") != "" {
			return false
		}
	}
	red, _, blue, _ := background.RGBA()
	return red > 0x3000 || blue > 0x7000
}

func (p *player) golden(name string) {
	p.Helper()
	got := p.picture()
	path := filepath.Join("testdata", name+".txt")
	if *update {
		p.must(os.WriteFile(path, []byte(got), 0o644))
	}
	want, err := os.ReadFile(path)
	p.must(err)
	if got != string(want) {
		p.Errorf("%s differs (-update rewrites it). Got:\n%s\nWant:\n%s", path, got, want)
	}
}
