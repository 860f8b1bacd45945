package tui

import (
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/graphics"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
	"github.com/hovershell/hovershell/sshapp/internal/pages"
)

// maxTyped bounds the input that waits for the pages. The rest stays unread.
const maxTyped = 512

// read goes on until the connection closes. The end of input does not end the
// session: someone may be watching with their input redirected.
func (s *session) read(terminal Terminal) {
	defer s.containPanic()
	keys.Read(terminal.Input, func(msg tea.Msg) {
		defer s.containPanic() // a lone Esc comes from a timer's goroutine
		if _, pressed := msg.(tea.KeyPressMsg); pressed && terminal.Presses != nil {
			terminal.Presses.Add(1)
		}
		if s.receive(msg) {
			s.program.Send(typedMsg{})
		}
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.probe.stop() // no answer can come
	s.sprites.deaf = true
	s.sprites.notify()
}

// receive deals with steering, which changes nothing on the screen by itself and is
// too frequent to pass through the program. Keys stay in order: while one waits, or
// has yet to lead somewhere, the next is queued. It reports whether the queue is new.
func (s *session) receive(msg tea.Msg) (first bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if report, ok := msg.(tea.CursorPositionMsg); ok {
		s.handleCursorReport(report.X)
		return false
	}
	if graphics.IsAnswer(msg) {
		s.hearAboutSprites(msg)
		return false
	}
	if _, pressed := msg.(tea.KeyPressMsg); pressed && s.title != "" {
		s.title = ""
		s.changed()
	}
	for len(s.typed) >= maxTyped && !s.ended {
		s.taken.Wait()
	}
	if s.ended || len(s.typed) == 0 && !s.stack.Busy() && s.steer(msg) {
		return false
	}
	s.typed = append(s.typed, msg)
	return len(s.typed) == 1
}

// steer reports whether it has used up a message.
func (s *session) steer(msg tea.Msg) bool {
	m, ok := s.stack.Top().(*match)
	steering := ok && m.steering()
	held := steering && s.modes.releases && m.playing
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		if msg.Code >= tea.KeyCapsLock && msg.Code <= tea.KeyNumLock || msg.Code >= tea.KeyLeftShift && msg.Code <= tea.KeyIsoLevel5Shift {
			return true
		}
		place := s.env.Layout.Place(msg.Key())
		if isControl(msg, place, 'c') {
			s.interrupt(msg.IsRepeat)
			return true
		}
		if isControl(msg, place, 'l') {
			s.askForRepaint()
			return true
		}
		return ok && m.steers(msg) && s.pilot.Press(place, msg.IsRepeat)
	case keys.Reporting:
		s.pilot.Releases = held
	case tea.KeyReleaseMsg:
		if held {
			s.pilot.Release(s.env.Layout.Place(msg.Key()))
		}
	case tea.BlurMsg:
		s.pilot.ReleaseAll()
	case tea.MouseMsg:
		if s.isTap(msg) {
			return false
		}
		if _, wheel := msg.(tea.MouseWheelMsg); !wheel && steering && s.modes.mouse == aiming {
			m.point(msg)
		}
	default:
		return steering // a paste
	}
	return true
}

// isControl reports whether a press is Ctrl with a letter or, in another alphabet, with the key at its place.
func isControl(press tea.KeyPressMsg, place string, letter rune) bool {
	return press.Mod&tea.ModCtrl != 0 && (press.Code == letter || place == string(letter) && press.Code > unicode.MaxLatin1)
}

// secondInterruptTime is how long after its warning Ctrl+C leaves a seat that is at stake.
const secondInterruptTime = 5 * time.Second

// interrupt quits, but first warns a player who would forfeit. They can steer meanwhile.
func (s *session) interrupt(repeat bool) {
	now := time.Now()
	switch {
	case repeat:
	case !s.env.AtStake.Load() || now.Sub(s.warnedAt) < secondInterruptTime:
		s.quit()
	default:
		warning := pages.ForfeitWarning(s.match.info) + " Ctrl+C again leaves."
		s.warnedAt, s.env.News = now, canvas.Warm.Span(warning)
		s.match.view.Warn(warning, now)
		s.changed()
	}
}
