package engine

import (
	"slices"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/text/plaintext"
)

// Subscribe does nothing, since an engine has one hub.
func (e *Engine) Subscribe(func(room.HubEvent)) {}

// Publish does what an event means for the rooms.
func (e *Engine) Publish(event room.HubEvent) {
	if event.Line != nil || event.Spoken != nil {
		return // chat passes no lock of the engine
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	switch {
	case event.Forgotten != nil:
		e.hide(event, *event.Forgotten, plaintext.DeletedName)
	case event.Banned != nil:
		e.hide(event, *event.Banned, plaintext.BannedName)
	case event.Renamed != nil:
		e.rename(*event.Renamed)
		fallthrough
	case event.Replaced != nil || event.Removed != nil:
		e.eachRoom(func(r *Room) { r.history.Follow(event) })
	case event.Dismissed != nil:
		e.dismiss(*event.Dismissed)
	case event.Rated != nil:
		e.eachRoom(func(r *Room) {
			if r.shownResult == event.Rated.Match && r.showStakes != nil {
				r.showStakes(event.Rated.Stakes)
			}
		})
	}
	if change := event.KeptChange(); change != nil {
		e.changeKept(change)
	}
}

// eachRoom calls do under each room's lock in turn.
func (e *Engine) eachRoom(do func(*Room)) {
	for _, r := range e.rooms {
		r.mu.Lock()
		do(r)
		r.mu.Unlock()
	}
}

func (e *Engine) rename(to room.Person) {
	if who := e.people[to.ID]; who != nil {
		who.name.Store(&to.Name)
	}
	e.eachRoom(func(r *Room) { r.renameEntrant(to.ID, to.Name) })
}

func (e *Engine) hide(event room.HubEvent, person room.Person, as string) {
	e.eachRoom(func(r *Room) {
		r.renameEntrant(person.ID, as)
		r.history.Follow(event)
		r.knocking = withoutName(r.knocking, person.Name)
		r.hooks.Changed()
	})
}

// renameEntrant reaches someone who has left the server, and is still due in a result.
func (r *Room) renameEntrant(id int64, name string) {
	if e, played := r.entrants[id]; played {
		e.name.Store(&name)
	}
}

func (e *Engine) dismiss(d room.Dismissal) {
	who := e.people[d.ID]
	if who == nil {
		return
	}
	for _, m := range slices.Clone(who.members) {
		m.dismiss(d.Code, d.Reason)
	}
	if p := who.player; p != nil {
		p.room.release(p)
		p.room.settle()
	}
}
