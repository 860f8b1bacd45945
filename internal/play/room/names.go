package room

import (
	"slices"

	"github.com/hovershell/hovershell/internal/text/plaintext"
)

// Rename changes a person's name wherever they are.
func (h *Hub) Rename(id int64, name string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.spread(news{Renamed: &Person{ID: id, Name: name}})
	h.rename(id, name)
}

func (h *Hub) rename(id int64, name string) {
	if who := h.people[id]; who != nil {
		who.name.Store(&name)
		for _, m := range who.members {
			m.Send(Event{Kind: Renamed, Text: name})
		}
	}
	for _, r := range h.rooms {
		r.mu.Lock()
		r.renameEntrant(id, name)
		r.mu.Unlock()
	}
	h.replace(id, Person{ID: id, Name: name})
}

// Forget takes a deleted account out of every room, and its lines out of the chat
// that newcomers are shown. Dismiss it first.
func (h *Hub) Forget(person Person) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.spread(news{Forgotten: &person})
	h.forgetPerson(person)
}

func (h *Hub) forgetPerson(person Person) {
	theirs := func(line Event) bool { return line.From.ID == person.ID }
	h.lobby.mu.Lock()
	h.lobby.history = slices.DeleteFunc(h.lobby.history, theirs)
	h.lobby.mu.Unlock()
	for _, r := range h.rooms {
		r.mu.Lock()
		r.renameEntrant(person.ID, plaintext.DeletedName)
		r.history, r.knocking = slices.DeleteFunc(r.history, theirs), withoutName(r.knocking, person.Name)
		r.mu.Unlock()
	}
	h.replace(person.ID, Person{})
}

// renameEntrant reaches someone who has left the server, and is still due in a result.
func (r *room) renameEntrant(id int64, name string) {
	if e, played := r.entrants[id]; played {
		e.name.Store(&name)
	}
}
