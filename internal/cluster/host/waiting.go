package host

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/hovershell/hovershell/internal/cluster/retry"
	"github.com/hovershell/hovershell/internal/cluster/roomlog"
	"github.com/hovershell/hovershell/internal/cluster/wire"
	"github.com/hovershell/hovershell/internal/disk"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/snapshot"
	"github.com/hovershell/hovershell/internal/replay/recording"
)

// A waitingFile has the rounds that ended while their rooms went on without NATS, so that they outlast the node.
type waitingFile struct {
	mu sync.Mutex
	// spool is nil on a node that has no folder to write in.
	spool *disk.Spool
	// needed has the leases, or the rooms of an earlier run, whose rounds NATS still lacks.
	needed map[any]bool
	lost   int
}

// waitingRounds is one record of the file. Later releases read it, so no tag may change.
type waitingRounds struct {
	Room string `json:"room"`
	// Holder is the ID of the node that had the room. Known are the rounds that its log may have had in play.
	Holder  string            `json:"holder"`
	Known   []int64           `json:"known,omitempty"`
	Reports []snapshot.Report `json:"reports,omitempty"`
	// Recordings are files, by their IDs.
	Recordings map[string][]byte `json:"recordings,omitempty"`
}

// fileRounds puts the whole rounds that the log lacks in the file.
func (l *roomLease) fileRounds() {
	f := &l.host.waiting
	f.mu.Lock()
	defer f.mu.Unlock()
	l.mu.Lock()
	first := max(l.filed, l.logged)
	reports := l.unlogged[first-l.logged:]
	for len(reports) > 0 && reports[len(reports)-1].Result == nil {
		reports = reports[:len(reports)-1]
	}
	record, end := waitingRounds{Room: l.name, Holder: l.host.node.Self.ID, Known: l.known}, first+len(reports)
	isNew := end > l.offered
	l.mu.Unlock()
	if len(reports) == 0 {
		return
	}

	err := f.add(record, reports)
	if err != nil && isNew {
		l.host.node.Log.Error("a result cannot wait in a file, so a stop would lose it", "room", l.name, "error", err)
	}
	l.noteOffered(end, err == nil)
}

// noteOffered needs the file's lock.
func (l *roomLease) noteOffered(end int, filed bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.offered = end
	if !filed {
		return
	}
	l.filed, l.host.waiting.needed[l] = end, true
	if end <= l.logged { // NATS came back during the write, and the log may get no further entry
		go l.releaseOnceForwarded()
	}
}

func (l *roomLease) releaseOnceForwarded() {
	if l.awaitForwarded(l.host.node.Life) {
		l.host.release(l)
	}
}

func (f *waitingFile) add(record waitingRounds, reports []room.Report) error {
	if f.spool == nil {
		return errors.New("the data folder is not writable")
	}
	for _, report := range reports {
		record.Reports = append(record.Reports, snapshot.NewReport(report).Anonymous())
	}
	if _, err := f.spool.Append(wire.Marshal(record)); err != nil {
		return err
	}
	for _, report := range reports {
		if r := report.Result; r != nil && r.Recording != nil && !f.spool.Crowded() {
			file, _ := r.Recording.Anonymous().Marshal()
			record.Reports, record.Recordings = nil, map[string][]byte{r.Round.Replay: file}
			_, _ = f.spool.Append(wire.Marshal(record)) // or the round has no replay
		}
	}
	return nil
}

// releaseFile is for after each entry of the log.
func (l *roomLease) releaseFile() {
	l.mu.Lock()
	done := l.filed > 0 && l.filed <= l.logged
	if done {
		l.filed = 0
	}
	l.mu.Unlock()
	if done {
		l.host.release(l)
	}
}

// release empties the file once nobody needs it.
func (h *Host) release(user any) {
	f := &h.waiting
	f.mu.Lock()
	defer f.mu.Unlock()
	if l, isLease := user.(*roomLease); !f.needed[user] || isLease && l.filedAgain() {
		return
	}
	delete(f.needed, user)
	if len(f.needed) > 0 {
		return
	}
	if err := f.spool.Clear(); err != nil {
		h.node.Log.Warn("the file of waiting results cannot be emptied", "error", err)
	}
}

func (l *roomLease) filedAgain() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.filed > l.logged
}

