package tui

import (
	"time"
)

// restPerCell is the pause after a resize or Ctrl+L, which costs a drawing of every cell. So
// the largest window is drawn again twice a second at most, and a usual one at once.
const restPerCell = 10 * time.Microsecond

// follow passes on resizes and repaints, and the end of the context.
func (s *session) follow(resizes <-chan Size) {
	for s.env.Ctx.Err() == nil {
		select {
		case size, open := <-resizes:
			if !open {
				resizes = nil
				continue
			}
			s.drawAfresh(func() { s.useSize(size) })
		case <-s.repaints:
			s.drawAfresh(func() { s.damaged = true })
		case <-s.env.Ctx.Done():
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.poll() // a reason may be waiting
	s.end("", 0)
}

// drawAfresh makes a change under the lock, has every cell drawn, and rests.
func (s *session) drawAfresh(change func()) {
	s.mu.Lock()
	change()
	s.resized = true
	s.changed()
	rest := time.Duration(s.size.Width*s.size.Height) * restPerCell
	s.mu.Unlock()
	select {
	case <-time.After(rest):
	case <-s.env.Ctx.Done():
	}
}

func (s *session) askForRepaint() {
	select {
	case s.repaints <- struct{}{}:
	default:
	}
}
