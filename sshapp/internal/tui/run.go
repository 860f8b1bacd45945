package tui

import (
	"context"
	"io"
	"runtime/debug"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"golang.org/x/time/rate"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/hub"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
	"github.com/hovershell/hovershell/sshapp/internal/pages"
	"github.com/hovershell/hovershell/sshapp/internal/prefs"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// A session is one player's terminal, from the first drawing to the last.
type session struct {
	member  *hub.Member
	link    Link
	program *tea.Program
	cancel  context.CancelFunc
	term    string
	guess   screen.Look
	marks   *marks // nil unless the client asked for them

	mu       sync.Mutex
	ended    bool
	farewell string
	exitCode int
	// warnedAt is when Ctrl+C was last answered with a warning.
	warnedAt time.Time

	// typed is the input that the pages have yet to take. The reader waits on taken
	// while it is full.
	typed []tea.Msg
	taken sync.Cond
	taps  *rate.Limiter

	env   pages.Env
	stack *ui.Stack
	match *match // nil in the lobby
	pilot keys.Pilot

	notice notice
	quoted quotedLine
	// title is the window's while the player is being called back, or else empty.
	title string

	events []room.Event
	latest *room.Frame
	seat   sim.Seat

	display screen.Display
	modes   modes
	probe   widthProbe
	sprites sprites
	size    Size
	resized bool
	// repaints has a token while Ctrl+L waits its turn, and damaged is set once that has come.
	repaints chan struct{}
	damaged  bool
	// dirty means that something other than the frame has changed.
	dirty bool
	sheet sheet
}

// Run plays a visit on a terminal until the player leaves, the visit is closed
// or ctx ends. It restores the terminal's modes, also after a panic, and returns
// the line to leave on the screen.
func Run(ctx context.Context, visit *arcade.Visit, terminal Terminal, start request.Screen) (farewell string, exitCode int) {
	return newSession(ctx, visit, terminal, start).play(terminal)
}

func (s *session) play(terminal Terminal) (farewell string, exitCode int) {
	defer s.cancel()
	var helpers sync.WaitGroup
	helpers.Go(func() { _, _ = s.program.Run() }) // it only ever ends with ctx
	helpers.Go(func() { s.follow(terminal.Resizes) })
	go s.read(terminal)
	s.write()

	s.mu.Lock()
	s.end("", 0)
	s.dropNotice()
	cleared := s.clearSprites()
	s.mu.Unlock()
	if restore := cleared + s.modes.change(modes{}); restore != "" {
		_, _ = io.WriteString(s.link, restore) // if it fails, there is no terminal left to restore
	}
	s.awaitWidth()
	s.awaitSprites()
	s.cancel()
	helpers.Wait()
	return s.farewell, s.exitCode
}

func newSession(ctx context.Context, visit *arcade.Visit, terminal Terminal, start request.Screen) *session {
	ctx, cancel := context.WithCancel(ctx)
	s := &session{
		cancel: cancel,
		member: visit.Member, link: terminal.Link, term: terminal.Term, guess: prefs.Guess(terminal.Term, terminal.Env), marks: newMarks(terminal.Env),
		env: pages.Env{Ctx: ctx, Visit: visit}, size: terminal.Size, resized: true, dirty: true,
		repaints: make(chan struct{}, 1), taps: rate.NewLimiter(tapsPerSecond, tapBurst),
	}
	s.taken.L, s.probe.wanted = &s.mu, terminal.Answers
	s.program = tea.NewProgram(s,
		tea.WithContext(ctx), tea.WithInput(nil), tea.WithOutput(io.Discard), tea.WithEnvironment([]string{}),
		tea.WithColorProfile(colorprofile.NoTTY), tea.WithoutRenderer(), tea.WithFPS(1), tea.WithoutSignalHandler())
	s.pilot.Send = s.member.Input
	s.startSprites(terminal)
	s.useSettings(visit.Settings())
	s.stack = ui.NewStack(ctx, &s.env.Window)
	s.run(s.stack.Open(pages.Title(&s.env)))
	s.poll()
	switch {
	case start.Admin:
		s.run(s.stack.Open(pages.Admin(&s.env)))
	case start.Tournament != "" && s.match == nil:
		s.run(s.stack.Open(pages.Tournament(&s.env, start.Tournament)))
	case start.Join == nil && start.Replay == "" && s.match == nil:
		s.run(s.stack.Run(pages.Greet(&s.env, start.User)))
	}
	return s
}

// end stops the session. The first reason given is the one that counts.
func (s *session) end(farewell string, exitCode int) {
	if !s.ended {
		s.ended, s.farewell, s.exitCode = true, farewell, exitCode
		s.member.Nudge()
		s.taken.Broadcast()
	}
}

func (s *session) quit() { s.end("Thanks for playing.", 0) }

// containPanic ends this session alone. Defer it before taking the lock.
func (s *session) containPanic() {
	if value := recover(); value != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.fail(ui.Panic{Value: value, Stack: debug.Stack()})
	}
}

func (s *session) fail(fault ui.Panic) {
	s.env.Visit.Arcade.Log.Error("terminal session failed", "panic", fault.Value, "stack", string(fault.Stack))
	s.end("Something went wrong in your session, so it was closed. Your stats are kept.", 1)
}
