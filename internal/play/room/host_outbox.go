package room

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/nats-io/nats.go"
)

// These keep a parcel, and a bundle of frames, well under the largest message that NATS takes.
const maxDeliveries, maxBundle = 32, 64 << 10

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
// each edge once, and its frames, so that rooms that tick together wake NATS once.
type outbox struct {
	node    *node
	wake    chan struct{}
	waiting atomic.Bool
	// sending keeps parcels and frames in order.
	sending  sync.Mutex
	messages []nats.Msg
	// bundles has, for each edge whose last message is a bundle, where that is in messages.
	bundles map[string]int

	mu     sync.Mutex
	byEdge map[string][]delivery
}

// add needs the member's lock.
func (o *outbox) add(p *proxy, event Event) {
	if p.muted || p.room == "" || event.Kind == Renamed { // an edge tells its members that itself
		return
	}
	d, to := delivery{Room: p.room, Epoch: p.epoch, Event: event}, recipient{p.Number, p.visit.Load(), p.stint}
	d.Event.Room = nil
	if event.Room != nil {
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
			runtime.Gosched() // for the rest of the rooms that are due
			o.flush()
		}
	}
}

// addFrames copies a [feed]'s message for each edge.
func (o *outbox) addFrames(edges []string, room string, message []byte) {
	o.sending.Lock()
	defer o.sending.Unlock()
	for _, edge := range edges {
		at, open := o.bundles[edge]
		if !open || len(o.messages[at].Data)+len(message) > maxBundle {
			at, o.messages = len(o.messages), append(o.messages, nats.Msg{Subject: framesSubject(edge)})
			o.bundles[edge] = at
		}
		o.messages[at].Data = appendToBundle(o.messages[at].Data, room, message)
	}
	signal(o.wake)
}

// flush returns once all that was added has been sent.
func (o *outbox) flush() {
	o.pack()
	o.sending.Lock()
	defer o.sending.Unlock()
	for i := range o.messages {
		// Roll calls mend a lost event, and an edge that misses a frame asks for a keyframe.
		_ = o.node.Conn.PublishMsg(&o.messages[i])
	}
	clear(o.messages)
	clear(o.bundles)
	o.messages = o.messages[:0]
}

// pack returns once a frame cannot overtake the events that were added.
func (o *outbox) pack() {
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
			p := parcel{n.Self.ID, deliveries}
			if edge == n.Self.ID {
				n.edge.deliver(p)
			} else {
				o.messages = append(o.messages, nats.Msg{Subject: eventsSubject(edge), Data: toJSON(p)})
				delete(o.bundles, edge)
			}
		}
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.waiting.Store(o.byEdge != nil)
}
