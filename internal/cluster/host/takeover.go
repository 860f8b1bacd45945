package host

import (
	"context"
	"errors"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/roomlog"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/snapshot"
)

// A foundLog is a room's log as a node reads it before taking the room.
type foundLog struct {
	snapshot.Log
	// unreadable says why it has no room, if it should have.
	unreadable error
}

func (h *Host) read(ctx context.Context, name string, head roomlog.Head) (found foundLog, _ error) {
	if head.Seq == 0 {
		return found, nil
	}
	entries, err := h.config.Logs.Read(ctx, name, head)
	if err != nil {
		return found, err
	}
	if found.Log, err = snapshot.ReadSealed(entries, h.config.Keys); err != nil {
		h.node.Log.Error("a room's log cannot be read", "room", name, "error", err)
		found.unreadable = err
	}
	return found, nil
}

// acquire takes a name, with the room if its log has one. An offer is from a holder who is waiting.
func (h *Host) acquire(ctx context.Context, name string, head roomlog.Head, offered *wire.Offer) error {
	noticed := time.Now()
	ctx, cancel := context.WithTimeout(ctx, moveTime)
	defer cancel()
	found, err := h.read(ctx, name, head)
	if err != nil {
		return err
	}
	h.config.Keys.FillNames(ctx, found.Rename)
	var recovered *engine.RecoveredRoom
	differs := found.unreadable
	if found.Room != nil {
		recovered = h.engine.Rebuild(found.Room)
		if found.Room.State.InPlay() {
			differs = recovered.Differs
		}
	}
	switch {
	case offered != nil && differs != nil:
		return errors.Join(wire.ErrRulesDiffer, differs)
	case offered == nil && h.heldElsewhere(head):
		retry.Sleep(ctx, takeAfter-time.Since(noticed))
	case offered != nil && offered.Forwarded:
		found.Reports = nil
	}

	l, err := h.takeLease(ctx, name, head)
	if err != nil {
		return err
	}
	if recovered == nil && !room.IsMatchName(name) && h.engine.PublicGame(name) == nil {
		k, err := h.config.Named.Get(ctx, name)
		if err != nil {
			return err
		}
		h.engine.PutNamed(name, k)
	}
	l.unforwarded.Add(int64(len(found.Reports)))
	for _, report := range found.Reports {
		h.reports.add(queuedReport{Report: report, from: l})
	}
	if recovered == nil {
		h.hold(l)
	} else {
		h.restore(l, recovered, head, offered != nil)
	}
	go l.write()
	return nil
}

// takeLease writes the first entry after a head, which only one node can.
func (h *Host) takeLease(ctx context.Context, name string, head roomlog.Head) (*roomLease, error) {
	l := &roomLease{
		host: h, name: name, log: h.config.Logs.After(name, head), saves: make(chan *save, 1), ended: make(chan struct{}),
		validUntil: time.Now().Add(leaseTime),
	}
	err := writeOnce(ctx, l.log, &roomlog.Entry{Hold: roomlog.Shared})
	l.epoch = l.log.Seq()
	return l, err
}

// writeOnce tries until the log has the entry or another node's, or ctx ends.
func writeOnce(ctx context.Context, log *roomlog.Lease, entry *roomlog.Entry) error {
	lost := false
	err := retry.Do(ctx, func(ctx context.Context) error {
		err := log.Write(ctx, entry)
		if lost = errors.Is(err, roomlog.ErrLost); lost {
			return nil
		}
		return err
	})
	if lost {
		return roomlog.ErrLost
	}
	return err
}

func (h *Host) hold(l *roomLease) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.leases[l.name] = l
}

// restore opens a room here. Its connections stay in it if their edges are live.
func (h *Host) restore(l *roomLease, recovered *engine.RecoveredRoom, head roomlog.Head, offered bool) {
	defer h.listChanged()
	members := h.reconnect(recovered.State, func(edge string) bool { return offered || edge != head.Holder && h.node.IsLive(edge) })
	if !offered {
		recovered.Missed = min(max(time.Since(head.Time), takeAfter), aloneFor)
	}
	h.engine.Restore(recovered, func(r *engine.Room) engine.Hooks {
		l.room = r
		h.hold(l)
		return l
	}, members)
	h.node.Log.Info("a room has moved here", "room", l.name, "from", head.HolderName, "offered", offered)
	for _, p := range recovered.State.Players {
		if !offered && p.Person.ID > 0 && !p.Unconfirmed {
			go h.checkSeat(p.Person.ID, l.name)
		}
	}
}

// reconnect makes proxies for a room's connections, except those that are in another room here.
func (h *Host) reconnect(state *snapshot.State, live func(edge string) bool) map[string]*engine.Member {
	h.replacing.Lock()
	defer h.replacing.Unlock()
	members := map[string]*engine.Member{}
	for _, saved := range state.Members() {
		at, known := parseToken(saved.Token)
		if _, elsewhere := h.placeOf(h.proxy(at.Connection)); known && live(at.Edge) && elsewhere == nil {
			p := h.newProxy(at.Connection, saved.Person)
			p.visit.Store(at.visit)
			p.lastCommand.Store(at.lastCommand)
			members[saved.Token] = p.member
		}
	}
	return members
}
