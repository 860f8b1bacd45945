// Package hub has the connections of one process, and the lobby between the rooms. A front
// end knows a connection only as a [Member]: input in, frames and events out.
//
// It reaches rooms through a [room.Registry], and never knows where they run. It knows
// nothing of terminals, sockets or storage. No key or frame passes a lock but its member's.
package hub

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hovershell/hovershell/internal/play/room"
)

// A Hub is the members of one process, and its way to the rooms.
//
// Locks are taken in this order: the registry's, the lobby's, a member's. The hub's own comes before only a member's.
type Hub struct {
	room.Directory
	// Late, if set before anyone enters, reports that the server is past its limit.
	// Spectators are then woken for one frame in three.
	Late func() bool

	rooms  room.Registry
	lobby  lobby
	memory chatMemory
	public atomic.Pointer[func(line room.Event, in string)]

	mu      sync.Mutex
	members map[int64][]*Member // by the person's ID
}

// New returns a hub with nobody in it.
func New(rooms room.Registry) *Hub {
	h := &Hub{Directory: rooms, rooms: rooms, lobby: lobby{members: map[*Member]struct{}{}}, members: map[int64][]*Member{}}
	h.memory.byID = map[string]*privateLine{}
	rooms.Subscribe(h.apply)
	return h
}

// Rename changes a person's name wherever they are.
func (h *Hub) Rename(id int64, name string) {
	h.publish(room.HubEvent{Renamed: &room.Person{ID: id, Name: name}})
}

// Forget takes a deleted account out of every room, and its lines off every
// screen. Dismiss it first.
func (h *Hub) Forget(person room.Person) { h.publish(room.HubEvent{Forgotten: &person}) }

// Hide is Forget for a banned account, which keeps its rooms and scores under no name.
// Rename shows it again.
func (h *Hub) Hide(person room.Person) { h.publish(room.HubEvent{Banned: &person}) }

// DropLobbyChat takes a muted person's lines out of the lobby's recent chat.
func (h *Hub) DropLobbyChat(id int64) { h.publish(room.HubEvent{Muted: id}) }

// Replace hands a person's rooms, places and scores to another, as after a merge.
func (h *Hub) Replace(id int64, with room.Person) {
	h.publish(room.HubEvent{Replaced: &room.Replacement{ID: id, With: with}})
}

// Dismiss closes every connection of a person, with a reason, and gives up
// their seat, even one that was being kept for them.
func (h *Hub) Dismiss(id int64, code, reason string) {
	h.publish(room.HubEvent{Dismissed: &room.Dismissal{ID: id, Code: code, Reason: reason}})
}

func (h *Hub) publish(event room.HubEvent) {
	h.apply(event)
	h.rooms.Publish(event)
}

// apply does what an event means for this hub's members.
func (h *Hub) apply(event room.HubEvent) {
	if removal, removes := event.Removal(); removes {
		h.lobby.follow(event) // first, so that nobody who comes meanwhile is shown the lines
		h.removeHere(removal)
	}
	switch {
	case event.Spoken != nil:
		h.notePublic(event.Spoken.Line, event.Spoken.Room)
	case event.Line != nil && event.Line.Channel == room.LobbyChat:
		h.notePublic(*event.Line, "")
		h.lobby.say(nil, *event.Line)
	case event.Line != nil:
		h.memory.noteReceived(*event.Line, event.Line.To.ID) // on every node, since a reload may lead to another
		for _, m := range h.membersOf(event.Line.To.ID) {
			m.Send(*event.Line)
		}
	case event.Renamed != nil:
		h.rename(*event.Renamed)
		h.lobby.follow(event)
	case event.Replaced != nil:
		h.memory.replace(*event.Replaced)
		h.lobby.follow(event)
	case event.Muted != 0:
		h.lobby.follow(event)
	case event.Dismissed != nil:
		for _, m := range h.membersOf(event.Dismissed.ID) {
			m.Dismiss(event.Dismissed.Code, event.Dismissed.Reason)
		}
	}
}

func (h *Hub) rename(to room.Person) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, m := range h.members[to.ID] {
		m.setName(to.Name)
		m.Send(room.Event{Kind: room.Renamed, Text: to.Name})
	}
}

func (h *Hub) membersOf(id int64) []*Member {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.members[id])
}

// add keeps the name of someone who is here already, since the caller's may have been
// read before a rename. It and remove need the hub's lock.
func (h *Hub) add(m *Member, person room.Person) {
	if others := h.members[person.ID]; len(others) > 0 {
		person.Name = others[0].Person().Name
	}
	h.members[person.ID] = append(h.members[person.ID], m)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.person = person
}

func (h *Hub) remove(m *Member) (found bool) {
	id := m.Person().ID
	found = slices.Contains(h.members[id], m)
	h.members[id] = slices.DeleteFunc(h.members[id], func(other *Member) bool { return other == m })
	if len(h.members[id]) == 0 {
		delete(h.members, id)
	}
	return found
}
