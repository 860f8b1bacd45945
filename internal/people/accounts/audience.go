package accounts

import (
	"slices"

	"github.com/hovershell/hovershell/store"
)

// An Audience is a set of connections, on any node. Its zero value is nobody, and
// each field but the first narrows it.
type Audience struct {
	Anyone bool `json:"anyone"`
	// ID is a person's, and Name is in any spelling.
	ID   int64   `json:"id,omitempty"`
	Name *string `json:"name,omitempty"`
	// Connection is a [Presence.ID], which stays the same when a guest signs up.
	Connection int64 `json:"connection,omitempty"`
	// AnyOf has the IDs of several people.
	AnyOf []int64 `json:"anyOf,omitempty"`
	// Room is empty for the lobby.
	Room   *string  `json:"room,omitempty"`
	Group  *string  `json:"group,omitempty"`
	Except []string `json:"except,omitempty"`
}

// Only is the audience of one person.
func Only(id int64) Audience { return Audience{Anyone: true, ID: id} }

// Among returns the connections of an audience that are on this node.
func (d *Directory) Among(a Audience) (found []*Presence) {
	switch {
	case !a.Anyone:
	case a.ID != 0:
		found = d.Connections(a.ID)
	default:
		found = d.Everyone()
	}
	keep := func(test func(*Presence) bool) {
		found = slices.DeleteFunc(found, func(p *Presence) bool { return !test(p) })
	}
	if a.Connection != 0 {
		keep(func(p *Presence) bool { return p.ID == a.Connection })
	}
	if a.AnyOf != nil {
		keep(func(p *Presence) bool { return slices.Contains(a.AnyOf, p.Record().ID) })
	}
	if a.Name != nil {
		keep(named(*a.Name))
	}
	if a.Room != nil {
		keep(func(p *Presence) bool {
			info, _ := p.Room()
			return info.Name == *a.Room
		})
	}
	if a.Group != nil {
		keep(func(p *Presence) bool {
			_, member := p.Groups.Load(*a.Group)
			return member
		})
	}
	for _, name := range a.Except {
		found = slices.DeleteFunc(found, named(name))
	}
	return found
}

// named returns a test for whether a connection is that of the player with a
// name, in any spelling. The name is normalized once, however long it is.
func named(name string) func(*Presence) bool {
	key := store.NameKey(name)
	return func(p *Presence) bool { return key != "" && store.NameKey(p.Person().Name) == key }
}
