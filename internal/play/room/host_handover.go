package room

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/roomlog"
)

const (
	moveTopic = "move"
	// moveTime allows for playing the longest round again.
	moveTime = 10 * time.Second
)

var errRulesDiffer = errors.New("the other node's rules differ")

func init() { cluster.Carry("rules differ", errRulesDiffer) }

// An offer asks a node to take a room, whose log has it as it stands.
type offer struct {
	Room string
	// Seq is that of the log's last entry.
	Seq uint64
	// Passed is as in a [checkpoint].
	Passed bool
}

// A move is how a room's attempts to leave its node have gone.
type move struct {
	notBefore time.Time
	// differing nodes can take the room only between rounds, and failed is the last that could not for another reason.
	differing []string
	failed    string
}

// HandOver gives this node's rooms to others in its cluster, in mid-round where their
// rules are the same and otherwise between rounds. It returns when none is left, no
// node is there to take them, or ctx ends. Without [Config.Cluster] it does nothing.
func (h *Hub) HandOver(ctx context.Context) {
	if h.edge == nil || h.edge.node.host == nil {
		return
	}
	host := h.edge.node.host
	host.leaving.Store(true)
	await(ctx, func() bool { return host.holdsNone() || len(host.takers()) == 0 })
}

// stop leaves the remaining rooms in their logs.
func (h *host) stop(ctx context.Context) {
	h.leaving.Store(true)
	h.stopped.Store(true)
	await(ctx, h.holdsNone)
}

func (h *host) holdsNone() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.tenures)+len(h.acquiring) == 0
}

func (h *host) takers() []cluster.Peer {
	return slices.DeleteFunc(h.node.hosts(h.node.listings.loads()), func(p cluster.Peer) bool { return p.ID == h.node.Self.ID })
}

// freeze reports false if the room has closed, and so has nothing to move.
func (t *tenure) freeze() bool {
	t.host.changing.Lock()
	defer t.host.changing.Unlock()
	open := t.isOpen()
	if open {
		t.frozen.Store(true)
	}
	return open
}

// tryMove offers the room to another node, and stands still until that has answered.
func (t *tenure) tryMove(r *room, s *stage) {
	r.mu.Lock()
	between := r.phase == Waiting || r.phase == Countdown || r.resultsOver()
	r.mu.Unlock()
	h, m := t.host, &t.move
	// A room that had to finish its round must not start another while it waits its turn.
	due := between && len(m.differing) > 0
	if !due && (time.Now().Before(m.notBefore) || len(h.moving) == cap(h.moving)) {
		return
	}
	takers := slices.DeleteFunc(h.takers(), func(p cluster.Peer) bool { return !between && slices.Contains(m.differing, p.ID) })
	if len(takers) == 0 {
		m.notBefore = time.Now().Add(saveEvery)
		return
	}
	taker := takers[0].ID
	if taker == m.failed && len(takers) > 1 {
		taker = takers[1].ID
	}
	h.moving <- struct{}{}
	defer func() { <-h.moving }()

	if !t.freeze() {
		return
	}
	last := t.save(r, s)
	last.taker, last.refused = taker, make(chan error, 1)
	t.hand(last)
	select {
	case <-t.ended:
		return
	case err := <-last.refused:
		h.node.Log.Info("a room stays for now", "room", t.name, "cause", err)
		if errors.Is(err, errRulesDiffer) {
			m.differing = append(m.differing, taker)
		} else {
			m.failed, m.notBefore = taker, time.Now().Add(saveEvery)
		}
	}
	t.tickedAt = time.Now()
	t.frozen.Store(false)
}

// offer reports whether the room has moved. If the answer is lost, the next write to the log tells.
func (t *tenure) offer(s *save) bool {
	n := t.host.node
	t.mu.Lock()
	t.validUntil, t.excusedUntil = time.Now(), time.Time{}
	t.mu.Unlock()
	ctx, cancel := context.WithTimeout(n.life, moveTime)
	defer cancel()
	soon, cancel := context.WithTimeout(ctx, saveEvery)
	defer cancel()
	_ = n.kept.Flush(soon) // the log has it too
	_, err := cluster.Call[offer, struct{}](ctx, n.Node, s.taker, moveTopic, offer{t.name, t.lease.Seq(), t.awaitPassing(soon)})
	s.entry.Standing = roomlog.Shared
	if err != nil {
		s.refused <- err
	}
	return err == nil
}

func (h *host) receiveRoom(ctx context.Context, o offer) (struct{}, error) {
	head, err := h.node.logs.Head(ctx, o.Room)
	if err != nil {
		return struct{}{}, err
	}
	err = errors.New("the other node cannot take it now")
	if !h.leaving.Load() && head.Seq == o.Seq {
		<-h.startAcquiring(o.Room, func() error {
			err = h.acquire(ctx, o.Room, head, &o)
			return nil
		})
	}
	return struct{}{}, err
}
