package room

import (
	"time"

	"github.com/hovershell/hovershell/sim"
)

// An Event is something that a member must hear of, whatever frames it skips.
type Event struct {
	Kind EventKind `json:"kind,omitzero"`
	Time time.Time `json:"time,omitzero"`
	// Text is the line of chat, the notice, the reason or the new name.
	Text string `json:"text,omitzero"`
	// Line is the ID of a line of chat.
	Line string `json:"line,omitzero"`
	// Code is a stable word for a notice or a reason. It may be empty.
	Code    string  `json:"code,omitzero"`
	Channel Channel `json:"channel,omitzero"`
	// From is the speaker or killer, and To is the addressee or victim. A kill
	// that nobody gets has no From.
	From Party `json:"from,omitzero"`
	To   Party `json:"to,omitzero"`
	// Cause is for [Killed].
	Cause sim.Cause `json:"cause,omitzero"`
	// Old marks chat from before the member came.
	Old bool `json:"old,omitzero"`
	// Room and Seat are for [Entered], and for [Closed] where the member can come
	// back after a restart. A spectator's seat is nobody's.
	Room *Info    `json:"room,omitzero"`
	Seat sim.Seat `json:"seat,omitzero"`
	// Payload is for [Custom].
	Payload any `json:"-"`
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
