package notices

import (
	"cmp"
	"reflect"
	"slices"
)

// News are the kinds that may be passed on outside the server.
var News = []Kind{Call, Upcoming, Winner, Record}

// A Sink takes news somewhere other than a connection. It gets what any process
// posts, once, after the sender's mute and budget have been checked. It must not block.
type Sink func(Notice)

// AddSink gives it all later news.
func (d *Dispatcher) AddSink(sink Sink) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.sinks = append(d.sinks, sink)
}

// Page returns what follows the page's address in a link to the notice's subject.
func (n Notice) Page() string { return cmp.Or(n.Link, n.Action.Link()) }

// isNews reports false for what is meant for only some people, such as an entrant's reminder.
func (n Notice) isNews() bool {
	return slices.Contains(News, n.Kind) && (!n.To.Anyone || reflect.DeepEqual(n.To, Everyone))
}

// isWithheld reports whether a record would show that someone who appears offline is playing, or would speak for someone who is muted.
func (d *Dispatcher) isWithheld(n Notice) bool {
	if n.Kind != Record || !n.isNews() || n.From.ID == 0 {
		return false
	}
	record := d.people.RecordByID(n.From.ID)
	return record.Mute().InForce() || record.AppearsOffline() || d.people.IsOnline(record.ID) && !d.people.AppearsOnline(record.ID)
}

func (d *Dispatcher) sink(n Notice) {
	d.mu.Lock()
	sinks := d.sinks
	d.mu.Unlock()
	for _, sink := range sinks {
		sink(n)
	}
}
