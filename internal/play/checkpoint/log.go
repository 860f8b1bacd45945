package checkpoint

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/snapshot"
	"github.com/hovershell/hovershell/internal/play/ticks"
)

// saveEvery, with the pause between the store's commits, keeps what a crash takes of a round under 2 seconds.
const saveEvery = 1500 * time.Millisecond

// A roomLog is one room's, and its [engine.Hooks].
type roomLog struct {
	engine.NoHooks
	keeper *keeper
	room   *engine.Room
	id     int64
	// due asks for an entry after the next tick.
	due atomic.Bool
	// unstored counts the entries whose results may not be on the disk yet, and saving
	// those of them that the disk has not refused.
	unstored, saving atomic.Int64

	// Only the room's goroutine uses these.
	writer  snapshot.Writer
	savedAt time.Time

	mu      sync.Mutex
	reports []room.Report // that wait for the next entry
}

func (l *roomLog) Changed() { l.due.Store(true) }

func (l *roomLog) Report(report room.Report) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.reports = append(l.reports, report)
	l.due.Store(true)
}

func (l *roomLog) Saving() bool { return l.saving.Load() > 0 || l.holdsResult() }

func (l *roomLog) holdsResult() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return room.CountResults(l.reports) > 0
}

func (l *roomLog) takeReports() []room.Report {
	l.mu.Lock()
	defer l.mu.Unlock()
	reports := l.reports
	l.reports = nil
	return reports
}

func (l *roomLog) AfterTick(ticker *ticks.Ticker) {
	// A slow game's next tick may be too late.
	if !l.due.Swap(false) && time.Since(l.savedAt)+ticker.Interval() <= saveEvery {
		return
	}
	l.savedAt = time.Now()
	if l.keeper.config.Store.Crowded() {
		l.recordWithoutLog()
		return
	}
	snap, reports := l.snapshot(), l.takeReports()
	if len(reports) > 0 || !l.writer.Unchanged(snap) {
		l.append(l.writer.Next(snap, false), reports)
	}
}

// recordWithoutLog is for when entries would crowd results out of the store's queue. Kills then wait
// for their round's result, so that a crash leaves none without one. The log, which lacks both, goes ahead of them.
func (l *roomLog) recordWithoutLog() {
	if l.holdsResult() {
		l.keeper.config.Store.EraseRoomLog(l.id)
		l.writer = snapshot.Writer{}
		l.record(l.takeReports())
	}
}

// KeepsRound keeps only a room that someone has a seat in.
func (l *roomLog) KeepsRound(stillOpen bool) bool {
	if !stillOpen {
		return false
	}
	snap := l.snapshot()
	seated := slices.ContainsFunc(snap.State.Players, func(p snapshot.Player) bool { return p.Person.ID != 0 })
	if seated {
		l.append(l.writer.Next(snap, true), l.takeReports())
	}
	return seated
}

func (l *roomLog) Closed() {
	if l.keeper.config.Store.Crowded() {
		l.keeper.config.Store.EraseRoomLog(l.id)
		l.keeper.recorder.Record(l.takeReports()...)
		return
	}
	l.append(&snapshot.Entry{Closed: true}, l.takeReports())
	l.eraseOnceStored()
}

// snapshot leaves out the chat, which the database never holds, and the spectators
// who are not in the queue, since no connection outlasts the process.
func (l *roomLog) snapshot() *snapshot.Room {
	snap := l.room.Snapshot()
	snap.State.History = nil
	snap.State.Watchers = slices.DeleteFunc(snap.State.Watchers, func(m snapshot.Member) bool { return m.Queued == 0 })
	return snap
}

func (l *roomLog) append(entry *snapshot.Entry, reports []room.Report) {
	entry.Add(reports, l.unstored.Load() == 0)
	l.keeper.config.Store.AppendToRoomLog(l.id, entry.Encode(), entry.Replaces())
	l.record(reports)
}

// record counts a result as unstored for a while, since a tournament's takes a longer way to the queue.
func (l *roomLog) record(reports []room.Report) {
	l.keeper.recorder.Record(reports...)
	if room.CountResults(reports) > 0 {
		l.unstored.Add(1)
		l.saving.Add(1)
		inTournament := slices.ContainsFunc(reports, func(r room.Report) bool { return r.Result != nil && r.Result.Round.Room.Tournament != "" })
		l.keeper.onceStored(inTournament, func() { l.saving.Add(-1) }, func() { l.unstored.Add(-1) })
	}
}

func (l *roomLog) eraseOnceStored() {
	erase := func() { l.keeper.config.Store.EraseRoomLog(l.id) }
	if l.unstored.Load() == 0 {
		erase()
	} else {
		l.keeper.onceStored(true, func() {}, erase)
	}
}

// onceStored calls tried when the disk has taken or refused all results so far, and stored
// when it has taken them, unless the keeper has closed by then.
func (k *keeper) onceStored(inTournament bool, tried, stored func()) {
	k.waits.Go(func() {
		saved := k.config.Store.Saved
		if inTournament {
			saved = k.config.Stored
		}
		err := saved(k.life)
		tried()
		if err == nil || k.life.Err() == nil && k.config.Store.Flush(k.life) == nil {
			stored()
		}
	})
}
