package host

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/roomlog"
	"github.com/hovershell/hovershell/internal/cluster/wire"
)

// moveTime allows for playing the longest round again.
const moveTime = 10 * time.Second

// A move is how a room's attempts to leave its node have gone.
type move struct {
	notBefore time.Time
	// differing nodes can take the room only between rounds, and failed is the last that could not for another reason.
	differing []string
	failed    string
}

// HandOver gives this node's rooms to others, in mid-round where their rules are the same
// and otherwise between rounds. It returns when none is left, no node is there to take them, or ctx ends.
func (h *Host) HandOver(ctx context.Context) {
	h.leaving.Store(true)
	retry.Until(ctx, func() bool { return h.holdsNone() || len(h.takers()) == 0 })
}

// Stop leaves the remaining rooms in their logs, for the next node that starts.
func (h *Host) Stop(ctx context.Context) {
	h.leaving.Store(true)
	h.stopped.Store(true)
	retry.Until(ctx, h.holdsNone)
}

// Stopped reports whether Stop has been called.
func (h *Host) Stopped() bool { return h.stopped.Load() }

func (h *Host) holdsNone() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.leases)+len(h.acquiring) == 0
}

func (h *Host) takers() []cluster.Peer {
	return slices.DeleteFunc(h.node.Hosts(), func(p cluster.Peer) bool { return p.ID == h.node.Self.ID })
}

// freeze reports false if the room has closed, and so has nothing to move.
func (l *roomLease) freeze() bool {
	l.host.changing.Lock()
	defer l.host.changing.Unlock()
	open := l.isOpen()
	if open {
		l.frozen.Store(true)
	}
	return open
}

// tryMove offers the room to another node, and stands still until that has answered.
func (l *roomLease) tryMove() {
	between := l.room.BetweenRounds()
	h, m := l.host, &l.move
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

	if !l.freeze() {
		return
	}
	last := l.save(true)
	last.taker, last.refused = taker, make(chan error, 1)
	l.submit(last)
	select {
	case <-l.ended:
		return
	case err := <-last.refused:
		h.node.Log.Info("a room stays for now", "room", l.name, "cause", err)
		if errors.Is(err, wire.ErrRulesDiffer) {
			m.differing = append(m.differing, taker)
		} else {
			m.failed, m.notBefore = taker, time.Now().Add(saveEvery)
		}
	}
	l.tickedAt = time.Now()
	l.frozen.Store(false)
}

// offer reports whether the room has moved. If the answer is lost, the next write to the log tells.
func (l *roomLease) offer(s *save) bool {
	n := l.host.node
	l.mu.Lock()
	l.validUntil, l.aloneUntil = time.Now(), time.Time{}
	l.mu.Unlock()
	ctx, cancel := context.WithTimeout(n.Life, moveTime)
	defer cancel()
	soon, cancel := context.WithTimeout(ctx, saveEvery)
	defer cancel()
	_ = l.host.config.Named.Flush(soon) // the log has it too
	_, err := cluster.Call(ctx, n.Node, s.taker, wire.OfferRoom, wire.Offer{Room: l.name, Seq: l.log.Seq(), Forwarded: l.awaitForwarded(soon)})
	s.entry.Hold = roomlog.Shared
	if err != nil {
		s.refused <- err
	}
	return err == nil
}

func (h *Host) receiveRoom(ctx context.Context, o wire.Offer) (wire.None, error) {
	head, err := h.config.Logs.Head(ctx, o.Room)
	if err != nil {
		return wire.None{}, err
	}
	err = errors.New("the other node cannot take it now")
	if !h.leaving.Load() && head.Seq == o.Seq {
		<-h.startAcquiring(o.Room, func() error {
			err = h.acquire(ctx, o.Room, head, &o)
			return nil
		})
	}
	return wire.None{}, err
}
