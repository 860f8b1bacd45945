package relay

import (
	"slices"
	"sync"
	"time"
)

const (
	// inactiveAfter is how long a lobby lasts with no message in it.
	inactiveAfter = 30 * time.Minute
	// maxLobbies is for one client. Past it, the client leaves the one it used
	// least recently.
	maxLobbies = 16
)

// Peers are the relays of the server's other processes.
type Peers interface {
	ForwardRelayLine(lobby, line string)
	OnRelayLine(func(lobby, line string)) error
}

// A Relay is a set of lobbies.
type Relay struct {
	peers Peers

	mu      sync.Mutex
	lobbies map[string]*lobby
}

type lobby struct {
	id      string
	clients map[*client]struct{}
	expiry  *time.Timer
}

// New returns a relay that shares its lobbies with its peers.
func New(peers Peers) (*Relay, error) {
	r := &Relay{peers: peers, lobbies: map[string]*lobby{}}
	return r, peers.OnRelayLine(r.hear)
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
	r.peers.ForwardRelayLine(id, line)
}

func (l *lobby) say(line string) {
	for to := range l.clients {
		to.queue(line)
	}
}

// hear takes a line from another process.
func (r *Relay) hear(id, line string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if l := r.lobbies[id]; l != nil {
		l.expiry.Reset(inactiveAfter)
		l.say(line)
	}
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