// leaveInFile is for a room that went on alone until its node stopped. A round in play that the log
// has never heard of is cut short.
func (l *roomLease) leaveInFile(last *save) {
	l.mu.Lock()
	if last != nil && !slices.Contains(l.known, last.round) {
		for _, report := range last.givenUp {
			l.unlogged = append(l.unlogged, report.Restore(nil, func(room.HubEvent) {}))
		}
	}
	l.mu.Unlock()
	l.fileRounds()

	f := &l.host.waiting
	f.mu.Lock()
	defer f.mu.Unlock()
	l.mu.Lock()
	defer l.mu.Unlock()
	filed := max(0, l.filed-l.logged)
	f.lost += room.CountResults(l.unlogged[filed:])
	if filed > 0 {
		l.host.node.Log.Warn("results wait in a file, and will be stored after the next start",
			"room", l.name, "count", room.CountResults(l.unlogged[:filed]), "file", f.spool.Path())
	}
}

// Lost says how many results are, once the host has stopped.
func (h *Host) Lost() error {
	h.waiting.mu.Lock()
	defer h.waiting.mu.Unlock()
	if h.waiting.lost > 0 {
		return fmt.Errorf("results lost, since neither NATS nor the data folder had them whole: %d", h.waiting.lost)
	}
	return nil
}

// sendWaiting passes on what the last run left in the file. Meanwhile nobody here opens those rooms.
func (h *Host) sendWaiting(records [][]byte) {
	f := &h.waiting
	f.mu.Lock()
	defer f.mu.Unlock()
	byRoom := map[string][]waitingRounds{}
	for _, data := range records {
		var record waitingRounds
		if err := json.Unmarshal(data, &record); err != nil || slices.ContainsFunc(record.Reports, func(r snapshot.Report) bool { return !r.Sound() }) {
			h.node.Log.Error("a result that waited in the file is damaged, and is dropped", "error", err)
			f.lost++
			continue
		}
		byRoom[record.Room], f.needed[record.Room] = append(byRoom[record.Room], record), true
	}
	if f.spool != nil && len(byRoom) == 0 {
		_ = f.spool.Clear() // of what a crash cut short; the next result overwrites it too
	}
	for name, rounds := range byRoom {
		h.startAcquiring(name, func() error {
			for h.sendRounds(name, rounds) != nil {
				if !retry.Sleep(h.node.Life, retry.Pause) {
					return nil
				}
			}
			h.node.Log.Info("sent the results that waited in a file", "room", name)
			h.release(name)
			head, err := h.config.Logs.Head(h.node.Life, name)
			if err != nil || head.Seq == 0 || h.heldElsewhere(head) {
				return err
			}
			return h.acquire(h.node.Life, name, head, nil)
		})
	}
}

// sendRounds returns nil once NATS has a room's rounds. As in [roomLease.lose], one that was in play
// at the cut does not count if the room has gone on elsewhere.
func (h *Host) sendRounds(name string, rounds []waitingRounds) error {
	ctx, cancel := context.WithTimeout(h.node.Life, moveTime)
	defer cancel()
	head, err := h.config.Logs.Head(ctx, name)
	if err != nil {
		return err
	}
	var reports []snapshot.Report
	files, untouched := map[string][]byte{}, false
	for _, record := range rounds {
		untouched = untouched || record.Holder == head.Holder
		maps.Copy(files, record.Recordings)
		for _, report := range record.Reports {
			if record.Holder == head.Holder || !slices.Contains(record.Known, report.Match()) {
				reports = append(reports, report)
			} else if report.Result != nil {
				h.node.Log.Warn("a round that waited in the file has gone on elsewhere, and is stored as it ended there", "room", name)
			}
		}
	}
	for _, report := range reports {
		if report.Result == nil {
			continue
		}
		if recorded, err := recording.Read(bytes.NewReader(files[report.Result.Round.Replay])); err == nil {
			h.forwardRecording(report.Result.Round.Replay, recorded)
		}
	}
	if untouched {
		found, err := h.read(ctx, name, head)
		if err != nil {
			return err
		}
		if found.Room != nil && slices.ContainsFunc(reports, func(r snapshot.Report) bool { return r.Match() == found.Room.Match() }) {
			// The log has a round in play that has ended, and it must not be played again.
			last := roomlog.Entry{Data: (&snapshot.Entry{Closed: true, Reports: reports}).EncodeSealed(h.config.Keys), Hold: roomlog.Free}
			return writeOnce(ctx, h.config.Logs.After(name, head), &last)
		}
	}
	for batch := range slices.Chunk(reports, maxReports) {
		if err := h.config.Results.Add(ctx, wire.Marshal(batch)); err != nil {
			return err
		}
	}
	return nil
}
