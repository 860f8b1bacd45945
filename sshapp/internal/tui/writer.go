package tui

import (
	"time"

	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/prefs"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// write draws at each wake until the session ends.
func (s *session) write() {
	defer s.containPanic()
	for wake := s.member.Wake(); ; <-wake {
		out, steering, ended := s.compose()
		if ended {
			return
		}
		s.link.KeepStep(steering)
		if len(out) > 0 {
			if _, err := s.link.Write(out); err != nil {
				return
			}
		}
		s.link.Flush()
	}
}

// compose returns the bytes that bring the terminal up to date, if any are due.
// Steering means that keys go to a game that ticks, and not to a menu or a line of text.
func (s *session) compose() (out []byte, steering, ended bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.poll()
	if s.ended {
		return nil, false, true
	}
	s.askForPause()
	s.chooseSprites()
	if m, playing := s.stack.Top().(*match); playing {
		steering = m.playing && m.steering() && s.latest != nil && s.latest.StillSince == 0
		if s.latest != nil && s.due(m) && s.link.Ready() {
			s.prepare()
			m.view.Images = &s.sprites.Screen
			m.draw(&s.display, s.latest, s.seat, s.dirty)
			s.marks.note(s.latest.Players[s.seat].Ack)
			s.sheet, s.dirty = sheet{}, false
			s.followUpload()
		}
	} else if page, replaying := s.stack.Top().(*replay); replaying {
		s.drawReplay(page)
	} else if s.dirty && s.sheet.ready(s.member.Nudge) && s.link.Ready() {
		s.prepare()
		s.putSpritesAway()
		s.drawSheet()
		s.dirty = false
	}
	s.drawLobbyChat()
	return s.marks.appendTo(s.display.Flush()), steering, false
}

// due reports whether to draw the match. Whatever has changed besides the frame
// waits for the next tick, unless the game is waiting too.
func (s *session) due(m *match) bool {
	return s.latest != m.drawn || (s.dirty || s.sprites.Busy()) && s.standsStill() && s.sheet.ready(s.member.Nudge)
}

// stalledAfter is how long a game that ticks may send nothing, before the screen stops waiting for it.
const stalledAfter = 300 * time.Millisecond

// standsStill reports whether no next tick is near: the game waits, or its room has stopped.
func (s *session) standsStill() bool {
	m := s.match
	return s.latest.StillSince != 0 || m != nil && s.latest == m.drawn && time.Since(m.arrived) > stalledAfter
}

// prepare makes the terminal's modes and the display agree with the settings.
func (s *session) prepare() {
	if !s.dirty {
		return
	}
	_, playing := s.stack.Top().(*match)
	wanted := modes{
		screen:   true,
		title:    s.windowTitle(),
		mouse:    ui.If(s.env.Phone, tapping, noMouse),
		releases: playing && s.env.Saved.Value(prefs.Releases) != "off" && s.match.holdsKeys(),
	}
	if playing && s.env.Saved.Value(prefs.Mouse) == "on" && s.match.hasControl(sim.Aim) {
		wanted.mouse = aiming
	}
	if wanted != s.modes {
		s.display.Send(s.modes.change(wanted))
		s.modes = wanted
	}
	if s.damaged {
		s.sprites.Clear(&s.display) // a terminal may drop its images when it is erased
		s.display.Send(mendScreen)
		s.damaged = false
	}
	if s.resized {
		s.sprites.Resized(&s.display)
	}
	if s.resized || s.env.Look != s.display.Look() {
		s.display.Reset(s.size.Width, s.size.Height, s.env.Look)
		s.resized, s.sheet.text = false, ""
		s.askWidth()
	}
	s.askAboutSprites()
}
