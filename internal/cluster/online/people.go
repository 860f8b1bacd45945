package online

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/replica"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/store"
)

// rememberFor is how long a node that fell silent is remembered, with its people.
const rememberFor = 10 * time.Minute

// people is who is connected to each node.
type people struct {
	node *cluster.Node
	list *replica.Map[int64, wire.OnlinePerson]
	wake chan<- struct{}
	// arrivals are those on other nodes, on the home.
	arrivals queue[accounts.Entry]
	// absent has the nodes in the list that are not live, by ID.
	absent atomic.Pointer[map[string]nodeState]

	// Only syncPeople uses these. names has those of the nodes in the list, by ID.
	listed, here map[int64]accounts.Entry
	names        map[string]string
}

// A nodeState says whether a node's people count as online.
type nodeState int

const (
	live nodeState = iota
	silent
	// replaced is by a later run of the node, so its people are not coming back by themselves.
	replaced
)

// A queue takes what a list's hook is told, since the directory may not be called under the list's lock.
type queue[T any] struct {
	mu    sync.Mutex
	items []T
}

func (q *queue[T]) add(item T) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.items = append(q.items, item)
}

func (q *queue[T]) take() (items []T) {
	q.mu.Lock()
	defer q.mu.Unlock()
	items, q.items = q.items, nil
	return items
}

func openPeople(node *cluster.Node, wake chan<- struct{}) (p *people, err error) {
	p = &people{node: node, wake: wake, listed: map[int64]accounts.Entry{}, here: map[int64]accounts.Entry{}, names: map[string]string{}}
	p.absent.Store(new(map[string]nodeState))
	p.list, err = replica.Open(node.Life(), node, wire.People, replica.Options[int64, wire.OnlinePerson]{
		Keep: rememberFor,
		Changed: func(from string, _ int64, person *wire.OnlinePerson) {
			if node.Self.Home && from != node.Self.ID && person != nil {
				p.arrivals.add(person.Entry)
				retry.Signal(wake)
			}
		},
	})
	return p, err
}

// PeopleChanged hastens the next step.
func (p *people) PeopleChanged() { retry.Signal(p.wake) }

func (p *people) syncPeople(directory *accounts.Directory) {
	p.noteAbsentNodes()
	// The home counts short rounds against their players' addresses.
	for _, entry := range p.arrivals.take() {
		directory.SetLastAddress(entry.Person.ID, entry.Addr)
	}
	clear(p.here)
	directory.EntriesHere(p.here)
	for id, entry := range p.here {
		if p.listed[id] != entry {
			p.list.Set(id, wire.OnlinePerson{Entry: entry, NameKey: store.NameKey(entry.Person.Name)})
		}
	}
	for id := range p.listed {
		if _, stays := p.here[id]; !stays {
			p.list.Delete(id)
		}
	}
	p.listed, p.here = p.here, p.listed
}

func (p *people) noteAbsentNodes() {
	peers, absent, names := p.node.Peers(), map[string]nodeState{}, map[string]string{}
	for _, peer := range peers {
		names[peer.ID] = peer.Name
	}
	heard, before := maps.Clone(names), *p.absent.Load()
	p.list.Each(func(node string, _ bool, _ map[int64]wire.OnlinePerson) {
		if _, isLive := heard[node]; isLive && p.node.Connected() {
			return
		}
		names[node], absent[node] = p.names[node], silent
		successor := func(peer cluster.Peer) bool { return peer.ID != node && peer.Name == names[node] }
		if before[node] == replaced || slices.ContainsFunc(peers, successor) {
			absent[node] = replaced
		}
	})
	p.names = names
	p.absent.Store(&absent)
}

// each calls visit with the people of each other node in a state.
func (p *people) each(state nodeState, visit func(node string, people map[int64]wire.OnlinePerson)) {
	absent := *p.absent.Load()
	p.list.Each(func(node string, _ bool, people map[int64]wire.OnlinePerson) {
		if node != p.node.Self.ID && absent[node] == state {
			visit(node, people)
		}
	})
}

// Everyone returns an entry for each person on each other live node, in no order.
func (p *people) Everyone() (all []accounts.Entry) {
	p.each(live, func(_ string, people map[int64]wire.OnlinePerson) {
		for _, person := range people {
			all = append(all, person.Entry)
		}
	})
	return all
}

// Find returns the entry of the person with an ID, from another live node.
func (p *people) Find(id int64) (accounts.Entry, bool) {
	who, nodes := p.find(live, id)
	return who, len(nodes) > 0
}

// NodesOf returns the IDs of the other live nodes that a person is on.
func (p *people) NodesOf(id int64) []string {
	_, nodes := p.find(live, id)
	return nodes
}

// Unreachable reports whether a person was on a node that has lately fallen silent.
func (p *people) Unreachable(id int64) bool {
	_, nodes := p.find(silent, id)
	return len(nodes) > 0
}

func (p *people) find(state nodeState, id int64) (who accounts.Entry, nodes []string) {
	p.each(state, func(node string, people map[int64]wire.OnlinePerson) {
		if found, ok := people[id]; ok {
			who, nodes = found.Entry, append(nodes, node)
		}
	})
	return who, nodes
}

// Named finds a person on another live node by their name, in any spelling.
func (p *people) Named(name string) (who room.Person, found bool) {
	key := store.NameKey(name)
	p.each(live, func(_ string, people map[int64]wire.OnlinePerson) {
		for _, person := range people {
			if person.NameKey == key {
				who, found = person.Person, true
			}
		}
	})
	return who, found
}
