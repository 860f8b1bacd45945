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
	pingTopic = "ping"
	pingTime  = 500 * time.Millisecond
	// A room that may be going on alone is left to its players for returnWithin, and
	// is not looked into unasked for aloneFor.
	aloneFor   = time.Hour
	sweepEvery = 5 * time.Second
)

// reach makes sure that this node holds a name, or says what the caller should do.
func (h *host) reach(ctx context.Context, name string, c call) (answer reply, here bool) {
	n := h.node
	for {
		h.mu.Lock()
		t, wait := h.tenures[name], h.acquiring[name]
		h.mu.Unlock()
		switch {
		case t != nil && !t.isClosing():
			return reply{}, true
		case !n.Connected():
			return reply{Refusal: errCutOff}, false
		case t != nil:
			wait = t.ended
		case wait == nil:
			head, err := n.logs.Head(ctx, name)
			if err != nil {
				return reply{Again: true}, false
			}
			if answer, mine := h.mayTake(ctx, name, head, c); !mine {
				return answer, false
			}
			wait = h.startAcquiring(name, func() error { return h.acquire(n.life, name, head, nil) })
		}
		select {
		case <-wait:
		case <-ctx.Done():
			return reply{Again: true}, false
		}
	}
}

func (h *host) mayTake(ctx context.Context, name string, head roomlog.Head, c call) (otherwise reply, may bool) {
	held := h.heldElsewhere(head)
	switch {
	case head.Seq == 0 && !c.needsName():
		return reply{Gone: true}, false
	case held && (name != c.Room || h.answers(ctx, head.Holder)):
		return reply{Elsewhere: head.Holder}, false
	case h.leaving.Load():
		return reply{Declined: true}, false
	case !held || !h.mayBeAlone(head) || c.needsName() && time.Since(head.Time) > returnWithin:
		return reply{}, true
	}
	// Its node may only be cut off, with the round going on there. A player who turns up here says otherwise.
	switch in, err := h.read(ctx, name, head); {
	case err != nil:
		return reply{Again: true}, false
	case in.hasPlayer(c):
		return reply{}, true
	case c.Evict:
		return reply{Gone: true}, false
	}
	return reply{Refusal: errUnreachable}, false
}

func (h *host) heldElsewhere(head roomlog.Head) bool {
	return head.Seq != 0 && head.Standing != roomlog.Free && head.Holder != h.node.Self.ID
}

// mayBeAlone is false once a node of the holder's name has started again.
func (h *host) mayBeAlone(head roomlog.Head) bool {
	restarted := func(p cluster.Peer) bool { return p.Name == head.HolderName && p.ID != head.Holder }
	return head.Standing == roomlog.Alone && time.Since(head.Time) < aloneFor && !slices.ContainsFunc(h.node.Peers(), restarted)
}

func (h *host) answers(ctx context.Context, node string) bool {
	ctx, cancel := context.WithTimeout(ctx, pingTime)
	defer cancel()
	_, err := cluster.Call[struct{}, struct{}](ctx, h.node.Node, node, pingTopic, struct{}{})
	return err == nil
}

// startAcquiring runs an attempt on a name, unless there is one or the name is held.
// The channel is closed when it is over.
func (h *host) startAcquiring(name string, attempt func() error) chan struct{} {
	h.mu.Lock()
	defer h.mu.Unlock()
	if running := h.acquiring[name]; running != nil {
		return running
	}
	done := make(chan struct{})
	if h.tenures[name] != nil {
		close(done)
		return done
	}
	h.acquiring[name] = done
	go func() {
		defer close(done)
		if err := attempt(); err != nil && !errors.Is(err, roomlog.ErrLost) {
			h.node.Log.Debug("a room was not taken", "room", name, "error", err)
			pass(h.node.life, retryTime)
		}
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.acquiring, name)
	}()
	return done
}

