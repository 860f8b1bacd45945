package room

import (
	"slices"
	"time"

	"github.com/hovershell/hovershell/sim"
)

// An Event is something that a member must hear of, whatever frames it skips.
type Event struct {
	Kind EventKind
	Time time.Time
	// Text is the line of chat, the notice, the reason or the new name.
	Text string
	// Code is a stable word for a notice or a reason. It may be empty.
	Code    string
	Channel Channel
	// From is the speaker or killer, and To is the addressee or victim. A kill
	// that nobody gets has no From.
	From, To Party
	// Cause is for [Killed].
	Cause sim.Cause
	// Old marks chat from before the member came.
	Old bool
	// Room and Seat are for [Entered], and for [Closed] where the member can come
	// back after a restart. A spectator's seat is nobody's.
	Room *Info
	Seat sim.Seat
	// Payload is for [Custom].
	Payload any
}

// An EventKind says what an [Event] is.
type EventKind int

const (
	// Said is a line of chat.
	Said EventKind = iota + 1
	// Notice is a line from the server. Its Code is "idle", "announcement",
	// "shutdown", "muted", "renamed", "unavailable", "available" or empty. From is whom it is about, if anyone.
	Notice
	// Killed is a death in the member's room.
	Killed
	// Entered says that the member is in a room, or has another seat in it, or
	// that it has other options and perhaps another game. If the room is a new one,
	// its recent chat follows. For a spectator who is in
	// line for a seat, Code is "queued" and Text says why.
	Entered
	// Left says that the member is back in the lobby, whose recent chat
	// follows. Code is "idle", "kicked", "released" or "fault" if the member did not ask.
	Left
	// Renamed says that the member has a new name.
	Renamed
	// Closed is the last event. The front end shows Text and hangs up.
	Closed
	// Custom is a message between a game's own handlers and clients. A front
	// end that does not know its Payload ignores it.
	Custom
)

// A Party is a person in an event, with what gives their name its colour.
type Party struct {
	Person
	Seat sim.Seat
	Team sim.Team
}

// maxEvents bounds a member's queue. Past it the oldest line is lost, and news
// of where the member is, is kept.
const maxEvents = 256

// Send queues an event for the member.
func (m *Member) Send(event Event) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.push(event)
}

func (m *Member) push(event Event) {
	if m.closed || m.ignores(event) {
		return
	}
	if event.Time.IsZero() {
		event.Time = time.Now()
	}
	if m.proxy != nil {
		m.hub.host.outbox.add(m.proxy, event)
		return
	}
	if len(m.events) == maxEvents {
		oldest := max(0, slices.IndexFunc(m.events, func(e Event) bool {
			return e.Kind != Entered && e.Kind != Left && e.Kind != Renamed
		}))
		m.events = slices.Delete(m.events, oldest, oldest+1)
	}
	m.events = append(m.events, event)
	if event.Channel != LobbyChat || !time.Now().Before(m.quietTill) {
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

func (r *room) broadcast(event Event) {
	if event.Time.IsZero() {
		event.Time = time.Now()
	}
	for m := range r.audience {
		m.Send(event)
	}
}

func (m *Member) ignores(event Event) bool {
	return (event.Kind == Said || event.Kind == Notice) && m.ignored[event.From.ID]
}

func (m *Member) notice(text string) { m.Send(Event{Kind: Notice, Text: text}) }

// notify tells the room what someone did, unless they are silenced.
func (r *room) notify(who persona, party Party, did string) {
	if !who.silenced() {
		r.broadcast(Event{Kind: Notice, From: party, Text: party.Label() + " " + did})
	}
}

// party needs the lock of the member's room.
func (m *Member) party() Party {
	if m.player != nil {
		return m.player.party()
	}
	return Party{Person: m.who.person()}
}
