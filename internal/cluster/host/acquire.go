package host

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/roomlog"
	"github.com/hovershell/hovershell/internal/cluster/router"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/snapshot"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

const (
	pingTime = 500 * time.Millisecond
	// A room that may be going on alone is left to its players for as long as a seat is
	// kept after a restart, and is not looked into unasked for aloneFor.
	aloneFor   = time.Hour
	sweepEvery = 5 * time.Second
)

// reach makes sure that this node holds a name, or says what the caller should do.
func (h *Host) reach(ctx context.Context, name string, in intent) (answer wire.RoomReply, here bool) {
	n := h.node
	for {
		h.mu.Lock()
		l, wait := h.leases[name], h.acquiring[name]
		h.mu.Unlock()
		switch {
		case l != nil && !l.isClosing():
			return wire.RoomReply{}, true
		case !n.Connected():
			return wire.RoomReply{Refusal: asRefusal(errCutOff)}, false
		case l != nil:
			wait = l.ended
		case wait == nil:
			head, err := h.config.Logs.Head(ctx, name)
			if err != nil {
				return wire.RoomReply{Again: true}, false
			}
			if answer, mine := h.mayTake(ctx, name, head, in); !mine {
				return answer, false
			}
			wait = h.startAcquiring(name, func() error { return h.acquire(n.Life, name, head, nil) })
		}
		select {
		case <-wait:
		case <-ctx.Done():
			return wire.RoomReply{Again: true}, false
		}
	}
}

func (h *Host) mayTake(ctx context.Context, name string, head roomlog.Head, in intent) (otherwise wire.RoomReply, may bool) {
	held := h.heldElsewhere(head)
	switch {
	case head.Seq == 0 && !in.opens:
		return wire.RoomReply{Gone: true}, false
	case held && (name != in.room || h.answers(ctx, head.Holder)):
		return wire.RoomReply{Elsewhere: head.Holder}, false
	case h.leaving.Load():
		return wire.RoomReply{Declined: true}, false
	case !held || !h.mayBeAlone(head) || in.opens && time.Since(head.Time) > room.KeptAfterRestart:
		return wire.RoomReply{}, true
	}
	// Its node may only be cut off, with the round going on there. A player who turns up here says otherwise.
	switch log, err := h.read(ctx, name, head); {
	case err != nil:
		return wire.RoomReply{Again: true}, false
	case hasPlayer(log.Room, in):
		return wire.RoomReply{}, true
	case in.evicts:
		return wire.RoomReply{Gone: true}, false
	}
	return wire.RoomReply{Refusal: asRefusal(router.ErrUnreachable)}, false
}

func asRefusal(err error) *refusal.Error {
	refused, _ := errors.AsType[*refusal.Error](err)
	return refused
}

// hasPlayer reports whether a call is for someone who had a seat, and now wants one.
func hasPlayer(snap *snapshot.Room, in intent) bool {
	if snap == nil || in.asker.ID == 0 || in.join != nil && in.join.Request.Watch {
		return false
	}
	return slices.ContainsFunc(snap.State.Players, func(p snapshot.Player) bool {
		likeGuest := in.join != nil && in.asker.Guest() && p.Person.Guest() && p.Address == in.join.Request.Origin.Address && p.Person.Via == in.asker.Via
		return p.Person.ID == in.asker.ID || likeGuest
	})
}

func (h *Host) heldElsewhere(head roomlog.Head) bool {
	return head.Seq != 0 && head.Hold != roomlog.Free && head.Holder != h.node.Self.ID
}

// mayBeAlone is false once a node of the holder's name has started again.
func (h *Host) mayBeAlone(head roomlog.Head) bool {
	restarted := func(p cluster.Peer) bool { return p.Name == head.HolderName && p.ID != head.Holder }
	return head.Hold == roomlog.Alone && time.Since(head.Time) < aloneFor && !slices.ContainsFunc(h.node.Peers(), restarted)
}

// holderIsBack reports whether a room that went on alone is left to its node's next run, which may have its results in a file.
func (h *Host) holderIsBack(head roomlog.Head) bool {
	return head.Hold == roomlog.Alone && slices.ContainsFunc(h.takers(), func(p cluster.Peer) bool { return p.Name == head.HolderName && p.ID != head.Holder })
}

func (h *Host) answers(ctx context.Context, node string) bool {
	ctx, cancel := context.WithTimeout(ctx, pingTime)
	defer cancel()
	_, err := cluster.Call(ctx, h.node.Node, node, wire.Ping, wire.None{})
	return err == nil
}

// startAcquiring runs an attempt on a name, unless there is one or the name is held.
// The channel is closed when it is over.
func (h *Host) startAcquiring(name string, attempt func() error) chan struct{} {
	h.mu.Lock()
	defer h.mu.Unlock()
	if running := h.acquiring[name]; running != nil {
		return running
	}
	done := make(chan struct{})
	if h.leases[name] != nil {
		close(done)
		return done
	}
	h.acquiring[name] = done
	go func() {
		defer close(done)
		if err := attempt(); err != nil && !errors.Is(err, roomlog.ErrLost) {
			h.node.Log.Debug("a room was not taken", "room", name, "error", err)
			retry.Sleep(h.node.Life, retry.Pause)
		}
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.acquiring, name)
	}()
	return done
}

// adoptOrphans takes the rooms of nodes that have gone, even if nobody asks for them,
// so that their rounds are stored and their players can come back.
func (h *Host) adoptOrphans() {
	n := h.node
	for wait := time.Duration(0); retry.Sleep(n.Life, wait) && !h.leaving.Load(); wait = sweepEvery {
		ctx, cancel := context.WithTimeout(n.Life, sweepEvery)
		names, _ := h.config.Logs.Rooms(ctx) // the next sweep will do
		for _, name := range names {
			if h.lease(name) != nil || n.Listings.Has(name) && wait > 0 {
				continue
			}
			head, err := h.config.Logs.Head(ctx, name)
			if err == nil && head.Seq != 0 && (!h.heldElsewhere(head) || !h.mayBeAlone(head) && !h.holderIsBack(head) && !h.answers(ctx, head.Holder)) {
				h.startAcquiring(name, func() error { return h.acquire(n.Life, name, head, nil) })
			}
		}
		cancel()
	}
}
