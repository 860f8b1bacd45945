package wsbridge

import (
	"github.com/hovershell/hovershell/internal/people/limits"
	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/protocol"
)

// arrive follows each request that was served, since only its first shows whether a connection is a preview or a bot.
func (s *session) arrive() {
	if s.visit != s.arrived && s.place.kind != limits.Preview {
		s.arrived = s.visit
		s.visit.Arrive()
		if !s.visit.Person().Bot {
			for _, missed := range s.arcade.Hub.RecentRemovals() {
				s.visit.Send(room.Event{Kind: room.Custom, Payload: missed})
			}
		}
	}
}

func noticeOf(event room.Event) *protocol.Notice {
	notice := &protocol.Notice{Text: event.Text, Code: event.Code}
	if action, ok := event.Payload.(notices.Action); ok {
		notice.From, notice.Urgent = event.From.Name, notices.Kind(event.Code).Urgent()
		notice.Label, notice.Command, notice.Link = action.Label, action.Command, action.Link()
	}
	return notice
}
