package engine

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
)

// An identity is one person on all their connections, and the one place where
// their name is kept.
type identity struct {
	id          int64
	name        atomic.Pointer[string]
	silentUntil atomic.Int64 // in Unix seconds

	// These are guarded by the engine's lock.
	members []*Member
	player  *player // their one seat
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

func (p persona) person() room.Person {
	return room.Person{ID: p.id, Name: *p.name.Load(), Bot: p.bot, Via: p.via}
}

// presence is everyone who has a connection or a seat, by ID.
type presence map[int64]*identity

// add keeps the name of someone who is here already, since the caller's may
// have been read before a rename.
func (people presence) add(m *Member, person room.Person) persona {
	who := people.identify(person)
	people[person.ID] = who
	if len(who.members) == 0 { // a seat that was restored may have only a placeholder
		who.name.Store(&person.Name)
	}
	who.members = append(who.members, m)
	return persona{who, person.Bot, person.Via}
}

// identify returns a new identity for someone who is not here, and does not add it.
func (people presence) identify(person room.Person) *identity {
	if who := people[person.ID]; who != nil {
		return who
	}
	return newIdentity(person.ID, person.Name)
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
