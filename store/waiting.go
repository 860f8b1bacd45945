package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/disk"
)

// waitingFile has the queued writes while the database takes none. At other times it has only zeros.
const waitingFile = "hovershell.waiting"

const queuePosition = `SELECT stored FROM queue_position`

var errCrowded = errors.New("the room that is left is kept for results")

// load queues the writes in the file that the database lacks.
func (q *queue) load(dir string) (err error) {
	if err := q.writer.db.QueryRow(queuePosition).Scan(&q.stored); err != nil {
		return err
	}
	identity, err := readIdentity(context.Background(), q.writer.db)
	if err != nil {
		return err
	}
	var found backlog
	q.spool, err = disk.OpenSpool(filepath.Join(dir, waitingFile), func() string { return identity.ID }, func(record []byte) {
		w := &write{filed: true}
		if err := json.Unmarshal(record, w); err != nil {
			q.log.Error("a write that waited in the file is damaged, and is dropped", "error", err)
			q.dropped++
			q.warnedOf++
		} else if w.Number > q.stored {
			found.push(w)
		}
	})
	if err != nil {
		return fmt.Errorf("cannot open the file of waiting writes: %w", err)
	}
	if q.spool.SetAside != "" {
		q.log.Warn("writes that wait for another database are kept aside until it is back", "file", q.spool.SetAside)
	}
	// Minor writes may have been filed late, and any write twice after a failure of the disk.
	writes := slices.SortedStableFunc(found.all(), func(a, b *write) int { return cmp.Compare(a.Number, b.Number) })
	// The clock keeps numbers rising where the database has been put back from a backup.
	q.last = max(q.stored, time.Now().UnixMicro())
	for _, w := range slices.CompactFunc(writes, func(a, b *write) bool { return a.Number == b.Number }) {
		q.push(w)
		q.last = max(q.last, w.Number)
	}
	if count := q.waiting.order.Len(); count > 0 {
		q.log.Info("storing the writes that waited in a file", "count", count)
	}
	return nil
}

func needsFiling(w *write) bool { return !w.filed && w.repair == nil }

// file adds to the file what it lacks. A crowded one takes minor writes only at the last chance.
func (q *queue) file(lastChance bool) {
	q.mu.Lock()
	if q.offered == q.last && !lastChance && q.unfiled == nil {
		q.mu.Unlock()
		return
	}
	writes, last := q.choose(math.MaxInt, needsFiling), q.last
	q.mu.Unlock()

	err := q.append(slices.DeleteFunc(slices.Clone(writes), (*write).minor), true)
	if err == nil {
		err = q.append(slices.DeleteFunc(writes, func(w *write) bool { return !w.minor() }), lastChance)
	}
	if err != nil && q.unfiled == nil {
		q.log.Error("writes cannot wait in the file, so a crash would lose them", "file", q.spool.Path(), "error", err)
	}
	q.announce(func() { q.offered, q.unfiled = last, err })
}

func (q *queue) append(writes []*write, useReserve bool) error {
	for batch := range slices.Chunk(writes, batchSize) {
		if !useReserve && q.spool.Crowded() {
			return errCrowded
		}
		var records [][]byte
		for _, w := range batch {
			records = append(records, w.encode())
		}
		n, err := q.spool.Append(records...)
		for _, w := range batch[:n] {
			w.filed = true
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// clearFile is for when all in it has been committed.
func (q *queue) clearFile() {
	if err := q.spool.Clear(); err != nil {
		q.log.Warn("the file of waiting writes cannot be emptied", "error", err)
	}
}

// Crowded reports whether so much is waiting that the room that is left should go to results. It never blocks.
func (s *Store) Crowded() bool {
	q := s.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.waiting.bytes > maxBytes/2 || q.writer.outage() != "" && q.spool.Crowded()
}

// Flush returns nil once all that was queued before it is committed. It waits out an
// outage, until ctx ends.
func (s *Store) Flush(ctx context.Context) error {
	err := s.queue.awaitAll(ctx, false)
	if err != nil && ctx.Err() != nil {
		return errors.Join(err, s.Health())
	}
	return err
}

// Saved returns nil once all that was queued before it would outlast a power cut, in the database
// or in the file. If neither takes it, it returns [ErrUnavailable], and the writes wait in memory.
// It waits for the next batch, so that visitors cannot force commits.
func (s *Store) Saved(ctx context.Context) error {
	return s.queue.awaitAll(ctx, true)
}

// SavedAtOnce is [Store.Saved] without the pause between two batches, for a result that players wait to see.
func (s *Store) SavedAtOnce(ctx context.Context) error {
	signal(s.queue.hurry)
	return s.Saved(ctx)
}

// awaitAll is await, but fails if a write was dropped from among those that it waited for.
func (q *queue) awaitAll(ctx context.Context, orFiled bool) error {
	q.mu.Lock()
	incomplete := q.droppedAfter > q.stored
	q.mu.Unlock()
	if _, err := q.await(ctx, orFiled); err != nil || !incomplete {
		return err
	}
	return unavailable("too many writes were waiting, and some were lost")
}

func (q *queue) await(ctx context.Context, orFiled bool) (committed bool, err error) {
	q.mu.Lock()
	wanted := q.last
	q.mu.Unlock()
	for {
		q.mu.Lock()
		stored, offered, unfiled, progress := q.stored, q.offered, q.unfiled, q.progress
		q.mu.Unlock()
		select {
		case <-q.stopped:
			return false, refuse(ErrUnavailable, "the database is closed")
		default:
		}
		switch {
		case stored >= wanted:
			return true, nil
		case orFiled && offered >= wanted && unfiled != nil:
			return false, unavailable(q.writer.outage())
		case orFiled && offered >= wanted:
			return false, nil
		}
		select {
		case <-progress:
		case <-q.stopped:
		case <-ctx.Done():
			return false, ctx.Err()
		}
	}
}

// announce makes a change under the lock, and wakes those who wait for one.
func (q *queue) announce(change func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	change()
	close(q.progress)
	q.progress = make(chan struct{})
}
