package tui

import (
	"slices"
	"strings"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/pages"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

const (
	noticeTime, urgentNoticeTime = 45 * time.Second, 3 * time.Minute
	// leastWait is how long a player has waited for a match whose start rings the bell.
	leastWait  = 2 * time.Second
	matchTitle = "Your match begins"
)

// A notice is the one line on which [ui.Act] acts. Its zero value is none.
type notice struct {
	kind   notices.Kind
	from   room.Person
	line   ui.Notice
	action notices.Action
	expiry *time.Timer
}

// showNotice reports false for an event that is only a line for the log.
func (s *session) showNotice(event room.Event) bool {
	kind := notices.Kind(event.Code)
	action, _ := event.Payload.(notices.Action)
	if kind.Urgent() {
		s.ring(event.Text)
	}
	if event.Code == request.CalledCode && s.match != nil {
		s.match.called, s.dirty = true, true
	}
	switch {
	case action == notices.Action{}:
		return false
	case pages.IsLobby(s.stack.Top()) && kind == notices.Spoke: // which it shows by itself
		return true
	case s.notice.kind.Urgent() && !kind.Urgent() && (s.notice.from.ID != event.From.ID || action.Room == "" || s.notice.kind != notices.Call):
		return kind != notices.Spoke
	}
	s.dropNotice()
	var expiry *time.Timer
	expiry = time.AfterFunc(ui.If(kind.Urgent(), urgentNoticeTime, noticeTime), func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.notice.expiry == expiry {
			s.dropNotice()
			s.title = ""
			s.changed()
		}
	})
	s.notice = notice{kind, event.From.Person, ui.Notice{Text: event.Text, Purpose: action.Label, Declinable: kind.IsOffer()}, action, expiry}
	s.followNotice()
	return true
}

func (s *session) dropNotice() {
	if s.notice.expiry != nil {
		s.notice.expiry.Stop()
		s.notice, s.env.Notice, s.dirty = notice{}, ui.Notice{}, true
	}
}

// followNotice takes away one that has been answered by meeting, and hides any during a round at stake.
func (s *session) followNotice() {
	n := &s.notice
	if s.match != nil && s.latest != nil && s.seat != sim.Nobody && n.expiry != nil {
		together := slices.ContainsFunc(s.latest.Players[:], func(p room.Player) bool { return p.ID != 0 && p.ID == n.from.ID })
		if n.action.Room == s.match.info.Name || together && (n.kind != notices.Challenge || room.IsChallengeName(s.match.info.Name) && s.latest.Room.Phase == room.Countdown) {
			s.dropNotice()
		}
	}
	if line := ui.If(s.match != nil && s.env.AtStake.Load(), ui.Notice{}, n.line); line != s.env.Notice {
		s.env.Notice, s.dirty = line, true
	}
}

// act does what the notice offers, or else calls for opponents if that is on offer.
func (s *session) act() tea.Cmd {
	if s.env.Notice.Text != "" {
		action := s.notice.action
		s.dropNotice()
		return s.env.Act(action)
	}
	if m, inMatch := s.stack.Top().(*match); inMatch && m.alone {
		return s.env.Command("/call")
	}
	return nil
}

// dismiss takes the notice away, and declines it if it is an offer.
func (s *session) dismiss() tea.Cmd {
	n := s.notice
	if s.env.Notice.Text == "" {
		return nil
	}
	s.dropNotice()
	return ui.If(n.kind.IsOffer(), s.env.Command("/decline "+n.from.Name), nil)
}

// ring calls back a player who may have looked away. The window has the title until their next key.
func (s *session) ring(title string) {
	s.display.Send("\a")
	s.title, s.dirty = title, true
}

// followCompany keeps up with whether the player is alone, and rings when a match begins that they have waited for.
func (s *session) followCompany() {
	m, frame, seated := s.match, s.latest, s.seat != sim.Nobody
	if alone := seated && notices.IsOpen(frame.Room) && !hasCompany(frame, s.seat); alone != m.alone {
		m.alone, m.called, s.dirty = alone, m.called && alone, true
	}
	switch waiting := seated && frame.Room.Phase == room.Waiting && frame.Next != room.Resume || m.view.Queued; {
	case waiting && m.waitingSince.IsZero():
		m.waitingSince = time.Now()
	case !waiting && !m.waitingSince.IsZero():
		if seated && time.Since(m.waitingSince) >= leastWait {
			s.ring(matchTitle)
		}
		m.waitingSince = time.Time{}
	}
	s.followNotice()
}

func hasCompany(frame *room.Frame, seat sim.Seat) bool {
	return frame.HasPersonBesides(frame.Players[seat].ID)
}

// windowTitle is empty for consoles, which have no title and may print the sequence.
func (s *session) windowTitle() string {
	switch {
	case s.title == "" || s.term == "linux" || s.term == "dumb" || strings.HasPrefix(s.term, "vt"):
		return ""
	case s.env.Look.ASCII:
		return "* " + strings.Map(func(r rune) rune { return ui.If(r > unicode.MaxASCII, '?', r) }, plaintext.Clean(s.title))
	default:
		return "* " + plaintext.Clean(s.title)
	}
}
