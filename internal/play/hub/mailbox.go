package hub

import (
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
)

// maxEvents bounds a member's queue. Past it the oldest line is lost, and news
// of where the member is, is kept.
const maxEvents = 256

// Send queues an event for the member.
func (m *Member) Send(event room.Event) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.push(event)
}

func (m *Member) push(event room.Event) {
	if m.closed || m.ignores(event) {
		return
	}
	if event.Time.IsZero() {
		event.Time = time.Now()
	}
	if event.Kind == room.Said {
		m.noteSaid(event)
	}
	if len(m.events) == maxEvents {
		oldest := max(0, slices.IndexFunc(m.events, func(e room.Event) bool {
			return e.Kind != room.Entered && e.Kind != room.Left && e.Kind != room.Renamed
		}))
		m.events = slices.Delete(m.events, oldest, oldest+1)
	}
	m.events = append(m.events, event)
	if event.Channel != room.LobbyChat || !time.Now().Before(m.quietTill) {
		m.Nudge()
	}
}

// QuietUntil keeps the lobby's chat from waking the member before a time, at which
// the caller will poll by itself.
func (m *Member) QuietUntil(then time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.quietTill = then
}

func (m *Member) ignores(event room.Event) bool {
	return (event.Kind == room.Said || event.Kind == room.Notice) && m.ignored[event.From.ID]
}

// Ignore hides a person's chat, and notices about them, from the member, or
// shows them again.
func (m *Member) Ignore(id int64, ignored bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !ignored {
		delete(m.ignored, id)
		return
	}
	if m.ignored == nil {
		m.ignored = map[int64]bool{}
	}
	m.ignored[id] = true
	m.events = slices.DeleteFunc(m.events, m.ignores)
}

// Wake receives when there may be something new to Poll.
func (m *Member) Wake() <-chan struct{} { return m.wake }

// Nudge makes Wake receive, so that a connection's one writer can wait on that
// channel alone.
func (m *Member) Nudge() {
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

// Poll appends the waiting events to events, and returns the newest frame with
// the member's seat in it. The frame may be the same as last time. It is nil in
// the lobby, and between an [room.Entered] event and that room's next tick. Each call
// may be followed by one [room.Frame.Release].
func (m *Member) Poll(events []room.Event) ([]room.Event, *room.Frame, sim.Seat) {
	m.mu.Lock()
	defer m.mu.Unlock()
	events = append(events, m.events...)
	clear(m.events)
	m.events = m.events[:0]
	if m.frame != nil {
		m.frame.Retain()
	}
	return events, m.frame, m.seat
}
