package online

import (
	"encoding/json"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/store"
)

// strandedTime is how long the people of a node that fell silent are remembered.
const strandedTime = 10 * time.Minute

// An Entry is one person, on all their connections to one node.
type Entry struct {
	room.Person
	Addr netip.Addr
	// Onlooker is set if every one of those connections only watches.
	Onlooker bool `json:",omitempty"`
}

// Hooks are how a [List] learns of its own node. None may wait for the network.
type Hooks struct {
	// Here fills an empty map with the people on this node, by ID.
	Here func(map[int64]Entry)
	// Arrived is told of each person who comes to another node.
	Arrived func(Entry)
	// Tick is called before each report to the others. With again, one of them
	// has missed earlier reports.
	Tick func(again bool)
	// Missed says that an order may not have reached this node.
	Missed func()
}

// A List is the people on the other nodes. A nil one, as a single server has, is empty.
type List struct {
	node  *cluster.Node
	hooks Hooks
	obey  map[string]func(json.RawMessage)
	wake  chan struct{}

	// sending keeps reports in the order of their numbers.
	sending sync.Mutex
	sent    position

	// hearing is held while a report is dealt with.
	hearing sync.Mutex

	mu     sync.Mutex
	others map[string]*other // by the node's ID
	asked  bool              // for the whole list
}

// An other is what is known of one other node.
type other struct {
	name  string
	heard position
	// whole is false from a gap until all its people have been listed again, in next.
	whole        bool
	people, next map[int64]person
	// silentSince is zero while the node is live.
	silentSince time.Time
}

type person struct {
	Entry
	key string // of the name
}

// New returns nil for no node, and for one that has no use for people. Declare the
// orders, and then call [List.Start].
func New(node *cluster.Node) *List {
	if node == nil || !node.Self.Edge && !node.Self.Home {
		return nil
	}
	return &List{node: node, obey: map[string]func(json.RawMessage){}, wake: make(chan struct{}, 1), others: map[string]*other{}}
}

// each calls visit with the people of each live node.
func (l *List) each(visit func(node string, people map[int64]person)) {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for id, o := range l.others {
		if o.silentSince.IsZero() {
			visit(id, o.people)
		}
	}
}

// Everyone returns an entry for each person on each other node, in no order.
func (l *List) Everyone() (all []Entry) {
	l.each(func(_ string, people map[int64]person) {
		for _, p := range people {
			all = append(all, p.Entry)
		}
	})
	return all
}

// Find returns the person with an ID, and the IDs of the other nodes that they are on.
func (l *List) Find(id int64) (who room.Person, nodes []string) {
	l.each(func(node string, people map[int64]person) {
		if p, ok := people[id]; ok {
			who, nodes = p.Person, append(nodes, node)
		}
	})
	return who, nodes
}

// Named finds a person by their name, in any spelling.
func (l *List) Named(name string) (who room.Person, found bool) {
	key := store.NameKey(name)
	l.each(func(_ string, people map[int64]person) {
		for _, p := range people {
			if p.key == key {
				who, found = p.Person, true
			}
		}
	})
	return who, found
}

// Stranded reports whether a person was on a node that has lately fallen silent,
// so that they may still be there and waiting.
func (l *List) Stranded(id int64) bool {
	if l == nil {
		return false
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, o := range l.others {
		if _, there := o.people[id]; there && !o.silentSince.IsZero() {
			return true
		}
	}
	return false
}

// noteSilence keeps up with which nodes are live.
func (l *List) noteSilence() {
	peers := l.node.Peers()
	l.mu.Lock()
	defer l.mu.Unlock()
	for id, o := range l.others {
		switch {
		case l.node.Connected() && slices.ContainsFunc(peers, func(p cluster.Peer) bool { return p.ID == id }):
			o.silentSince = time.Time{}
		case o.silentSince.IsZero():
			o.silentSince = time.Now()
		case time.Since(o.silentSince) > strandedTime:
			delete(l.others, id)
		}
	}
}
