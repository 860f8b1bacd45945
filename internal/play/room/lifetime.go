package room

// Enter puts a person in the lobby. The caller must Close or Drop the member.
func (h *Hub) Enter(person Person) *Member {
	m := &Member{hub: h, wake: make(chan struct{}, 1)}
	h.mu.Lock()
	defer h.mu.Unlock()
	m.who = h.people.add(m, person)
	if h.edge != nil {
		h.edge.add(m)
	}
	h.lobby.enter(m)
	if h.farewell != "" {
		m.dismiss("shutdown", h.farewell)
	}
	return m
}

// Become signs the member in as someone else, in the lobby.
func (m *Member) Become(person Person) {
	h := m.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	m.toLobby("", "")
	if person.ID == m.who.id {
		m.who.name.Store(&person.Name)
	}
	if m.who.id < 0 { // a guest's rooms and bars stay theirs
		h.replace(m.who.id, person)
		if m.who.hasOwned {
			h.spread(news{Replaced: &replacement{m.who.id, person}})
		}
	}
	h.people.remove(m)
	who := h.people.add(m, person)
	m.mu.Lock()
	m.who = who
	m.mu.Unlock()
	if m.closed {
		h.people.remove(m)
	}
}

// Leave gives up the member's seat, and goes to the lobby.
func (m *Member) Leave() {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	m.toLobby("", "")
}

// Close ends the visit of someone who meant to go. After the first Close, Drop
// or Dismiss, the others do nothing.
func (m *Member) Close() { m.Dismiss("", "") }

// Dismiss is Close with a reason, which the front end gets in a [Closed] event.
func (m *Member) Dismiss(code, reason string) {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	m.dismiss(code, reason)
}

// Drop ends the visit of someone whose connection was lost. An account's seat
// is kept for 30 seconds, and so is anyone's place in a queue.
func (m *Member) Drop() { m.drop(false) }

func (m *Member) drop(guestToo bool) {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	m.keepPlace(guestToo)
	m.dismiss("", "")
}

// The rest need the hub's lock, and no room's.

// keepPlace keeps a guest's seat too if the server lost the connection, and not they.
func (m *Member) keepPlace(guestToo bool) {
	if m.mirrored() {
		m.hub.edge.leave(m, &departure{Dropped: true})
	}
	r, p := m.room, m.player
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if p != nil && (guestToo || !m.who.person().Guest()) {
		p.detach()
		p.mistakable = p.hasSecrets
		r.notify(p.persona, p.party(), "lost the connection")
		r.noteChange()
	} else if r.kept != nil || m.ticket.queued != 0 {
		r.holdTicket(m.returner(), m.ticket, seatKept)
	}
}

func (m *Member) dismiss(code, reason string) {
	if m.closed {
		return
	}
	h := m.hub
	m.exit().settle()
	m.end(Event{Code: code, Text: reason})
	h.people.remove(m)
	if m.proxy != nil {
		h.host.members.CompareAndDelete(m.proxy.connection, m)
		return
	}
	if m.remote != nil {
		h.edge.members.Delete(m.remote.number)
	}
	if m.who.id < 0 && m.who.hasOwned && len(m.who.members) == 0 {
		h.spread(news{Disowned: m.who.id})
		h.disown(m.who.id)
	}
}

func (m *Member) end(last Event) {
	m.mu.Lock()
	defer m.mu.Unlock()
	last.Kind = Closed
	m.push(last)
	m.closed = true
}

func (m *Member) toLobby(code, reason string) {
	if m.room != nil || m.mirrored() {
		m.exit().settle()
		m.Send(Event{Kind: Left, Code: code, Text: reason})
		m.hub.lobby.enter(m)
	}
}

// exit takes the member from wherever it is, without telling it. It returns the
// room, if any, which the caller must settle.
func (m *Member) exit() *room {
	r, p := m.room, m.player
	switch {
	case p != nil:
		r.release(p)
	case r != nil:
		r.removeWatcher(m)
	case m.mirrored():
		m.hub.edge.leave(m, &departure{})
	default:
		m.hub.lobby.exit(m)
	}
	return r
}
