package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"
)

const (
	maxQueued     = 200_000 // further changes are dropped, and counted
	batchSize     = 200
	batchInterval = 100 * time.Millisecond // also the pause between retries
	closePatience = 5 * time.Second
)

// queue holds changes in memory until one goroutine has committed them, in
// order. While it is empty that goroutine sleeps without a timer.
type queue struct {
	writer  *writer
	log     *slog.Logger
	work    chan struct{}
	stop    chan struct{}
	stopped chan struct{}
	warned  bool // of being full, since it was last empty

	mu      sync.Mutex
	waiting []change
	// Sanctions wait apart from other keyed writes, with no limit, since only admins make them.
	keyed, sanctions map[writeKey]*keyedWrite
	dropped          int
	// flushed are closed when all that was waiting before them is stored.
	flushed []chan struct{}
}

func startQueue(w *writer, log *slog.Logger) *queue {
	q := &queue{
		writer: w, log: log, keyed: map[writeKey]*keyedWrite{}, sanctions: map[writeKey]*keyedWrite{},
		work: make(chan struct{}, 1), stop: make(chan struct{}), stopped: make(chan struct{}),
	}
	go q.run()
	return q
}

func (q *queue) add(c change) {
	q.mu.Lock()
	if len(q.waiting) < maxQueued {
		q.waiting = append(q.waiting, c)
	} else {
		q.dropped++
	}
	q.mu.Unlock()
	q.wake()
}

// exec queues one statement.
func (q *queue) exec(statement string, args ...any) { q.add(execution(statement, args)) }

func execution(statement string, args []any) change {
	return func(tx *sql.Tx) error {
		_, err := tx.Exec(statement, args...)
		return err
	}
}

func (q *queue) wake() {
	select {
	case q.work <- struct{}{}:
	default:
	}
}

// run commits the first change after a lull at once, and gathers those that
// follow it into batches.
func (q *queue) run() {
	defer close(q.stopped)
	for {
		select {
		case <-q.work:
		case <-q.stop:
			return
		}
		if q.flushAndTell() != nil || q.writer.checkRecovery() != nil {
			q.warnOfDrops()
			q.wake()
		}
		select {
		case <-time.After(batchInterval):
		case <-q.stop:
			return
		}
	}
}

func (q *queue) flushAndTell() error {
	q.mu.Lock()
	waiters := len(q.flushed)
	q.mu.Unlock()
	if err := q.flush(); err != nil {
		return err
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, waiter := range q.flushed[:waiters] {
		close(waiter)
	}
	q.flushed = q.flushed[waiters:]
	if len(q.keyed) == 0 {
		q.keyed = map[writeKey]*keyedWrite{} // a map never shrinks, and an outage can leave it megabytes
	}
	return nil
}

// Flush returns nil once all that was queued before it is committed. It waits out an
// outage, until ctx ends.
func (s *Store) Flush(ctx context.Context) error {
	q, flushed := s.queue, make(chan struct{})
	q.mu.Lock()
	q.flushed = append(q.flushed, flushed)
	q.mu.Unlock()
	q.wake()
	select {
	case <-flushed:
		return nil
	case <-q.stopped:
		return refuse(ErrUnavailable, "the database is closed")
	case <-ctx.Done():
		return errors.Join(ctx.Err(), s.Health())
	}
}

// flush commits what is waiting, unless the database takes no writes. Sanctions
// and changes go ahead of each batch of keyed writes.
func (q *queue) flush() error {
	for {
		moreSanctions, err := q.flushKeyed(q.sanctions)
		if !errors.Is(err, ErrUnavailable) {
			err = q.flushChanges()
		}
		if err != nil {
			return err
		}
		moreKeyed, err := q.flushKeyed(q.keyed)
		if errors.Is(err, ErrUnavailable) {
			return err
		}
		if !moreKeyed && !moreSanctions {
			return nil
		}
	}
}

func (q *queue) flushChanges() error {
	for {
		batch := q.peek()
		if len(batch) == 0 {
			return nil
		}
		var current int
		err := q.writer.commit(context.Background(), func(tx *sql.Tx) error {
			for current = range batch {
				if err := batch[current](tx); err != nil {
					return err
				}
			}
			return nil
		})
		switch {
		case errors.Is(err, ErrUnavailable):
			return err
		case err != nil:
			// Trying again would hold up everything behind it for ever.
			q.log.Error("the database rejected a queued write, which is dropped", "error", err)
			q.reject(current)
		default:
			q.done(len(batch))
			if len(batch) < batchSize {
				return nil
			}
		}
	}
}

func (q *queue) peek() []change {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.waiting[:min(len(q.waiting), batchSize)]
}

func (q *queue) done(n int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = q.waiting[n:]
	if len(q.waiting) == 0 {
		q.waiting, q.warned = nil, false
	}
}

func (q *queue) reject(i int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = slices.Delete(q.waiting, i, i+1)
	q.dropped++
}

func (q *queue) counts() (waiting, dropped int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.waiting) + len(q.keyed) + len(q.sanctions), q.dropped
}

func (q *queue) warnOfDrops() {
	q.mu.Lock()
	full := len(q.waiting) >= maxQueued
	q.mu.Unlock()
	if full && !q.warned {
		q.warned = true
		q.log.Error("too many writes are waiting; new results are being lost", "limit", maxQueued)
	}
}

func (q *queue) backlog() string {
	waiting, dropped := q.counts()
	if dropped > 0 {
		return fmt.Sprintf("writes waiting: %d (the limit is %d), lost: %d", waiting, maxQueued, dropped)
	}
	return fmt.Sprintf("writes waiting: %d", waiting)
}

func (q *queue) close() error {
	close(q.stop)
	<-q.stopped
	giveUp := time.Now().Add(closePatience)
	err := q.flush()
	for err != nil && time.Now().Before(giveUp) {
		time.Sleep(batchInterval)
		err = q.flush()
	}
	waiting, dropped := q.counts()
	switch {
	case err != nil:
		return refuse(ErrUnavailable, "%s; writes lost: %d", q.writer.outage(), waiting+dropped)
	case dropped > 0:
		return fmt.Errorf("writes lost while the server ran: %d", dropped)
	}
	return nil
}
