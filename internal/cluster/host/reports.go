package host

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/router"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/snapshot"
	"github.com/hovershell/hovershell/internal/replay/recording"
)

const (
	batchingRooms = 8
	// batchTime is enough for the saves of the rooms that tick together.
	batchTime = 20 * time.Millisecond
	// maxReports keeps a batch well under the largest message that NATS takes.
	maxReports = 32
)

// A queuedReport is a kill or a result on its way to the home node. It is first in
// its room's log, with the stretch of journal that holds it.
type queuedReport struct {
	snapshot.Report
	recorded *recording.Recording
	from     *roomLease
}

// A reportQueue never makes a sender wait.
type reportQueue struct {
	wake chan struct{}

	mu      sync.Mutex
	reports []queuedReport
}

func (q *reportQueue) add(report queuedReport) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.reports = append(q.reports, report)
	retry.Signal(q.wake)
}

func (q *reportQueue) take() []queuedReport {
	q.mu.Lock()
	defer q.mu.Unlock()
	reports := q.reports
	q.reports = nil
	return reports
}

func (l *roomLease) forward(reports []room.Report) {
	for _, report := range reports {
		queued := queuedReport{Report: snapshot.NewReport(report), from: l}
		if report.Result != nil {
			queued.recorded = report.Result.Recording
		}
		l.host.reports.add(queued)
	}
}

// batchesKills reports whether kills wait for their rooms' next saves, and then go to
// the home together. Each one alone takes three writes of NATS, and wakes it for each.
func (h *Host) batchesKills() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.leases) >= batchingRooms
}

func (h *Host) forwardReports() {
	for {
		select {
		case <-h.node.Life.Done():
			return
		case <-h.reports.wake:
		}
		if h.batchesKills() {
			retry.Sleep(h.node.Life, batchTime)
		}
		for batch := range slices.Chunk(h.reports.take(), maxReports) {
			h.forward(batch)
		}
	}
}

// forward puts reports in the home node's queue, however long NATS is away.
func (h *Host) forward(batch []queuedReport) {
	var reports []snapshot.Report
	for _, r := range batch {
		if r.recorded != nil {
			h.forwardRecording(r.Result.Round.Replay, r.recorded)
		}
		reports = append(reports, r.Seal(h.config.Keys))
	}
	data := wire.Marshal(reports)
	if retry.Do(h.node.Life, func(ctx context.Context) error { return h.config.Results.Add(ctx, data) }) == nil {
		for _, r := range batch {
			r.from.unforwarded.Add(-1)
		}
	}
}

func (h *Host) forwardRecording(id string, recorded *recording.Recording) {
	n := h.node
	file, err := recorded.Anonymous().Marshal()
	for tries := 0; err == nil; retry.Sleep(n.Life, retry.AttemptTime) {
		ctx, cancel := context.WithTimeout(n.Life, router.FindTime)
		_, failed := h.config.Results.Files.PutBytes(ctx, id, file)
		cancel()
		if failed == nil {
			return
		}
		// A full broker must not hold up the results behind it.
		if n.Connected() {
			tries++
		}
		if tries == 5 || n.Life.Err() != nil {
			err = failed
		}
	}
	n.Log.Warn("a round has no replay", "error", err)
}
