package online

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/store"
)

const (
	topic = "people"
	// lookEvery is how often a node looks for changes that nobody told it of.
	lookEvery = 200 * time.Millisecond
	// leastGap bounds the looks while many come and go.
	leastGap = 20 * time.Millisecond
	// beatEvery is the longest between two reports, so that a lost one is noticed.
	beatEvery = time.Second
	// perReport keeps a report far below the largest message that NATS takes.
	perReport = 1000
)

// A position counts a node's reports, and the orders among them.
type position struct{ Reports, Orders uint64 }

type report struct {
	position
	Node string
	// First and Last enclose the reports that list everyone.
	First, Last bool    `json:",omitempty"`
	Came        []Entry `json:",omitempty"`
	Went        []int64 `json:",omitempty"`
	// Ask has the IDs of the nodes that should list everyone.
	Ask   []string        `json:",omitempty"`
	Order string          `json:",omitempty"`
	Body  json.RawMessage `json:",omitempty"`
}

// Start reports this node's people and hears of the others', until the node closes.
func (l *List) Start(hooks Hooks) error {
	l.hooks = hooks
	if err := errors.Join(cluster.Listen(l.node, topic, l.hear), cluster.Serve(l.node, obeyedTopic, l.awaitMark)); err != nil {
		return err
	}
	go l.run()
	return nil
}

// Changed hastens the next report.
func (l *List) Changed() {
	if l == nil {
		return
	}
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

func (l *List) run() {
	told, here := map[int64]Entry{}, map[int64]Entry{}
	var toldAt time.Time
	reconnects := l.node.Conn.Stats().Reconnects
	for first := true; !l.node.Conn.IsClosed(); first = false {
		if now := l.node.Conn.Stats().Reconnects; now != reconnects && l.node.Connected() {
			reconnects = now
			l.hooks.Missed()
		}
		l.noteSilence()
		again, ask := l.takeWishes()
		l.hooks.Tick(again)
		clear(here)
		l.hooks.Here(here)
		if again || first {
			l.sendAll(here)
		} else {
			l.sendChanges(told, here)
		}
		told, here = here, told
		if len(ask) > 0 && time.Since(toldAt) > lookEvery || time.Since(toldAt) > beatEvery {
			toldAt = time.Now()
			l.send(report{Ask: ask})
		}
		time.Sleep(leastGap)
		select {
		case <-l.wake:
		case <-time.After(lookEvery - leastGap):
		}
	}
}

// takeWishes returns whether another node wants the whole list, and whose this one lacks.
func (l *List) takeWishes() (asked bool, ask []string) {
	peers := l.node.Peers()
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, peer := range peers {
		if o := l.others[peer.ID]; peer.Edge && peer.ID != l.node.Self.ID && (o == nil || !o.whole && o.next == nil) {
			ask = append(ask, peer.ID)
		}
	}
	asked, l.asked = l.asked, false
	return asked, ask
}

func (l *List) sendAll(here map[int64]Entry) {
	l.send(report{First: true})
	l.sendChanges(nil, here)
	l.send(report{Last: true})
}

func (l *List) sendChanges(told, here map[int64]Entry) {
	var came []Entry
	var went []int64
	for id, entry := range here {
		if told[id] != entry {
			came = append(came, entry)
		}
	}
	for id := range told {
		if _, stays := here[id]; !stays {
			went = append(went, id)
		}
	}
	for part := range slices.Chunk(came, perReport) {
		l.send(report{Came: part})
	}
	for part := range slices.Chunk(went, perReport) {
		l.send(report{Went: part})
	}
}

func (l *List) send(r report) {
	l.sending.Lock()
	defer l.sending.Unlock()
	l.sent.Reports++
	if r.Order != "" {
		l.sent.Orders++
	}
	r.position, r.Node = l.sent, l.node.Self.Name
	cluster.Broadcast(l.node, topic, r)
}

func (l *List) hear(from string, r report) {
	l.hearing.Lock()
	defer l.hearing.Unlock()
	if l.note(from, r) {
		l.hooks.Missed()
	}
	for _, entry := range r.Came {
		l.hooks.Arrived(entry)
	}
	if obey := l.obey[r.Order]; obey != nil { // a newer release may have more
		obey(r.Body)
	}
}

// note takes in a report's people, and says whether an order before it was lost.
func (l *List) note(from string, r report) (missed bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	o := l.others[from]
	if o == nil {
		// The people of its last run are not coming back by themselves.
		maps.DeleteFunc(l.others, func(_ string, old *other) bool { return old.name == r.Node })
		o = &other{name: r.Node, people: map[int64]person{}}
		l.others[from] = o
		l.Changed()
	} else {
		expected := o.heard.Orders
		if r.Order != "" {
			expected++
		}
		missed = r.Orders != expected
		if r.Reports != o.heard.Reports+1 {
			o.whole, o.next = false, nil
		}
	}
	if slices.Contains(r.Ask, l.node.Self.ID) {
		l.asked = true
		l.Changed()
	}
	o.apply(r)
	return missed
}

func (o *other) apply(r report) {
	o.heard = r.position
	if r.First {
		o.next = map[int64]person{}
	}
	for _, entry := range r.Came {
		o.people[entry.ID] = person{entry, store.NameKey(entry.Name)}
		if o.next != nil {
			o.next[entry.ID] = o.people[entry.ID]
		}
	}
	for _, id := range r.Went {
		delete(o.people, id)
	}
	if r.Last && o.next != nil {
		o.people, o.next, o.whole = o.next, nil, true
	}
}
