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

// A Notice is a line for an audience. One with a code is shown on any page.
type Notice struct {
	To   Audience `json:"to"`
	Code string   `json:"code"`
	Line string   `json:"line"`
}

// Notify shows a line to an audience, wherever they are connected.
func (d *Directory) Notify(to Audience, code, line string) {
	d.NotifyHere(Notice{to, code, line})
	d.peers.Notify(Notice{to, code, line})
}

// NotifyHere shows a notice to this process's part of its audience.
func (d *Directory) NotifyHere(n Notice) { Notify(d.Among(n.To), n.Code, n.Line) }
