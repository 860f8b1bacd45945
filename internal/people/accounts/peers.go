package accounts

import (
	"context"
	"net/netip"

	"github.com/hovershell/hovershell/internal/play/room"
)

// Peers are the directories of a server's other processes. Only ClaimName may wait for them.
type Peers interface {
	// Everyone returns an entry for each person on each of them, in no order.
	Everyone() []Entry
	Find(id int64) (Entry, bool)
	// Named finds a person by their name, in any spelling.
	Named(name string) (room.Person, bool)
	// Unreachable reports whether a person was on one that has lately fallen silent.
	Unreachable(id int64) bool
	// CutOff reports whether this process can reach none of them.
	CutOff() bool
	// PeopleChanged says that someone has come, gone, changed their name or chosen how to appear.
	PeopleChanged()

	// GuestNumbers turns a count of this process's arrivals into an ID and a number for
	// a name that no other process gives out. It is called by one goroutine at a time.
	GuestNumbers(arrivals int64) (id, number int64)
	// ClaimName reports whether a guest may have a name that nobody online has.
	ClaimName(ctx context.Context, guest room.Person) (bool, error)

	// Track and Forget enclose the life of a record.
	Track(*Record)
	Forget(*Record)
	// Share passes on a change that was made here. It is called under the record's lock.
	Share(Change)
	// Unstored returns the changes to a record, from any process, that the store may still lack.
	Unstored(id int64) []Change

	// Each of these has them call the [Directory] method of its name with "Here" added.
	SignUp(SignUp)
	Dismiss(Dismissal)
	DevicesChanged(id int64)
}

// An Entry is one person, on all their connections to one process.
type Entry struct {
	Person room.Person `json:"person"`
	Addr   netip.Addr  `json:"addr"`
	// Onlooker is set if every one of those connections only watches.
	Onlooker bool `json:"onlooker,omitempty"`
	// Hidden is set if the person has chosen to appear offline.
	Hidden bool `json:"hidden,omitempty"`
	// Where is that of the connection that does most.
	Where Whereabouts `json:"where,omitzero"`
}

// NoPeers is the [Peers] of a server that is one process.
type NoPeers struct{}

//revive:disable:exported The interface describes these.

func (NoPeers) Everyone() []Entry                { return nil }
func (NoPeers) Find(int64) (Entry, bool)         { return Entry{}, false }
func (NoPeers) Named(string) (room.Person, bool) { return room.Person{}, false }
func (NoPeers) Unreachable(int64) bool           { return false }
func (NoPeers) CutOff() bool                     { return false }
func (NoPeers) PeopleChanged()                   {}
func (NoPeers) GuestNumbers(arrivals int64) (id, number int64) {
	return arrivals, 1000 + arrivals%99000
}
func (NoPeers) ClaimName(context.Context, room.Person) (bool, error) { return true, nil }
func (NoPeers) Track(*Record)                                        {}
func (NoPeers) Forget(*Record)                                       {}
func (NoPeers) Share(Change)                                         {}
func (NoPeers) Unstored(int64) []Change                              { return nil }
func (NoPeers) SignUp(SignUp)                                        {}
func (NoPeers) Dismiss(Dismissal)                                    {}
func (NoPeers) DevicesChanged(int64)                                 {}
