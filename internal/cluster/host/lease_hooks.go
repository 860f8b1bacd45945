package host

import (
	"iter"
	"runtime"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/roomlog"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/snapshot"
	"github.com/hovershell/hovershell/internal/play/ticks"
	"github.com/hovershell/hovershell/sim"
)

// A lease is its room's [engine.Hooks].

func (l *roomLease) BeforeTick() bool {
	now := time.Now()
	if !l.tickedAt.IsZero() && now.Sub(l.tickedAt) > leaseTime {
		l.mu.Lock()
		l.doubtUntil = now.Add(takeAfter)
		l.mu.Unlock()
	}
	l.tickedAt = now
	switch {
	case l.frozen.Load():
	case l.host.stopped.Load() && l.freeze():
		last := l.save(true)
		last.entry.Hold, last.last = roomlog.Free, true
		l.submit(last)
	case l.host.leaving.Load() && l.valid():
		l.tryMove()
	}
	return l.Running()
}

func (l *roomLease) Running() bool { return !l.frozen.Load() && l.mayRun() }

// AfterTick saves the rooms of a group in the same tick, which wakes NATS once for all.
func (l *roomLease) AfterTick(ticker *ticks.Ticker) {
	if l.busy.Load() {
		return
	}
	if period := ticker.Period(saveEvery); period != l.period {
		l.period = period
		runtime.Gosched() // the group's frames go first
	} else if !l.urgent.Load() {
		return
	}
	next := l.save(false)
	l.submit(next)
	if !l.withheld {
		return
	}
	// A result that is saved within the tick need not wait for the next.
	select {
	case <-next.written:
		l.room.ShowAgain()
	case <-time.After(ticker.Interval() / 2):
	}
}

func (l *roomLease) KeepsRound(bool) bool { return l.frozen.Load() }

// Closed writes the room's last reports.
func (l *roomLease) Closed() {
	last := l.withReports(&snapshot.Entry{Closed: true})
	last.entry.Hold, last.last, last.erase = roomlog.Free, true, true
	l.submit(last)
}

func (l *roomLease) Closing(stored bool) {
	if stored {
		l.host.mu.Lock()
		l.host.closed.add(l.name)
		l.host.mu.Unlock()
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closing = true
}

func (l *roomLease) Changed() {
	l.urgent.Store(true)
	l.host.lister.add(l.name)
}

func (l *roomLease) Report(report room.Report) {
	urgent := report.Result != nil || !l.host.batchesKills()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.reports, l.unlogged = append(l.reports, report), append(l.unlogged, report)
	if report.Result != nil && time.Now().Before(l.aloneUntil) {
		go l.fileRounds()
	}
	if urgent {
		l.urgent.Store(true)
	}
}

// Saving is false, since the lease withholds whole frames.
func (l *roomLease) Saving() bool { return false }

func (l *roomLease) WantsFrame() bool { return l.feed.WantsKey() || l.withheld }

// Show sends a tick's frames to the edges that have connections in the room.
func (l *roomLease) Show(frames *room.Frames, audience iter.Seq[room.Client]) {
	h, public := l.host, frames[sim.Nobody]
	if public.Room.Phase != l.shown {
		l.shown = public.Room.Phase
		l.Changed()
	}
	l.withheld = l.withholds()
	if l.withheld {
		return
	}
	here, others := false, make([]string, 0, sim.MaxSeats)
	for client := range audience {
		if edge := client.(*proxy).Edge; edge == h.node.Self.ID {
			here = true
		} else if !slices.Contains(others, edge) {
			others = append(others, edge)
		}
	}

	h.outbox.pack()
	if here {
		h.edge.Show(l.name, l.epoch, frames)
	}
	if len(others) == 0 {
		l.feed.Skip()
	} else if message, err := l.feed.Write(h.node.Self.ID, l.epoch, frames); err == nil {
		h.outbox.addFrames(others, l.name, message)
	} else if public.Tick%uint32(60*public.Room.Game.TickRate) == 1 {
		h.node.Log.Error("a room's frames cannot go to other nodes", "room", l.name, "error", err)
	}
}

// save gathers what has happened since the last save. With last, the room is to go on elsewhere.
func (l *roomLease) save(last bool) *save {
	l.urgent.Store(false)
	snap := l.room.Snapshot()
	s := l.withReports(l.writer.Next(snap, last))
	s.round, s.entry.Hold = snap.Match(), roomlog.Shared
	if last {
		log := snapshot.Log{Room: snap}
		log.GiveUp()
		s.givenUp = log.Reports
	}
	if l.isAlone(snap.State) {
		s.entry.Hold = roomlog.Alone
	}
	return s
}

// isAlone reports whether a room has players, and all of them are on this node.
func (l *roomLease) isAlone(state *snapshot.State) (alone bool) {
	for _, p := range state.Players {
		if p.Member == nil {
			continue
		}
		if at, _ := parseToken(p.Member.Token); at.Edge != l.host.node.Self.ID {
			return false
		}
		alone = true
	}
	return alone
}

// withReports adds those that are waiting to an entry.
func (l *roomLease) withReports(entry *snapshot.Entry) *save {
	l.mu.Lock()
	reports := l.reports
	l.reports = nil
	l.mu.Unlock()
	entry.Add(reports, l.unforwarded.Load() == 0)
	l.unforwarded.Add(int64(len(reports)))
	return &save{entry: roomlog.Entry{Data: entry.EncodeSealed(l.host.config.Keys), Replaces: entry.Replaces()}, reports: reports, written: make(chan struct{})}
}

func (l *roomLease) submit(s *save) {
	l.busy.Store(true)
	select {
	case l.saves <- s:
	case <-l.ended:
	}
}
