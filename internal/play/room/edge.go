package room

import (
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/hovershell/hovershell/sim"
)

// An edge is the side of a cluster's node that has the connections. It passes what
// its members do to their rooms, and shows them what comes back.
//
// A host's locks come before those of the edge's hub, so the edge holds none when it
// calls a host. A mirror's lock comes between the hub's and a member's.
type edge struct {
	node *node
	hub  *Hub
	// inbox has events and frames together, so that each host's stay in order.
	inbox   chan *nats.Msg
	members sync.Map // by number
	mirrors sync.Map // by the room's name, changed under the hub's lock
	numbers atomic.Uint64
	// departing counts the departures that their rooms have not yet confirmed.
	departing atomic.Int64
	// calling has the hosts whose roll call has not been answered yet.
	calling sync.Map
	delays  sync.Map // the round trip to each host
	inputs  heldInputs

	// Only the receiving goroutine uses these.
	gathering *gathering // the newest
	timedAt   time.Time
}

// A remote is a member's place in a room that a host runs. The member's lock guards it.
type remote struct {
	number uint64
	// joining lets one Join run at a time, and entered wakes it.
	joining sync.Mutex
	entered chan struct{}
	asked   uint64 // the number of the last request to join
	request Request

	// mirror is nil in the lobby. It and visit change under the hub's lock as well.
	mirror *mirror
	visit  uint64
	info   Info
	seat   sim.Seat
	queued bool
	// stint is new whenever the room numbers the member's inputs anew.
	stint uint32
	// input is the last one, of the round with that number.
	input sim.Input
	round int
	// missed counts the roll calls at which the host did not know the member.
	missed int
}

func newEdge(n *node, hub *Hub) *edge {
	return &edge{node: n, hub: hub, inbox: make(chan *nats.Msg, 8192), inputs: heldInputs{byHost: map[string][]byte{}}}
}

func eventsSubject(edge string) string { return "hovershell.events." + edge }

func (e *edge) start() error {
	n := e.node
	_, events := n.Conn.ChanSubscribe(eventsSubject(n.Self.ID), e.inbox)
	_, frames := n.Conn.ChanSubscribe(framesSubject(n.Self.ID), e.inbox)
	n.workers.Go(e.receive)
	n.every(rollEvery, e.callRolls)
	return errors.Join(events, frames, n.Conn.Flush())
}

func (e *edge) receive() {
	for {
		select {
		case <-e.node.life.Done():
			return
		case message := <-e.inbox:
			if strings.HasPrefix(message.Subject, framesSubject("")) {
				e.receiveFrames(message.Data)
			} else {
				e.receiveEvents(message.Data)
			}
		}
	}
}

func (e *edge) receiveFrames(bundle []byte) {
	for len(bundle) > 0 {
		room, message, rest, err := readBundle(bundle)
		bundle = rest
		if err != nil {
			e.node.Log.Warn("a node's frames cannot be read", "error", err)
		} else if v := e.mirror(string(room)); v != nil {
			v.receive(message)
		}
	}
}

func (e *edge) receiveEvents(data []byte) {
	var p parcel
	if err := json.Unmarshal(data, &p); err != nil {
		e.node.Log.Warn("a node's events cannot be read", "error", err)
		return
	}
	e.deliver(p)
}

func (e *edge) add(m *Member) {
	m.remote = &remote{number: e.numbers.Add(1), entered: make(chan struct{}, 1)}
	e.members.Store(m.remote.number, m)
}

func (e *edge) member(number uint64) *Member {
	found, _ := e.members.Load(number)
	m, _ := found.(*Member)
	return m
}

func (e *edge) mirror(name string) *mirror {
	found, _ := e.mirrors.Load(name)
	v, _ := found.(*mirror)
	return v
}

func (e *edge) connectionOf(m *Member) connection { return connection{e.node.Self.ID, m.remote.number} }

// deliver hands members their rooms' events.
func (e *edge) deliver(p parcel) {
	for _, d := range p.Deliveries {
		event := d.Event
		if d.Info != nil {
			event.Room = new(e.hub.receiveInfo(*d.Info))
		}
		for _, to := range d.To {
			switch m := e.member(to.Number); {
			case event.Kind == Entered:
				e.arrive(m, p.Host, d, to, event)
			case m == nil:
			case event.Kind == Left || event.Kind == Closed:
				e.putOut(m, d.Room, to.Visit, event)
			default:
				m.mu.Lock()
				if m.remote.in(d.Room, to.Visit) {
					m.push(event)
				}
				m.mu.Unlock()
			}
		}
	}
}

// in reports whether something from a room is about the member's present stay.
func (r *remote) in(room string, visit uint64) bool {
	return r.mirror != nil && r.mirror.name == room && visit >= r.visit
}

// arrive takes nil for a member who has gone.
func (e *edge) arrive(m *Member, host string, d delivery, to recipient, event Event) {
	e.hub.mu.Lock()
	defer e.hub.mu.Unlock()
	if m == nil || m.closed || to.Visit < m.remote.visit {
		e.depart(d.Room, host, connection{e.node.Self.ID, to.Number}, departure{Visit: to.Visit})
		return
	}
	r := m.remote
	if r.mirror == nil {
		e.hub.lobby.exit(m)
	} else if r.mirror.name != d.Room {
		e.leave(m, &departure{})
	}
	v := e.openMirror(d.Room, host, d.Epoch)
	v.mu.Lock()
	defer v.mu.Unlock()
	m.mu.Lock()
	defer m.mu.Unlock()
	if r.mirror != v {
		v.members = append(v.members, m)
	}
	if r.mirror != v || r.stint != to.Stint {
		m.frame, m.frameSeat, r.input = nil, sim.Nobody, sim.Input{}
	}
	r.mirror, r.visit, r.stint, r.missed = v, to.Visit, to.Stint, 0
	r.info, r.seat, r.queued = *event.Room, event.Seat, event.Code == "queued"
	m.push(event)
	signal(r.entered)
}

// putOut follows a room's word that the member is no longer in it.
func (e *edge) putOut(m *Member, room string, visit uint64, event Event) {
	e.hub.mu.Lock()
	defer e.hub.mu.Unlock()
	if !m.remote.in(room, visit) {
		return
	}
	e.leave(m, nil)
	if event.Kind == Closed {
		m.dismiss(event.Code, event.Text)
		return
	}
	m.Send(event)
	e.hub.lobby.enter(m)
}

// leave takes a member from their mirror, under the hub's lock. With nil, their
// room is not told.
func (e *edge) leave(m *Member, how *departure) {
	r := m.remote
	v := r.mirror
	v.mu.Lock()
	defer v.mu.Unlock()
	v.members = without(v.members, m)
	if len(v.members) == 0 {
		v.close()
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if how != nil {
		how.Visit, r.visit = r.asked, r.asked
		e.depart(v.name, v.hostID(), e.connectionOf(m), *how)
	}
	// News of this stay may still be on its way, and must not bring the member back.
	r.mirror, r.seat, r.visit, m.frame, m.frameSeat = nil, sim.Nobody, r.visit+1, nil, sim.Nobody
	r.asked = max(r.asked, r.visit)
}

// mirrored reports whether the member is in a room that a host runs. It needs the
// hub's lock or the member's.
func (m *Member) mirrored() bool { return m.remote != nil && m.remote.mirror != nil }
