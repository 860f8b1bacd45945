package host

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/feed"
	"github.com/hovershell/hovershell/internal/cluster/roomlog"
	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/snapshot"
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

// A roomLease is a node's hold on one room's name, from before the room opens until its
// last result is safe. Its goroutine alone writes the room's log.
type roomLease struct {
	host *Host
	name string
	// epoch is higher than that of any earlier lease on the name.
	epoch uint64
	log   *roomlog.Lease
	saves chan *save
	ended chan struct{}
	// busy is set while a save waits to be written, and urgent asks for one after the next tick.
	busy, urgent atomic.Bool
	// frozen is set while the log has the room as another node is to find it.
	frozen atomic.Bool
	// unforwarded counts the reports that are in a save, and not yet in the home node's queue.
	unforwarded atomic.Int64

	// The room's goroutine uses these.
	feed     feed.Writer
	writer   snapshot.Writer
	period   int64 // of saveEvery, in which the room was last saved on schedule
	tickedAt time.Time
	shown    room.Phase
	withheld bool
	move     move

	mu sync.Mutex
	// room is nil until it opens, and then never changes.
	room    *engine.Room
	closing bool
	// A room whose players are all on this node runs until aloneUntil when it cannot renew its
	// lease. It does not before doubtUntil: this process was frozen, so the room has most likely been taken.
	validUntil, aloneUntil, doubtUntil time.Time
	// reports wait for the next save. unlogged has those too, after any that are in a save.
	reports, unlogged []room.Report
	// These count from the lease's first report: those in the log, those offered to the node's file, and those in it.
	logged, offered, filed int
	// known are the rounds that the log has, or may have after the write that is under way.
	known []int64
}

// notLeased is the name of a room that cannot open until this node holds its log.
type notLeased string

func (name notLeased) Error() string { return "this node does not hold the room " + string(name) }

// keeper is a host as its engine's [engine.Keeper].
type keeper Host

func (k *keeper) Open(r *engine.Room, name string) (engine.Hooks, error) {
	l := (*Host)(k).lease(name)
	if l == nil {
		return nil, notLeased(name)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closing || l.room != nil {
		return nil, notLeased(name)
	}
	l.room = r
	return l, nil
}

func (l *roomLease) isOpen() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.room != nil && !l.closing
}

func (l *roomLease) isClosing() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.closing
}

func (l *roomLease) valid() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return time.Now().Before(l.validUntil)
}

func (l *roomLease) mayRun() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	return now.Before(l.validUntil) || now.Before(l.aloneUntil) && now.After(l.doubtUntil)
}

// withholds keeps players from seeing a result that a crash could still undo.
func (l *roomLease) withholds() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	unsaved := l.unlogged
	if time.Now().Before(l.aloneUntil) {
		unsaved = unsaved[max(0, l.offered-l.logged):]
	}
	return room.CountResults(unsaved) > 0
}

// abandon closes the room as if it had never been here. Its edges find it again.
func (l *roomLease) abandon(notice string) {
	l.frozen.Store(true)
	l.mu.Lock()
	r := l.room
	l.closing = true
	l.mu.Unlock()
	if r != nil {
		r.Abandon(notice)
	}
}

func (l *roomLease) end() {
	l.abandon("")
	l.host.mu.Lock()
	delete(l.host.leases, l.name)
	l.host.mu.Unlock()
	close(l.ended)
}
