package tui

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/hud"
)

// pausing are the overlays of the help and the menu.
var pausing = []hud.Overlay{hud.HelpOverlay, hud.LegendOverlay, hud.MenuOverlay, hud.InviteOverlay}

// A pauseRequest is what a room has been asked. The session's lock guards it.
type pauseRequest struct {
	wanted bool
	// stale says that the room has yet to hear of it, and sending that it is being told.
	stale, sending bool
}

// askForPause tells the room when the help or the menu opens or closes. The room decides whether that pauses it.
func (s *session) askForPause() {
	m := s.match
	if m == nil {
		return
	}
	// A page that the menu has led to, such as the settings, keeps the pause.
	elsewhere := s.stack.Top() != tea.Model(m) || s.stack.Busy()
	wanted := m.seat != sim.Nobody && (slices.Contains(pausing, m.view.Overlay) || m.pause.wanted && elsewhere)
	m.pause.wanted, m.pause.stale = wanted, m.pause.stale || wanted != m.pause.wanted
	if m.pause.stale && !m.pause.sending {
		m.pause.stale, m.pause.sending = false, true
		go s.sendPause(&m.pause, wanted)
	}
}

// sendPause may wait for the room's node, so it holds no lock meanwhile.
func (s *session) sendPause(asked *pauseRequest, wanted bool) {
	const retryAfter = time.Second
	code := refusal.Code(request.Pause.Do(s.env.Ctx, s.env.Visit, wanted))
	lost := code == "unavailable" || code == "rate_limited"
	if lost {
		<-time.After(retryAfter)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	asked.sending, asked.stale = false, asked.stale || lost
	s.member.Nudge()
}
