package room

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
)

// A Person is who is behind a connection.
type Person struct {
	// ID is positive for an account and negative for a guest.
	ID   int64
	Name string
	// Bot marks a program. Built-in bots have ID zero.
	Bot bool
	// Via names the front end: "ssh" or "web".
	Via string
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

func (p Person) someone() spec.Someone { return spec.Someone{ID: p.ID, Name: p.Name} }

// An identity is one person on all their connections, and the one place where
// their name is kept.
type identity struct {
	id          int64
	name        atomic.Pointer[string]
	silentUntil atomic.Int64 // in Unix seconds

	// These are guarded by the hub's lock.
	members  []*Member
	player   *player // their one seat
	hasOwned bool    // a room
}

func (who *identity) silenced() bool { return time.Now().Unix() < who.silentUntil.Load() }

func newIdentity(id int64, name string) *identity {
	who := &identity{id: id}
	who.name.Store(&name)
	return who
}

// A persona is an identity as one connection presents it.
type persona struct {
	*identity
	bot bool
	via string
}

func (p persona) person() Person {
	return Person{ID: p.id, Name: *p.name.Load(), Bot: p.bot, Via: p.via}
}

// presence is everyone who has a connection or a seat, by ID.
type presence map[int64]*identity

// add keeps the name of someone who is here already, since the caller's may
// have been read before a rename.
func (people presence) add(m *Member, person Person) persona {
	who := people[person.ID]
	if who == nil {
		who = newIdentity(person.ID, person.Name)
		people[person.ID] = who
	}
	who.members = append(who.members, m)
	return persona{who, person.Bot, person.Via}
}

func (people presence) remove(m *Member) {
	m.who.members = without(m.who.members, m)
	people.forgetIfGone(m.who.identity)
}

func (people presence) forgetIfGone(who *identity) {
	if people[who.id] == who && len(who.members) == 0 && who.player == nil {
		delete(people, who.id)
	}
}

func without(members []*Member, m *Member) []*Member {
	return slices.DeleteFunc(members, func(other *Member) bool { return other == m })
}
