package tui

import (
	"io"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
)

// An inputMsg is something from the terminal, on its way to a page.
type inputMsg struct{ tea.Msg }

// read goes on until the connection closes. The end of input does not end the
// session: someone may be watching with their input redirected.
func (s *session) read(input io.Reader, program *tea.Program) {
	defer s.containPanic()
	keys.Read(input, func(msg tea.Msg) {
		defer s.containPanic() // a lone Esc comes from a timer's goroutine
		if !s.intercept(msg) {
			program.Send(inputMsg{msg})
		}
	})
}

// intercept deals with steering, which changes nothing on the screen by itself
// and is too frequent to pass through the program. Keys stay in order: while the
// program has one in hand, the next follows it there.
func (s *session) intercept(msg tea.Msg) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended || s.inFlight == 0 && s.steer(msg) {
		return true
	}
	s.inFlight++
	return false
}

// steer reports whether it has used up a message.
func (s *session) steer(msg tea.Msg) bool {
	m, ok := s.top().(*match)
	steering := ok && m.steering()
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		if msg.Code >= tea.KeyCapsLock && msg.Code <= tea.KeyNumLock || msg.Code >= tea.KeyLeftShift && msg.Code <= tea.KeyIsoLevel5Shift {
			return true
		}
		place := s.layout.Place(msg.Key())
		if msg.Mod&tea.ModCtrl != 0 && (msg.Code == 'c' || place == "c" && msg.Code > unicode.MaxLatin1) {
			s.quit()
			return true
		}
		return steering && msg.Mod&(tea.ModCtrl|tea.ModAlt|tea.ModSuper) == 0 && s.pilot.Press(place, msg.IsRepeat)
	case tea.KeyReleaseMsg:
		if s.modes.releases {
			s.pilot.Release(s.layout.Place(msg.Key()))
		}
	case tea.BlurMsg:
		s.pilot.ReleaseAll()
	case tea.MouseMsg:
		if steering && s.modes.mouse {
			m.point(msg)
		}
	default:
		return steering // a paste
	}
	return true
}

// Init implements [tea.Model].
func (s *session) Init() tea.Cmd { return nil }

// View implements [tea.Model]. The writer draws, so there is nothing to return.
func (s *session) View() tea.View { return tea.View{} }

// Update implements [tea.Model].
func (s *session) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if input, ok := msg.(inputMsg); ok {
		s.handle(input.Msg)
	}
	return s, nil
}

func (s *session) handle(msg tea.Msg) {
	defer s.containPanic()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.ended && !s.steer(msg) {
		s.news = canvas.Span{}
		s.top().update(s.keyName(msg), msg)
		s.poll() // the next key is meant for wherever this one led
		s.dirty = true
		s.member.Nudge()
	}
	s.inFlight--
}

// unlocked runs something that may wait on the database. The game is drawn
// meanwhile, and later keys wait their turn.
func (s *session) unlocked(work func() error) error {
	s.mu.Unlock()
	defer s.mu.Lock()
	return work()
}
