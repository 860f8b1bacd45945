package ui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/time/rate"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// No hand asks for more commands than this. A flood of keys waits its turn.
const commandsPerSecond, commandBurst = 50, 100

// A Stack holds one player's pages, of which the top one is shown and gets the keys.
type Stack struct {
	ctx    context.Context
	window *Window
	pace   *rate.Limiter
	pages  []tea.Model
	// showing counts the changes of the top page.
	showing int
	// awaited counts the commands that keys are waiting for.
	awaited int
}

// A Waiter is a page that cannot take some keys until a [Loader] has answered.
type Waiter interface {
	// Waits reports whether a key, and so all that follow it, must wait.
	Waits(Key) bool
}

// A Typist is a page that may take letters as text. Anywhere else, they stand in for keys that a phone lacks.
type Typist interface {
	Typing() bool
}

// NewStack returns a stack that shows its news in a window. Open a page next.
func NewStack(ctx context.Context, window *Window) *Stack {
	return &Stack{ctx: ctx, window: window, pace: rate.NewLimiter(commandsPerSecond, commandBurst)}
}

// Top returns the page that is shown.
func (s *Stack) Top() tea.Model { return s.pages[len(s.pages)-1] }

// Typing reports whether the top page is a [Typist] at work.
func (s *Stack) Typing() bool {
	typist, ok := s.Top().(Typist)
	return ok && typist.Typing()
}

// AtFirst reports whether no page is left to go back to.
func (s *Stack) AtFirst() bool { return len(s.pages) == 1 }

// Open puts a page on top.
func (s *Stack) Open(page tea.Model) tea.Cmd {
	s.pages = append(s.pages, page)
	return s.show()
}

// Return closes every page above the lowest that stays, or all but the first.
func (s *Stack) Return(stays func(tea.Model) bool) tea.Cmd {
	return s.keep(1 + slices.IndexFunc(s.pages, stays))
}

func (s *Stack) keep(count int) tea.Cmd {
	s.pages = slices.Delete(s.pages, max(count, 1), len(s.pages))
	return s.show()
}

func (s *Stack) show() tea.Cmd {
	s.showing++
	return s.Run(s.Top().Init())
}

// Busy reports whether all input must wait for an answer.
func (s *Stack) Busy() bool { return s.awaited > 0 }

// Waits reports whether the top page is a [Waiter] that is not ready for some input.
func (s *Stack) Waits(input tea.Msg) bool {
	key, isKey := input.(Key)
	waiter, isWaiter := s.Top().(Waiter)
	return isKey && isWaiter && waiter.Waits(key)
}

// Update hands a message to the top page, or acts on an [Answer].
func (s *Stack) Update(msg tea.Msg) tea.Cmd {
	answer, ok := msg.(Answer)
	if !ok {
		return s.tell(msg)
	}
	if answer.awaited {
		s.awaited--
	}
	if answer.showing != s.showing {
		return nil
	}
	cmd := s.act(answer.Msg)
	return tea.Batch(cmd, s.Run(tea.Sequence(answer.rest...)))
}

func (s *Stack) act(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case nil:
	case error:
		s.window.News = canvas.Bad.Span(msg.Error())
	case News:
		s.window.News = canvas.Span(msg)
	case openMsg:
		return s.Open(msg.page)
	case closeMsg:
		return tea.Batch(s.keep(len(s.pages)-1), s.Run(msg.then))
	case backgroundMsg:
		return s.start(msg.cmd, false)
	case tea.BatchMsg:
		cmds := make([]tea.Cmd, len(msg))
		for i, cmd := range msg {
			cmds[i] = s.Run(cmd)
		}
		return tea.Batch(cmds...)
	default:
		return s.tell(msg)
	}
	return nil
}

func (s *Stack) tell(msg tea.Msg) tea.Cmd {
	page, cmd := s.Top().Update(msg)
	s.pages[len(s.pages)-1] = page
	return s.Run(cmd)
}
