package room

import (
	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/plaintext"
)

// A HubEvent concerns people wherever they are, so every hub and every room must hear
// of it. One of its fields is set.
type HubEvent struct {
	// Line is lobby chat, or a direct message.
	Line *Event `json:"line,omitzero"`
	// Spoken was said in a public room, which has delivered it.
	Spoken  *PublicLine `json:"spoken,omitzero"`
	Removed *Removal    `json:"removed,omitzero"`
	Renamed *Person     `json:"renamed,omitzero"`
	// Forgotten is an account that was deleted.
	Forgotten *Person `json:"forgotten,omitzero"`
	// Banned is an account whose name is not to be shown until it is renamed or comes back.
	Banned    *Person      `json:"banned,omitzero"`
	Dismissed *Dismissal   `json:"dismissed,omitzero"`
	Replaced  *Replacement `json:"replaced,omitzero"`
	// Muted is a person whose lines leave the lobby's recent chat.
	Muted int64 `json:"muted,omitzero"`
	// Disowned is a guest who has gone, and whose rooms are left to whoever is in them.
	Disowned int64    `json:"disowned,omitzero"`
	Rated    *Ratings `json:"rated,omitzero"`
}

// A PublicLine is a line of chat, with its room's name.
type PublicLine struct {
	Room string `json:"room"`
	Line Event  `json:"line"`
}

// A Dismissal closes every connection of a person, and gives up their seat.
type Dismissal struct {
	ID     int64  `json:"id,omitzero"`
	Code   string `json:"code,omitzero"`
	Reason string `json:"reason,omitzero"`
}

// A Replacement hands a person's rooms, places and scores to another.
type Replacement struct {
	ID   int64  `json:"id,omitzero"`
	With Person `json:"with,omitzero"`
}

// Ratings are what a stored result did to its players.
type Ratings struct {
	Match  int64          `json:"match,omitzero"`
	Stakes []rating.Stake `json:"stakes,omitzero"`
}

// KeptChange returns what the event does to a named room, or nil if it touches none.
func (e HubEvent) KeptChange() func(*spec.Kept) (changed bool) {
	replace := func(id int64, with Person) func(*spec.Kept) bool {
		return func(k *spec.Kept) bool { return k.Replace(id, with.Someone()) }
	}
	switch {
	case e.Renamed != nil:
		return replace(e.Renamed.ID, *e.Renamed)
	case e.Forgotten != nil:
		return replace(e.Forgotten.ID, Person{})
	case e.Banned != nil:
		return replace(e.Banned.ID, Person{ID: e.Banned.ID, Name: plaintext.BannedName})
	case e.Replaced != nil:
		return replace(e.Replaced.ID, e.Replaced.With)
	case e.Disowned != 0:
		return func(k *spec.Kept) bool {
			owned := k.Owner.ID == e.Disowned
			if owned {
				k.Owner = spec.Someone{}
			}
			return owned
		}
	}
	return nil
}
