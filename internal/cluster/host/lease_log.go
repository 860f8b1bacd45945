package host

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/roomlog"
	"github.com/hovershell/hovershell/internal/play/room"
)

// A save is one entry for the log, and what follows once it is there.
type save struct {
	entry   roomlog.Entry
	round   int64
	reports []room.Report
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
		if err := l.commit(s, last.entry.Hold); err != nil {
			l.lose(errors.Is(err, roomlog.ErrLost), last, s)
			return
		}
		l.forward(s.reports)
		l.mu.Lock()
		l.unsaved -= room.CountResults(s.reports)
		l.mu.Unlock()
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
func (l *roomLease) lose(taken bool, last, failed *save) {
	l.mu.Lock()
	ranAlone := l.aloneUntil.After(l.validUntil)
	l.mu.Unlock()
	var notice string
	if ranAlone && taken {
		notice = "This room went on elsewhere while this part of the server was cut off. The round that was in play then does not count here."
	}
	l.abandon(notice)
	reports := failed.reports
	if len(l.saves) > 0 {
		reports = append(reports, (<-l.saves).reports...)
	}
	l.mu.Lock()
	reports = append(reports, l.reports...)
	l.mu.Unlock()
	if !taken {
		l.host.node.Log.Error("a room could not be saved, because NATS is away", "room", l.name, "results lost", room.CountResults(reports))
		return
	}
	l.host.node.Log.Warn("another node has taken over a room", "room", l.name)
	counts := map[int64]bool{}
	for _, r := range reports {
		counts[r.Match()] = r.Result != nil && r.Match() != last.round && r.Match() != failed.round
	}
	l.forward(slices.DeleteFunc(reports, func(r room.Report) bool { return !counts[r.Match()] }))
}
