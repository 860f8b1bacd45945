package tui

import (
	"context"
	"io"
	"runtime/debug"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/chatlog"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
	"github.com/hovershell/hovershell/sshapp/internal/prefs"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// Start says where a session begins. The zero value is the title menu.
type Start struct {
	// User is the SSH user name, which is proposed as a newcomer's name.
	User string
	// Join is the request with which the visit has already joined a room.
	Join *room.Request
	// Admin opens the admin screen.
	Admin bool
}

// A session is one player's terminal, from the first drawing to the last.
type session struct {
	ctx    context.Context
	visit  *arcade.Visit
	member *room.Member
	link   Link
	guess  screen.Look
	marks  *marks // nil unless the client asked for them

	mu       sync.Mutex
	inFlight int // messages handed to the program and not yet dealt with
	ended    bool
	farewell string
	exitCode int

	pages []page
	match *match // nil in the lobby
	// news is an answer or a warning, shown until the next key.
	news   canvas.Span
	log    chatlog.Log
	pilot  keys.Pilot
	queued bool // waiting for a seat
	saved  prefs.Saved
	layout keys.Layout

	events        []room.Event
	latest, drawn *room.Frame
	seat          sim.Seat

	display screen.Display
	modes   modes
	size    Size
	resized bool
	// dirty means that something other than the frame has changed.
	dirty      bool
	refreshed  liveSheet
	refreshDue time.Time
}

// Run plays a visit on a terminal until the player leaves, the visit is closed
// or ctx ends. It restores the terminal's modes, also after a panic, and returns
// the line to leave on the screen.
func Run(ctx context.Context, visit *arcade.Visit, terminal Terminal, start Start) (farewell string, exitCode int) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := newSession(ctx, visit, terminal, start)
	program := tea.NewProgram(s,
		tea.WithContext(ctx), tea.WithInput(nil), tea.WithOutput(io.Discard), tea.WithEnvironment([]string{}),
		tea.WithColorProfile(colorprofile.NoTTY), tea.WithoutRenderer(), tea.WithFPS(1), tea.WithoutSignalHandler())

	var helpers sync.WaitGroup
	helpers.Go(func() { _, _ = program.Run() }) // it only ever ends with ctx
	helpers.Go(func() { s.follow(terminal.Resizes) })
	go s.read(terminal.Input, program)
	s.write()

	s.mu.Lock()
	s.end("", 0)
	s.mu.Unlock()
	if restore := s.modes.change(modes{}); restore != "" {
		_, _ = io.WriteString(s.link, restore) // if it fails, there is no terminal left to restore
	}
	cancel()
	helpers.Wait()
	return s.farewell, s.exitCode
}

func newSession(ctx context.Context, visit *arcade.Visit, terminal Terminal, start Start) *session {
	s := &session{
		ctx: ctx, visit: visit, member: visit.Member, link: terminal.Link, guess: prefs.Guess(terminal.Term, terminal.Env),
		marks: newMarks(terminal.Env), size: terminal.Size, resized: true, dirty: true,
		queued: start.Join != nil && start.Join.Queue,
	}
	s.pilot.Send = s.member.Input
	s.loadSettings()
	s.open(&title{session: s})
	switch {
	case start.Admin:
		s.open(&admin{session: s})
	case start.Join == nil:
		s.greet(start.User)
	}
	s.poll()
	return s
}

// follow passes on resizes, and the end of the context.
func (s *session) follow(resizes <-chan Size) {
	for {
		select {
		case size, open := <-resizes:
			if !open {
				resizes = nil
				continue
			}
			s.mu.Lock()
			s.size, s.resized, s.dirty = size, true, true
			s.mu.Unlock()
			s.member.Nudge()
		case <-s.ctx.Done():
			s.mu.Lock()
			s.poll() // a reason may be waiting
			s.end("", 0)
			s.mu.Unlock()
			return
		}
	}
}

// end stops the session. The first reason given is the one that counts.
func (s *session) end(farewell string, exitCode int) {
	if !s.ended {
		s.ended, s.farewell, s.exitCode = true, farewell, exitCode
		s.member.Nudge()
	}
}

func (s *session) games() []sim.Game { return s.visit.Arcade.Hub.Games() }

func (s *session) quit() { s.end("Thanks for playing.", 0) }

// containPanic ends this session alone. Defer it before taking the lock.
func (s *session) containPanic() {
	if fault := recover(); fault != nil {
		s.visit.Arcade.Log.Error("terminal session failed", "panic", fault, "stack", string(debug.Stack()))
		s.mu.Lock()
		defer s.mu.Unlock()
		s.end("Something went wrong in your session, so it was closed. Your stats are kept.", 1)
	}
}
