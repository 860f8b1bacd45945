package engine

import (
	"context"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// Connect is [room.Registry.Connect].
func (e *Engine) Connect(client room.Client, person room.Person) room.Link {
	return e.NewMember(client, person)
}

// NewMember is Connect for a caller who needs more than a [room.Link].
func (e *Engine) NewMember(client room.Client, person room.Person) *Member {
	m := &Member{engine: e, client: client}
	e.mu.Lock()
	defer e.mu.Unlock()
	m.who = e.people.add(m, person)
	if e.farewell != "" {
		m.dismiss("shutdown", e.farewell)
	}
	return m
}

// Commands is [room.Link.Commands].
func (m *Member) Commands(context.Context) room.Commands { return m }

// Become is [room.Link.Become].
func (m *Member) Become(person room.Person) {
	e := m.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	if m.closed {
		return
	}
	m.toLobby("", "")
	if person.ID == m.who.id {
		m.who.name.Store(&person.Name)
	}
	if m.who.id < 0 { // a room may have admitted or barred a guest who was never in it
		e.changeKept(func(k *spec.Kept) bool { return k.Replace(m.who.id, person.Someone()) })
	}
	e.people.remove(m)
	who := e.people.add(m, person)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.who = who
}

// Leave is [room.Link.Leave].
func (m *Member) Leave() {
	m.engine.mu.Lock()
	defer m.engine.mu.Unlock()
	if !m.closed {
		m.toLobby("", "")
	}
}

// Close is [room.Link.Close].
func (m *Member) Close(dropped bool) { m.close(dropped, false) }

// Lose is Close for a connection that the server lost, and not its person. A guest's seat is kept too.
func (m *Member) Lose() { m.close(true, true) }

func (m *Member) close(dropped, keepGuest bool) {
	m.engine.mu.Lock()
	defer m.engine.mu.Unlock()
	m.detachClient()
	if dropped && !m.closed {
		m.keepPlace(keepGuest)
	}
	m.dismiss("", "")
}

// The rest need the engine's lock, and no room's.

func (m *Member) keepPlace(keepGuest bool) {
	r, p := m.room, m.player
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if p != nil && (keepGuest || !m.who.person().Guest()) {
		p.detach()
		p.mistakable = p.hasSecrets
		r.notify(p.persona, p.party(), "lost the connection")
		r.hooks.Changed()
	} else if r.kept != nil || m.ticket.queued != 0 {
		r.holdTicket(m.visitor(), m.ticket, room.KeptAfterDrop)
	}
}

func (m *Member) dismiss(code, reason string) {
	if m.closed {
		return
	}
	m.exit().settle()
	m.end(room.Event{Code: code, Text: reason})
	m.engine.people.remove(m)
}

func (m *Member) end(last room.Event) {
	last.Kind = room.Closed
	m.send(last)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.closed = true
}

func (m *Member) toLobby(code, reason string) {
	if m.room != nil {
		m.exit().settle()
		m.send(room.Event{Kind: room.Left, Code: code, Text: reason})
	}
}

// exit takes the member from any room, without telling it. It returns that
// room, which the caller must settle.
func (m *Member) exit() *Room {
	r, p := m.room, m.player
	switch {
	case p != nil:
		r.release(p)
	case r != nil:
		r.removeWatcher(m)
	}
	return r
}
