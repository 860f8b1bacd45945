package relay

import (
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
)

const (
	topic = "relay"
	// inactiveAfter is how long a lobby lasts with no message in it.
	inactiveAfter = 30 * time.Minute
	// maxLobbies is for one client. Past it, the client leaves the one it used
	// least recently.
	maxLobbies = 16
)

// A Relay is a set of lobbies. Its zero value is ready.
type Relay struct {
	node *cluster.Node // nil on a single server

	mu      sync.Mutex
	lobbies map[string]*lobby
}

type lobby struct {
	id      string
	clients map[*client]struct{}
	expiry  *time.Timer
}

// post joins a client to a lobby, and passes on its line unless that is empty.
func (r *Relay) post(from *client, id, line string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	l := r.open(id)
	l.clients[from] = struct{}{}
	from.lobbies = append(slices.DeleteFunc(from.lobbies, func(old *lobby) bool { return old == l }), l)
	if len(from.lobbies) > maxLobbies {
		r.part(from, from.lobbies[0])
		from.lobbies = slices.Delete(from.lobbies, 0, 1)
	}
	if line == "" {
		return
	}
	l.say(line)
	if r.node != nil {
		cluster.Broadcast(r.node, topic, posted{id, line})
	}
}

func (l *lobby) say(line string) {
	for to := range l.clients {
		to.queue(line)
	}
}

// A posted line goes to the relays of the other nodes.
type posted struct{ Lobby, Line string }

// Span shares the lobbies with the other nodes of a cluster. Call it before Serve.
func (r *Relay) Span(node *cluster.Node) error {
	r.node = node
	return cluster.Listen(node, topic, func(_ string, p posted) {
		r.mu.Lock()
		defer r.mu.Unlock()
		if l := r.lobbies[p.Lobby]; l != nil {
			l.expiry.Reset(inactiveAfter)
			l.say(p.Line)
		}
	})
}

func (r *Relay) open(id string) *lobby {
	if l := r.lobbies[id]; l != nil {
		l.expiry.Reset(inactiveAfter)
		return l
	}
	l := &lobby{id: id, clients: map[*client]struct{}{}}
	l.expiry = time.AfterFunc(inactiveAfter, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.remove(l)
	})
	if r.lobbies == nil {
		r.lobbies = map[string]*lobby{}
	}
	r.lobbies[id] = l
	return l
}

func (r *Relay) leave(c *client) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, l := range c.lobbies {
		r.part(c, l)
	}
}

func (r *Relay) part(c *client, l *lobby) {
	delete(l.clients, c)
	if len(l.clients) == 0 {
		r.remove(l)
	}
}

func (r *Relay) remove(l *lobby) {
	l.expiry.Stop()
	if r.lobbies[l.id] == l {
		delete(r.lobbies, l.id)
	}
}
