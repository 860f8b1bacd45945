package bracket

import "time"

// Timing is what has been done about a tournament's schedule and its announcements, so that
// a restart does nothing twice. It is stored as JSON.
type Timing struct {
	Reminded  bool `json:"reminded,omitzero"`
	Announced bool `json:"announced,omitzero"` // its winner
	// Missed says why the last start did not take place, if it did not.
	Missed Miss `json:"missed,omitzero"`
	// Unattended counts the starts in a row to which nobody came.
	Unattended int `json:"unattended,omitzero"`
	// OpenRoom names the room that took the place of a start, until RoomUntil.
	OpenRoom  string    `json:"openRoom,omitzero"`
	RoomUntil time.Time `json:"roomUntil,omitzero"`
}

// A Miss is why a tournament did not start at its time.
type Miss string

// The reasons.
const (
	TooFew     Miss = "too few"
	ServerDown Miss = "server down"
)

// Lasts reports whether the tournament is unfinished, or has yet to be repeated.
func (t *Tournament) Lasts() bool { return t.State != Done || t.Schedule.Days != 0 }

// Pending reports whether anything is still to be done for it.
func (t *Tournament) Pending() bool { return t.Lasts() || t.OpenRoom != "" }
