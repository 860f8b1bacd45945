package room

import (
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// A Person is who is behind a connection.
type Person struct {
	// ID is positive for an account and negative for a guest.
	ID   int64  `json:"id,omitzero"`
	Name string `json:"name,omitzero"`
	// Bot marks a program. Built-in bots have ID zero.
	Bot bool `json:"bot,omitzero"`
	// Via names the front end: "ssh" or "web".
	Via string `json:"via,omitzero"`
}

// Guest reports whether the person has no account.
func (p Person) Guest() bool { return p.ID < 0 }

// Label returns the name as it is written in a sentence, where bots are marked.
func (p Person) Label() string {
	if p.Bot {
		return p.Name + " [bot]"
	}
	return p.Name
}

// Someone returns the person as a named room keeps them.
func (p Person) Someone() spec.Someone { return spec.Someone{ID: p.ID, Name: p.Name} }

// A Party is a person in an event, with what gives their name its colour.
type Party struct {
	Person
	Seat sim.Seat `json:"seat,omitzero"`
	Team sim.Team `json:"team,omitzero"`
}
