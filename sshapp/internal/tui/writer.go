package tui

import (
	"runtime"
	"time"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/prefs"
)

const refreshInterval = time.Second

// write draws at each wake until the session ends.
func (s *session) write() {
	defer s.containPanic()
	for wake := s.member.Wake(); ; <-wake {
		out, ended := s.compose()
		if ended {
			return
		}
		if len(out) > 0 {
			// The rest of the room draws first, while the frame is in the processor's cache.
			runtime.Gosched()
			if _, err := s.link.Write(out); err != nil {
				return
			}
		}
	}
}

// compose returns the bytes that bring the terminal up to date, if any are due.
func (s *session) compose() (out []byte, ended bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.poll()
	if s.ended {
		return nil, true
	}
	switch top := s.top().(type) {
	case *match:
		// Whatever else has changed waits for the next tick.
		if s.latest != nil && s.latest != s.drawn && s.link.Ready() {
			s.prepare()
			top.draw(s.latest, s.seat)
			s.marks.note(s.latest.Players[s.seat].Ack)
			s.latest.Retain() // the next drawing starts from it
			s.drawn.Release()
			s.drawn, s.dirty = s.latest, false
		}
	case sheet:
		if live, ok := top.(liveSheet); ok {
			s.refresh(live)
		}
		if s.dirty && s.link.Ready() {
			s.prepare()
			canvas.Paint(&s.display, s.display.Bounds(), func(c canvas.Canvas) { s.drawSheet(c, top) })
			s.dirty = false
		}
	}
	return s.marks.appendTo(s.display.Flush()), false
}

// refresh keeps a timer only while a live sheet is on top.
func (s *session) refresh(live liveSheet) {
	now := time.Now()
	if live == s.refreshed && now.Before(s.refreshDue) {
		return
	}
	s.dirty = live.refresh() || s.dirty
	s.refreshed, s.refreshDue = live, now.Add(refreshInterval)
	time.AfterFunc(refreshInterval, s.member.Nudge)
}

// prepare makes the terminal's modes and the display agree with the settings.
func (s *session) prepare() {
	if !s.dirty {
		return
	}
	_, playing := s.top().(*match)
	wanted := modes{
		screen:   true,
		mouse:    playing && s.saved.Value(prefs.Mouse) == "on" && s.match.aims(),
		releases: s.saved.Value(prefs.Releases) != "off",
	}
	if wanted != s.modes {
		s.display.Send(s.modes.change(wanted))
		s.modes = wanted
	}
	if look := s.saved.Look(s.guess); s.resized || look != s.display.Look() {
		s.display.Reset(s.size.Width, s.size.Height, look)
		s.resized = false
	}
}
