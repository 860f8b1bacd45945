package room

import (
	"context"
	"slices"
	"sync/atomic"
)

// maxMissed is the number of roll calls after which a member counts as dropped.
const maxMissed = 10

// A proxy makes a member of a host's hub stand for a connection at an edge.
type proxy struct {
	connection
	visit  atomic.Uint64
	missed atomic.Int32
	// delay is the round trip between the two nodes.
	delay atomic.Int64

	// The member's lock guards the rest. room and epoch stay after they have left.
	room  string
	epoch uint64
	stint uint32
	// muted members send their edge nothing.
	muted bool
	// differed is set if the edge had the member's place wrong at the last roll call.
	differed bool
}

// enter makes a member for a connection, under the hub's lock.
func (h *host) enter(at connection, person Person) *Member {
	if former := h.member(at); former != nil {
		former.closeQuietly()
	}
	m := &Member{hub: h.hub, proxy: &proxy{connection: at}}
	m.who = h.hub.people.add(m, person)
	h.members.Store(at, m)
	return m
}

func (m *Member) mute() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.proxy.muted = true
}

// closeQuietly is for a member whose edge needs no telling. It needs the hub's lock.
func (m *Member) closeQuietly() {
	m.mute()
	m.dismiss("", "")
}

func (h *host) takeRoll(_ context.Context, called roll) (answer rollReply, _ error) {
	for data := called.Members; len(data) > 0; {
		a, rest, err := readAttendance(data)
		data = rest
		if err != nil {
			return answer, err
		}
		m := h.member(connection{called.Edge, a.last.number})
		here := m != nil && m.inRoom(func(r *room, p *player) {
			if !r.tenure.mayRun() && !slices.Contains(answer.Stalled, r.Name) {
				answer.Stalled = append(answer.Stalled, r.Name)
			}
			if m.misplaced(a, p) && !r.tenure.frozen.Load() {
				r.announce(m, "")
			}
		})
		if !here {
			answer.Unknown = append(answer.Unknown, a.last.number)
			continue
		}
		m.proxy.missed.Store(0)
		m.proxy.delay.Store(int64(called.Delay))
		m.silenceUntil(a.silentUntil)
		h.input(called.Edge, a.last)
	}
	return answer, nil
}

// misplaced reports whether an edge has had the member's place wrong twice running.
func (m *Member) misplaced(a attendance, p *player) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	differs := a.last.stint != m.proxy.stint || p == nil && a.seat != 0 || p != nil && a.seat != p.seat
	twice := differs && m.proxy.differed
	m.proxy.differed = differs && !twice
	return twice
}

// dropMissing ends the members of edges that have gone, and those in no room. Nobody
// is missed while this node may be the one that is cut off.
func (h *host) dropMissing() {
	for _, each := range h.members.Range {
		m := each.(*Member)
		if r, _ := m.place(); (r == nil || r.tenure.leased()) && m.proxy.missed.Add(1) > maxMissed {
			m.mute()
			m.drop(true)
		}
	}
}
