package host

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/roomlog"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/snapshot"
)

// A save is one entry for the log, and what follows once it is there.
type save struct {
	entry   roomlog.Entry
	round   int64
	reports []room.Report
	// givenUp has the round in play as cut short, in the save of a room that is leaving.
	givenUp []snapshot.Report
	// written is nil in a mere renewal.
	written chan struct{}
	// After the last entry of a room that has closed, its log is erased.
	last, erase bool
	// taker is the node that is then offered the room. Its refusal goes to refused.
	taker   string
	refused chan error
}

func (l *roomLease) write() {
	defer l.end()
	last := &save{entry: roomlog.Entry{Hold: roomlog.Shared}}
	for {
		s := l.nextSave(last)
		if s == nil {
			return
		}
		n := l.host.node
		if s.last {
			_ = retry.Do(n.Life, l.host.config.Named.Flush) // before the next holder can read it; if it fails, so does the commit
		}
		l.mu.Lock()
		l.known = []int64{last.round, s.round}
		l.mu.Unlock()
		if err := l.commit(s, last.entry.Hold); err != nil {
			l.lose(errors.Is(err, roomlog.ErrLost), s)
			return
		}
		l.forward(s.reports)
		l.mu.Lock()
		l.logged, l.unlogged = l.logged+len(s.reports), slices.Clone(l.unlogged[len(s.reports):])
		l.mu.Unlock()
		l.releaseFile()
		if s.written != nil {
			l.busy.Store(false)
			close(s.written)
		}
		last = s
		switch {
		case s.last:
			l.finish(s.erase)
			return
		case s.taker != "" && l.offer(s):
			return
		}
	}
}

// nextSave renews the lease of a room that has nothing to say, and gives up a name that got no room.
func (l *roomLease) nextSave(last *save) *save {
	l.mu.Lock()
	wait := renewAfter
	if l.room != nil {
		wait -= leaseTime - time.Until(l.validUntil)
	}
	l.mu.Unlock()
	select {
	case s := <-l.saves:
		return s
	case <-l.host.node.Life.Done():
		return nil
	case <-time.After(wait):
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	unused := l.room == nil
	l.closing = l.closing || unused
	return &save{entry: roomlog.Entry{Hold: last.entry.Hold}, round: last.round, last: unused, erase: unused}
}

// commit tries until the entry is in the log, another node has the room, or this one stops.
func (l *roomLease) commit(s *save, before roomlog.Hold) error {
	life, first := l.host.node.Life, time.Now()
	alone := before == roomlog.Alone && s.entry.Hold == roomlog.Alone
	for {
		began := time.Now()
		ctx, cancel := context.WithTimeout(life, retry.AttemptTime)
		err := l.log.Write(ctx, &s.entry)
		cancel()
		if errors.Is(err, roomlog.ErrLost) {
			return err
		}
		l.mu.Lock()
		switch {
		case err == nil:
			l.validUntil = first.Add(leaseTime) // an earlier attempt may have been the one
		case alone:
			l.aloneUntil = began.Add(3 * retry.AttemptTime)
		}
		if !alone {
			l.aloneUntil = time.Time{}
		}
		l.mu.Unlock()
		if err != nil && alone {
			l.fileRounds()
		}
		if err == nil || !retry.Sleep(life, retry.Pause) {
			return err
		}
	}
}

// awaitForwarded reports whether all in the log reached the home node's queue before ctx ended.
func (l *roomLease) awaitForwarded(ctx context.Context) bool {
	return retry.Until(ctx, func() bool { return l.unforwarded.Load() == 0 })
}

func (l *roomLease) finish(erase bool) {
	n := l.host.node
	if l.awaitForwarded(n.Life) && erase {
		_ = retry.Do(n.Life, l.log.Erase) // or another node finds it
	}
}

// lose closes a room that has gone on elsewhere, or that this node could not save.
// Whole rounds that no other node knows of still count, since their players have seen the results.
func (l *roomLease) lose(taken bool, failed *save) {
	l.mu.Lock()
	ranAlone := l.aloneUntil.After(l.validUntil)
	l.mu.Unlock()
	var notice string
	if ranAlone && taken {
		notice = "This room went on elsewhere while this part of the server was cut off. The round that was in play then does not count here."
	}
	l.abandon(notice)
	counted := len(failed.reports)
	var next *save
	if len(l.saves) > 0 {
		next = <-l.saves
		counted += len(next.reports)
	}
	n := l.host.node
	if !taken {
		n.Log.Warn("NATS is away, so a room's log ends where it was last saved", "room", l.name)
		if ranAlone {
			l.leaveInFile(next)
		}
		return
	}
	n.Log.Warn("another node has taken over a room", "room", l.name)
	l.mu.Lock()
	reports, known := l.unlogged, l.known
	l.logged, l.unlogged = l.logged+len(reports), nil
	l.mu.Unlock()
	counts := map[int64]bool{}
	for _, r := range reports {
		counts[r.Match()] = r.Result != nil && !slices.Contains(known, r.Match())
	}
	reports = slices.DeleteFunc(slices.Clone(reports), func(r room.Report) bool { return !counts[r.Match()] })
	l.unforwarded.Add(int64(len(reports) - counted))
	l.forward(reports)
	go l.releaseOnceForwarded()
}
