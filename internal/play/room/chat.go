package room

import "slices"

// A Channel says who hears a line of chat.
type Channel string

const (
	// LobbyChat reaches everyone who is not in a room.
	LobbyChat Channel = "lobby"
	// RoomChat reaches a room's players and spectators.
	RoomChat Channel = "room"
	// TeamChat reaches the speaker's team, and no spectator.
	TeamChat Channel = "team"
	// DirectChat reaches one person.
	DirectChat Channel = "direct"
)

const historyLines = 20

// A History is the recent chat of a place, which newcomers are shown. Team and
// direct chat are never in it.
type History []Event

// Add drops the oldest line, if there is no space for another.
func (h *History) Add(line Event) {
	line.Old = true
	*h = append(slices.Delete(*h, 0, max(0, len(*h)+1-historyLines)), line)
}

// Follow drops removed lines and those of someone who was deleted, banned or muted, and keeps up with a rename.
// It gives those of someone who has signed up or merged to the account that they have now, so that they go when that does.
func (h *History) Follow(event HubEvent) {
	if removal, removes := event.Removal(); removes {
		*h = slices.DeleteFunc(*h, func(line Event) bool { return removal.Covers(line.Line, line.From.ID) })
	}
	if event.Muted != 0 {
		*h = slices.DeleteFunc(*h, func(line Event) bool { return line.From.ID == event.Muted })
	}
	for i, line := range *h {
		if to := event.Renamed; to != nil && line.From.ID == to.ID {
			(*h)[i].From.Name = to.Name
		}
		if r := event.Replaced; r != nil && line.From.ID == r.ID {
			(*h)[i].From.ID = r.With.ID
		}
	}
}
