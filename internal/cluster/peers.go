package cluster

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/retry"
)

// Who is live is learnt from heartbeats and not from leases, so that it holds while
// JetStream elects a leader.
const (
	heartbeatTopic = "nodes"
	heartbeatEvery = 500 * time.Millisecond
	// Beats are counted and not timed, so that a node that was frozen drops nobody on waking.
	missedHeartbeats = 6
	// settleTime is enough for another node to reconnect, and to be heard.
	settleTime = 4 * heartbeatEvery
)

type heartbeat struct {
	Peer
	Gone bool `json:"gone,omitempty"`
}

type roster struct {
	mu     sync.Mutex
	peers  map[string]Peer // by ID
	missed map[string]int
}

// Peers returns the live nodes in order of name, this one among them. A node that is
// silent for three seconds is left out, and so are all others while NATS is away.
func (n *Node) Peers() []Peer {
	n.roster.mu.Lock()
	defer n.roster.mu.Unlock()
	return slices.SortedFunc(maps.Values(n.roster.peers), func(a, b Peer) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
}

// Settling reports whether NATS came back so lately that [Node.Peers] may lack live nodes.
func (n *Node) Settling() bool {
	back := n.cameBack.Load()
	return back != nil && n.Connected() && time.Since(*back) < settleTime
}

// HomeInReach reports whether the home node is this one, or is live.
func (n *Node) HomeInReach() bool {
	return n.Self.Home || n.Connected() && slices.ContainsFunc(n.Peers(), func(p Peer) bool { return p.Home })
}

// put reports whether the peer is new.
func (r *roster) put(peer Peer) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.peers == nil {
		r.peers, r.missed = map[string]Peer{}, map[string]int{}
	}
	old, known := r.peers[peer.ID]
	peer.Stopping = peer.Stopping || old.Stopping
	r.peers[peer.ID], r.missed[peer.ID] = peer, 0
	return !known
}

func (r *roster) get(id string) Peer {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.peers[id]
}

func (r *roster) remove(id string) (known bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, known = r.peers[id]
	delete(r.peers, id)
	delete(r.missed, id)
	return known
}

// silent counts a beat, and returns those who have missed too many.
func (r *roster) silent(self string) (peers []Peer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for id, peer := range r.peers {
		r.missed[id]++
		if id != self && r.missed[id] > missedHeartbeats {
			peers = append(peers, peer)
		}
	}
	return peers
}

func (n *Node) announce() { Broadcast(n, heartbeatTopic, heartbeat{Peer: n.roster.get(n.Self.ID)}) }

func (n *Node) sendHeartbeats() {
	for retry.Sleep(n.life, heartbeatEvery) {
		n.announce()
		for _, peer := range n.roster.silent(n.Self.ID) {
			n.roster.remove(peer.ID)
			n.Log.Warn("a node is out of reach", "node", peer.Name)
		}
	}
}

func (n *Node) onHeartbeat(beat heartbeat) {
	switch {
	case beat.Gone && n.roster.remove(beat.ID):
		n.Log.Info("a node has left", "node", beat.Name)
	case !beat.Gone && n.roster.put(beat.Peer):
		n.Log.Info("a node is in reach", "node", beat.Name)
	}
}