func (h *host) read(ctx context.Context, name string, head roomlog.Head) (*inheritance, error) {
	if head.Seq == 0 {
		return new(inheritance), nil
	}
	entries, err := h.node.logs.Read(ctx, name, head)
	if err != nil {
		return nil, err
	}
	in, err := readLog(entries)
	if err != nil {
		h.node.Log.Error("a room's log cannot be read", "room", name, "error", err)
		in = &inheritance{differs: err}
	}
	return in, nil
}

// acquire takes a name, with the room if its log has one. An offer is from a holder who is waiting.
func (h *host) acquire(ctx context.Context, name string, head roomlog.Head, offered *offer) error {
	n, noticed := h.node, time.Now()
	ctx, cancel := context.WithTimeout(ctx, moveTime)
	defer cancel()
	in, err := h.read(ctx, name, head)
	if err != nil {
		return err
	}
	in.rebuild(h.hub)
	switch {
	case offered != nil && in.differs != nil && (in.inPlay() || in.state == nil):
		return errors.Join(errRulesDiffer, in.differs)
	case offered == nil && h.heldElsewhere(head):
		pass(ctx, takeAfter-time.Since(noticed))
	case offered != nil && offered.Passed:
		in.reports = nil
	}

	t := &tenure{
		host: h, name: name, lease: n.logs.After(name, head), saves: make(chan *save, 1), ended: make(chan struct{}),
		validUntil: time.Now().Add(leaseTime),
	}
	first, lost := roomlog.Entry{Standing: roomlog.Shared}, false
	err = persist(ctx, func(ctx context.Context) error {
		err := t.lease.Write(ctx, &first)
		if lost = errors.Is(err, roomlog.ErrLost); lost {
			return nil
		}
		return err
	})
	if lost {
		return roomlog.ErrLost
	} else if err != nil {
		return err
	}
	t.epoch = t.lease.Seq()
	if in.state == nil && !matchName.MatchString(name) && h.hub.publicGame(name) == nil {
		k, err := n.kept.Get(ctx, name)
		if err != nil {
			return err
		}
		h.hub.copyKept(name, k)
	}
	t.unpassed.Add(int64(len(in.reports)))
	t.pass(in.reports)
	h.begin(t, in, head, offered != nil)
	return nil
}

// begin starts a tenure, and its room if it has one already.
func (h *host) begin(t *tenure, in *inheritance, head roomlog.Head, offered bool) {
	n, hub := h.node, h.hub
	defer h.announce(false)
	hub.mu.Lock()
	defer hub.mu.Unlock()
	if in.state != nil {
		r := h.reopen(t, in, func(edge string) bool { return offered || edge != head.Holder && n.isLive(edge) })
		n.Log.Info("a room has moved here", "room", t.name, "from", head.HolderName, "offered", offered)
		r.mu.Lock()
		for p := range r.everyone {
			if !offered && p.id > 0 && !p.unconfirmed {
				go h.checkSeat(p.id, t.name)
			}
		}
		if !offered { // its players have seen later ticks than the log has
			r.tick += uint32(r.ticks(min(max(time.Since(head.Time), takeAfter), aloneFor)))
		}
		r.mu.Unlock()
		r.settle()
		hub.running.Go(func() { r.runFrom(in.stage) })
	}
	h.mu.Lock()
	h.tenures[t.name] = t
	h.mu.Unlock()
	go t.write()
}

// adoptOrphans takes the rooms of nodes that have gone, even if nobody asks for them,
// so that their rounds are stored and their players can come back.
func (h *host) adoptOrphans() {
	n := h.node
	for wait := time.Duration(0); pass(n.life, wait) && !h.leaving.Load(); wait = sweepEvery {
		ctx, cancel := context.WithTimeout(n.life, sweepEvery)
		names, _ := n.logs.Rooms(ctx) // the next sweep will do
		for _, name := range names {
			if h.tenure(name) != nil || n.listings.has(name) && wait > 0 {
				continue
			}
			head, err := n.logs.Head(ctx, name)
			if err == nil && head.Seq != 0 && (!h.heldElsewhere(head) || !h.mayBeAlone(head) && !h.answers(ctx, head.Holder)) {
				h.startAcquiring(name, func() error { return h.acquire(n.life, name, head, nil) })
			}
		}
		cancel()
	}
}
