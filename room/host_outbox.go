package room

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
)

// maxDeliveries keeps a parcel well under the largest message that NATS takes.
const maxDeliveries = 32

// A parcel is a host's events for the members of one edge, in order.
type parcel struct {
	Host       string
	Deliveries []delivery
}

type delivery struct {
	Room  string
	Epoch uint64
	Event Event
	// Info stands for the event's Room.
	Info *sentInfo `json:",omitempty"`
	To   []recipient
}

type recipient struct {
	Number, Visit uint64
	Stint         uint32
}

// An outbox gathers a host's events, so that one that a whole room hears goes to
// each edge once.
type outbox struct {
	node    *node
	wake    chan struct{}
	waiting atomic.Bool
	// sending keeps parcels in order.
	sending sync.Mutex

	mu     sync.Mutex
	byEdge map[string][]delivery
}

// add needs the member's lock.
func (o *outbox) add(p *proxy, event Event) {
	if p.muted || p.room == "" || event.Kind == Renamed { // an edge tells its members that itself
		return
	}
	d, to := delivery{Room: p.room, Epoch: p.epoch, Event: event}, recipient{p.Number, p.visit.Load(), p.stint}
	if d.Event.Room = nil; event.Room != nil {
		d.Info = new(sendInfo(*event.Room))
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.byEdge == nil {
		o.byEdge = map[string][]delivery{}
	}
	queued := o.byEdge[p.Edge]
	if n := len(queued) - 1; n < 0 || queued[n].Event != d.Event || queued[n].Info != d.Info || queued[n].Room != d.Room {
		queued = append(queued, d)
	}
	last := &queued[len(queued)-1]
	last.To, o.byEdge[p.Edge] = append(last.To, to), queued
	o.waiting.Store(true)
	signal(o.wake)
}

func (o *outbox) run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-o.wake:
			o.flush()
		}
	}
}

// flush returns once all that was added has been sent, so a frame cannot overtake it.
func (o *outbox) flush() {
	if !o.waiting.Load() {
		return
	}
	o.sending.Lock()
	defer o.sending.Unlock()
	o.mu.Lock()
	byEdge := o.byEdge
	o.byEdge = nil
	o.mu.Unlock()
	n := o.node
	for edge, all := range byEdge {
		for deliveries := range slices.Chunk(all, maxDeliveries) {
			if p := (parcel{n.Self.ID, deliveries}); edge == n.Self.ID {
				n.edge.deliver(p)
			} else {
				_ = n.Conn.Publish(eventsSubject(edge), toJSON(p)) // roll calls mend what matters
			}
		}
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.waiting.Store(o.byEdge != nil)
}
