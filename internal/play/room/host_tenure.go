package room

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/roomlog"
)

// A room runs for leaseTime after it last began a write to its log that succeeded.
// Another node takes it once it has seen the log unchanged for takeAfter. Each counts
// on its own clock, so the clocks need not agree.
const (
	saveEvery  = 500 * time.Millisecond
	renewAfter = 750 * time.Millisecond
	leaseTime  = 2 * time.Second
	takeAfter  = 2500 * time.Millisecond
)

// A tenure is a node's hold on one room's name, from before the room opens until its
// last result is safe. Its goroutine alone writes the room's log.
type tenure struct {
	host *host
	name string
	// epoch is higher than that of any earlier tenure of the name.
	epoch uint64
	lease *roomlog.Lease
	saves chan *save
	ended chan struct{}

	// busy is set while a save waits to be written, and urgent asks for one after the next tick.
	busy, urgent atomic.Bool
	// frozen is set while the log has the room as another node is to find it.
	frozen atomic.Bool
	// unpassed counts the reports that are in a save, and not yet in the home node's queue.
	unpassed atomic.Int64

	// The room's goroutine uses these.
	feed     feed
	logged   logged
	period   int64 // of saveEvery, in which the room was last saved on schedule
	tickedAt time.Time
	shown    Phase
	withheld bool
	move     move

	mu      sync.Mutex
	room    *room // nil until it opens
	closing bool
	// A room that is alone is excused from its lease while NATS does not answer. It is
	// wary after this process was frozen, when another node has most likely taken it.
	validUntil, excusedUntil, waryUntil time.Time
	// reports wait for the next save. unsaved counts the results that are not in the log.
	reports []sentReport
	unsaved int
}

// A save is one entry for the log, and what follows once it is there.
type save struct {
	entry   roomlog.Entry
	round   int64
	reports []sentReport
	// written is nil in a mere renewal.
	written chan struct{}
	// After the last entry of a room that has closed, its log is erased.
	last, erase bool
	// taker is the node that is then offered the room. Its refusal goes to refused.
	taker   string
	refused chan error
}

// claim gives the tenure of a name to a room that is opening, under the hub's lock.
func (h *host) claim(r *room, name string) error {
	t := h.tenure(name)
	if t == nil {
		return unclaimed(name)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closing || t.room != nil {
		return unclaimed(name)
	}
	t.room, r.tenure = r, t
	return nil
}

func (t *tenure) isOpen() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.room != nil && !t.closing
}

// close does nothing to nil.
func (t *tenure) close() {
	if t != nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.closing = true
	}
}

func (t *tenure) isClosing() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.closing
}

func (t *tenure) leased() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return time.Now().Before(t.validUntil)
}

func (t *tenure) mayRun() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	return now.Before(t.validUntil) || now.Before(t.excusedUntil) && now.After(t.waryUntil)
}

func (t *tenure) report(reports ...sentReport) {
	results := countResults(reports)
	urgent := results > 0 || !t.host.batchesKills()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.reports, t.unsaved = append(t.reports, reports...), t.unsaved+results
	if urgent {
		t.urgent.Store(true)
	}
}

func countResults(reports []sentReport) (n int) {
	for _, r := range reports {
		if r.Result != nil {
			n++
		}
	}
	return n
}

// withholds keeps players from seeing a result that a crash could still undo.
func (t *tenure) withholds() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.unsaved > 0 && time.Now().After(t.excusedUntil)
}

func (t *tenure) write() {
	defer t.end()
	last := &save{entry: roomlog.Entry{Standing: roomlog.Shared}}
	for {
		s := t.nextSave(last)
		if s == nil {
			return
		}
		n := t.host.node
		if s.last {
			_ = persist(n.life, n.kept.Flush) // before the next holder can read it; if it fails, so does the commit
		}
		if err := t.commit(s, last.entry.Standing); err != nil {
			t.lose(errors.Is(err, roomlog.ErrLost), last, s)
			return
		}
		t.pass(s.reports)
		t.mu.Lock()
		t.unsaved -= countResults(s.reports)
		t.mu.Unlock()
		if s.written != nil {
			t.busy.Store(false)
			close(s.written)
		}
		last = s
		switch {
		case s.last:
			t.finish(s.erase)
			return
		case s.taker != "" && t.offer(s):
			return
		}
	}
}

