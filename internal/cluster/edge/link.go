package edge

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/router"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// A link is one connection's place in a room that a host runs. It is a [room.Link].
type link struct {
	edge   *Edge
	client room.Client
	number uint64
	// joining lets one Join run at a time, and entered wakes it.
	joining sync.Mutex
	entered chan struct{}
	// commanding lets one command run at a time, so that their IDs reach the host in order.
	commanding  sync.Mutex
	lastCommand uint64

	mu          sync.Mutex
	person      room.Person
	silentUntil int64  // in Unix seconds
	asked       uint64 // the number of the last request to join
	request     room.Request
	// mirror is nil in the lobby. It, visit and closed change under the edge's lock as well.
	mirror *mirror
	visit  uint64
	closed bool
	// These are from the last Entered event.
	info       room.Info
	seat       sim.Seat
	queued     bool
	inputEpoch uint32
	// frame is the last that the client was shown, and frameSeat its seat there.
	frame     *room.Frame
	frameSeat sim.Seat
	// input is the last one, of the round with that number.
	input sim.Input
	round int
	// missed counts the member syncs at which the host did not know the connection.
	missed int
}

// Connect is [room.Registry.Connect].
func (e *Edge) Connect(client room.Client, person room.Person) room.Link {
	l := &link{edge: e, client: client, person: person, number: e.numbers.Add(1), entered: make(chan struct{}, 1)}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.links.Store(l.number, l)
	if e.farewell != "" {
		l.end(room.Event{Kind: room.Closed, Code: "shutdown", Text: e.farewell})
	}
	return l
}

func (l *link) connection() wire.Connection {
	return wire.Connection{Edge: l.edge.node.Self.ID, Number: l.number}
}

func (l *link) who() room.Person {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.person
}

func (l *link) rename(to room.Person) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.person.ID == to.ID {
		l.person.Name = to.Name
	}
}

func (l *link) Room() (room.Info, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.mirror == nil:
		return room.Info{}, false
	case l.frame == nil:
		return l.info, true
	}
	return l.frame.Room, true
}

func (l *link) Held() (info room.Info, dropped, ok bool) {
	id := l.who().ID
	listed, seated := l.edge.node.Listings.SeatOf(id)
	at, _ := listed.Seats(id)
	if !seated || at == l.connection() {
		return room.Info{}, false, false
	}
	return l.edge.Resolve(listed.Info), at == wire.Connection{} || !listed.Live, true
}

func (l *link) Silence(until time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.silentUntil = until.Unix()
}

func (l *link) Become(person room.Person) {
	l.Leave()
	l.mu.Lock()
	former := l.person
	l.person = person
	if former.ID != person.ID {
		l.silentUntil = 0
	}
	l.mu.Unlock()
	if former.Guest() {
		l.edge.changeClosed(func(k *spec.Kept) bool { return k.Replace(former.ID, person.Someone()) })
	}
}

func (l *link) Leave() {
	l.edge.mu.Lock()
	defer l.edge.mu.Unlock()
	l.toLobby("", "")
}

func (l *link) Close(dropped bool) {
	l.edge.mu.Lock()
	defer l.edge.mu.Unlock()
	l.exit(&wire.Departure{Dropped: dropped})
	l.markClosed()
}

// The rest need the edge's lock.

func (l *link) toLobby(code, reason string) {
	if l.mirror != nil {
		l.exit(&wire.Departure{})
		l.client.Send(room.Event{Kind: room.Left, Code: code, Text: reason})
	}
}

// end sends the last event.
func (l *link) end(last room.Event) {
	l.markClosed()
	l.client.Send(last)
}

func (l *link) markClosed() {
	l.edge.links.Delete(l.number)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	retry.Signal(l.entered)
}

// exit takes the link from any mirror. With nil, its room is not told.
func (l *link) exit(how *wire.Departure) {
	v := l.mirror
	if v == nil {
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	l.mu.Lock()
	if how != nil {
		how.Visit, l.visit = l.asked, l.asked
		l.edge.depart(v.name, v.hostID(), l.connection(), *how)
	}
	// Events of this visit may still be on their way, and must not bring the link back.
	l.mirror, l.seat, l.visit = nil, sim.Nobody, l.visit+1
	l.asked = max(l.asked, l.visit)
	l.voidFrame("")
	l.mu.Unlock()
	v.links = slices.DeleteFunc(v.links, func(other *link) bool { return other == l })
	if len(v.links) == 0 {
		v.close()
	}
}

// voidFrame needs the link's lock.
func (l *link) voidFrame(name string) {
	l.frame, l.frameSeat = nil, sim.Nobody
	l.client.Moved(name, l.inputEpoch)
}

// depart tells a room that a connection has gone, and does not wait for it. A room that
// never hears misses it at the member syncs.
func (e *Edge) depart(name, host string, who wire.Connection, how wire.Departure) {
	e.departing.Add(1)
	go func() {
		defer e.departing.Add(-1)
		ctx, cancel := context.WithTimeout(e.node.Life, router.FindTime)
		defer cancel()
		_, _ = router.Call(ctx, e.node, host, wire.Depart, func() wire.RoomCall[wire.Departure] {
			return wire.RoomCall[wire.Departure]{Room: name, From: who, Args: how}
		})
	}()
}
