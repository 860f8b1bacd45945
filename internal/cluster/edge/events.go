package edge

import (
	"encoding/json"

	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/sim"
)

func (e *Edge) receiveEvents(data []byte) {
	var batch wire.EventBatch
	if err := json.Unmarshal(data, &batch); err != nil {
		e.node.Log.Warn("a node's events cannot be read", "error", err)
		return
	}
	e.Deliver(batch)
}

// Deliver hands connections their rooms' events. This node's host calls it directly.
func (e *Edge) Deliver(batch wire.EventBatch) {
	for _, d := range batch.Deliveries {
		if d.Event.Room != nil {
			d.Event.Room = new(e.Resolve(*d.Event.Room))
		}
		for _, to := range d.To {
			switch l := e.link(to.Number); {
			case d.Event.Kind == room.Entered:
				e.arrive(l, batch.Host, d, to)
			case l == nil:
			case d.Event.Kind == room.Left || d.Event.Kind == room.Closed:
				e.putOut(l, d, to)
			default:
				l.mu.Lock()
				if l.in(d.Room, to.Visit) {
					l.client.Send(d.Event)
				}
				l.mu.Unlock()
			}
		}
	}
}

// in reports whether something from a room is about the link's present visit.
func (l *link) in(name string, visit uint64) bool {
	return l.mirror != nil && l.mirror.name == name && visit >= l.visit
}

// arrive takes nil for a connection that has gone.
func (e *Edge) arrive(l *link, host string, d wire.Delivery, to wire.Recipient) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if l == nil || l.closed || to.Visit < l.visit {
		e.depart(d.Room, host, wire.Connection{Edge: e.node.Self.ID, Number: to.Number}, wire.Departure{Visit: to.Visit})
		return
	}
	if l.mirror != nil && l.mirror.name != d.Room {
		l.exit(&wire.Departure{})
	}
	v := e.openMirror(d.Room, host, d.Epoch)
	v.mu.Lock()
	defer v.mu.Unlock()
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.mirror != v {
		v.links = append(v.links, l)
	}
	if l.mirror != v || l.inputEpoch != to.InputEpoch {
		l.input, l.inputEpoch = sim.Input{}, to.InputEpoch
		l.voidFrame(d.Room)
	}
	l.mirror, l.visit, l.missed = v, to.Visit, 0
	l.info, l.seat, l.queued = *d.Event.Room, d.Event.Seat, d.Event.Code == "queued"
	l.client.Send(d.Event)
	retry.Signal(l.entered)
}

// putOut follows a room's word that the connection is no longer in it.
func (e *Edge) putOut(l *link, d wire.Delivery, to wire.Recipient) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !l.in(d.Room, to.Visit) {
		return
	}
	l.exit(nil)
	if d.Event.Kind == room.Closed {
		l.markClosed()
	}
	l.client.Send(d.Event)
}