// nextSave renews the lease of a room that has nothing to say, and gives up a name that got no room.
func (t *tenure) nextSave(last *save) *save {
	t.mu.Lock()
	wait := renewAfter
	if t.room != nil {
		wait -= leaseTime - time.Until(t.validUntil)
	}
	t.mu.Unlock()
	select {
	case s := <-t.saves:
		return s
	case <-t.host.node.life.Done():
		return nil
	case <-time.After(wait):
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	unused := t.room == nil
	t.closing = t.closing || unused
	return &save{entry: roomlog.Entry{Standing: last.entry.Standing}, round: last.round, last: unused, erase: unused}
}

// commit tries until the entry is in the log, another node has the room, or this one stops.
func (t *tenure) commit(s *save, before roomlog.Standing) error {
	life, first := t.host.node.life, time.Now()
	alone := before == roomlog.Alone && s.entry.Standing == roomlog.Alone
	for {
		began := time.Now()
		ctx, cancel := context.WithTimeout(life, attemptTime)
		err := t.lease.Write(ctx, &s.entry)
		cancel()
		if errors.Is(err, roomlog.ErrLost) {
			return err
		}
		t.mu.Lock()
		switch {
		case err == nil:
			t.validUntil = first.Add(leaseTime) // an earlier attempt may have been the one
		case alone:
			t.excusedUntil = began.Add(3 * attemptTime)
		}
		if !alone {
			t.excusedUntil = time.Time{}
		}
		t.mu.Unlock()
		if err == nil || !pass(life, retryTime) {
			return err
		}
	}
}

func (t *tenure) pass(reports []sentReport) {
	for _, r := range reports {
		r.from = t
		t.host.reports.add(r)
	}
}

// awaitPassing reports whether all in the log reached the home node's queue before ctx ended.
func (t *tenure) awaitPassing(ctx context.Context) bool {
	return await(ctx, func() bool { return t.unpassed.Load() == 0 })
}

func (t *tenure) finish(erase bool) {
	n := t.host.node
	if t.awaitPassing(n.life) && erase {
		_ = persist(n.life, t.lease.Erase) // or another node finds it
	}
}

// lose closes a room that has gone on elsewhere, or that this node could not save.
// Whole rounds that no other node knows of still count, since their players have seen the results.
func (t *tenure) lose(taken bool, last, failed *save) {
	t.mu.Lock()
	ranAlone := t.excusedUntil.After(t.validUntil)
	t.mu.Unlock()
	var notice string
	if ranAlone && taken {
		notice = "This room went on elsewhere while this part of the server was cut off. The round that was in play then does not count here."
	}
	t.abandon(notice)
	reports := failed.reports
	if len(t.saves) > 0 {
		reports = append(reports, (<-t.saves).reports...)
	}
	t.mu.Lock()
	reports = append(reports, t.reports...)
	t.mu.Unlock()
	if !taken {
		t.host.node.Log.Error("a room could not be saved, because NATS is away", "room", t.name, "results lost", countResults(reports))
		return
	}
	t.host.node.Log.Warn("another node has taken over a room", "room", t.name)
	counts := map[int64]bool{}
	for _, r := range reports {
		counts[r.match()] = r.Result != nil && r.match() != last.round && r.match() != failed.round
	}
	t.pass(slices.DeleteFunc(reports, func(r sentReport) bool { return !counts[r.match()] }))
}

// abandon closes the room as if it had never been here. Its edges find it again.
func (t *tenure) abandon(notice string) {
	t.frozen.Store(true)
	t.close()
	hub := t.host.hub
	hub.mu.Lock()
	defer hub.mu.Unlock()
	r := hub.rooms[t.name]
	if r == nil {
		return
	}
	r.mu.Lock()
	if notice != "" {
		r.broadcast(Event{Kind: Notice, Code: "unavailable", Text: notice})
	}
	members := slices.Collect(r.audience)
	r.stored = false // it is for the next holder to write
	r.mu.Unlock()
	for _, m := range members {
		m.mute()
	}
	r.close("", "")
	for _, m := range members {
		m.dismiss("", "")
	}
}

func (t *tenure) end() {
	t.abandon("")
	t.host.mu.Lock()
	delete(t.host.tenures, t.name)
	t.host.mu.Unlock()
	close(t.ended)
}
