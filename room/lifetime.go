package room

// Enter puts a person in the lobby. The caller must Close or Drop the member.
func (h *Hub) Enter(person Person) *Member {
	m := &Member{hub: h, wake: make(chan struct{}, 1)}
	h.mu.Lock()
	defer h.mu.Unlock()
	m.who = h.people.add(m, person)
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
func (m *Member) Drop() {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	if r, p := m.room, m.player; r != nil {
		r.mu.Lock()
		if p != nil && !m.who.person().Guest() {
			p.detach()
			r.notify(p.persona, p.party(), "lost the connection")
		} else if r.kept != nil || m.ticket.queued != 0 {
			r.holdTicket(m.returner(), m.ticket, seatKept)
		}
		r.mu.Unlock()
	}
	m.dismiss("", "")
}

// The rest need the hub's lock, and no room's.

func (m *Member) dismiss(code, reason string) {
	if !m.closed {
		m.exit().settle()
		m.end(Event{Code: code, Text: reason})
		if m.hub.people.remove(m); m.who.id < 0 && m.who.hasOwned && len(m.who.members) == 0 {
			m.hub.disown(m.who.id)
		}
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
	if m.room != nil {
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
	default:
		m.hub.lobby.exit(m)
	}
	return r
}
