package tui

import (
	"slices"

	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/play/room"
)

// A quotedLine is the last direct message, which pages with no chat show as news.
type quotedLine struct {
	id      string
	speaker int64
	shown   string
}

// removeLines takes them out of the chat, and out of the other places that repeat a line.
func (s *session) removeLines(removal room.Removal) {
	s.env.Log.Remove(removal)
	// A notice of lobby chat does not say which line it quotes.
	if s.notice.kind == notices.Spoke || slices.Contains(removal.Speakers, s.notice.from.ID) {
		s.dropNotice()
	}
	if removal.Covers(s.quoted.id, s.quoted.speaker) {
		if s.env.News.Text == s.quoted.shown {
			s.env.News.Text = ""
		}
		if page, replaying := s.stack.Top().(*replay); replaying && page.view.Notice == s.quoted.shown {
			page.view.Notice = ""
		}
	}
	s.hurryChat()
}
