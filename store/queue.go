package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/disk"
)

const (
	batchSize     = 200
	batchInterval = 100 * time.Millisecond // also the pause between retries
	closePatience = 5 * time.Second
)

// queue holds writes until one goroutine has committed them, in order. While the database
// takes none, they wait in a file too. While it is empty that goroutine sleeps without a timer.
type queue struct {
	writer *writer
	log    *slog.Logger
	apply  func(*sql.Tx, *write) error
	// advance notes the number of the last write in each commit, so that none from the file is stored twice.
	advance *sql.Stmt
	spool   *disk.Spool
	// hurry ends the pause between two batches, for a write that someone waits for.
	work, hurry   chan struct{}
	stop, stopped chan struct{}
	// warnedOf is how many drops the log knows of, and warned says that it has had one since the queue was last empty.
	warnedOf int
	warned   bool

	mu      sync.Mutex
	waiting backlog
	// sanctions are those that wait. They count at once.
	sanctions map[writeKey]*write
	dropped   int
	// These are numbers of writes: the last, and those up to which all are committed, and have been offered to the file.
	last, stored, offered int64
	// droppedAfter is the number of the write before the last one that there was no room for.
	droppedAfter int64
	// unfiled says why some of those are not in the file.
	unfiled error
	// progress is closed and replaced when those change.
	progress chan struct{}
}

// startQueue first stores what the last run left in the file, if the database takes it.
func (s *Store) startQueue(dir string, log *slog.Logger) (err error) {
	q := &queue{
		writer: s.writer, log: log, apply: s.apply, sanctions: map[writeKey]*write{}, progress: make(chan struct{}),
		work: make(chan struct{}, 1), hurry: make(chan struct{}, 1), stop: make(chan struct{}), stopped: make(chan struct{}),
	}
	if q.advance, err = s.writer.db.Prepare(`UPDATE queue_position SET stored = ?`); err != nil {
		return err
	}
	if err := q.load(dir); err != nil {
		return err
	}
	s.queue = q
	if q.flush() != nil {
		q.wake()
	}
	go q.run()
	return nil
}

func (q *queue) add(w *write) {
	q.mu.Lock()
	if q.waiting.hasRoomFor(w) {
		q.last++
		w.Number = q.last
		q.push(w)
	} else {
		q.dropped++
		q.droppedAfter = q.last
	}
	q.mu.Unlock()
	q.wake()
	if w.Result != nil || w.Sanction != nil {
		signal(q.hurry)
	}
}

func (q *queue) push(w *write) {
	q.waiting.push(w)
	if w.Sanction != nil {
		q.sanctions[w.Sanction.writeKey()] = w
	}
}

func execution(statement string, args []any) change {
	return func(tx *sql.Tx) error {
		_, err := tx.Exec(statement, args...)
		return err
	}
}

func (q *queue) wake() { signal(q.work) }

func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// run commits the first write after a lull at once, and gathers those that
// follow it into batches.
func (q *queue) run() {
	defer close(q.stopped)
	for {
		select {
		case <-q.work:
		case <-q.stop:
			return
		}
		if q.writer.outage() != "" {
			q.file(false) // first, since a locked database is slow to refuse
		}
		if q.flush() != nil || q.writer.checkRecovery() != nil {
			q.file(false)
			q.wake()
		}
		q.warnOfDrops()
		select {
		case <-time.After(batchInterval):
		case <-q.hurry:
		case <-q.stop:
			return
		}
	}
}

// flush commits what is waiting, unless the database takes no writes.
func (q *queue) flush() error {
	for {
		q.mu.Lock()
		batch, last := q.choose(batchSize, func(*write) bool { return true }), q.last
		q.mu.Unlock()
		current, err := q.commit(batch)
		switch {
		case errors.Is(err, ErrUnavailable):
			return err
		case err != nil:
			// Trying again would hold up everything behind it for ever.
			q.log.Error("the database rejected a queued write, which is dropped", "error", err)
			q.remove(batch[current:current+1], err)
			continue
		}
		q.remove(batch, nil)
		if len(batch) < batchSize {
			q.clearFile()
			q.announce(func() { q.stored, q.unfiled = last, nil })
			return nil
		}
	}
}

// commit also returns the index of the last write that it tried.
func (q *queue) commit(batch []*write) (current int, err error) {
	if len(batch) == 0 {
		return 0, nil
	}
	err = q.writer.commit(context.Background(), func(tx *sql.Tx) error {
		for current = range batch {
			if err := q.apply(tx, batch[current]); err != nil {
				return err
			}
		}
		_, err := tx.Stmt(q.advance).Exec(batch[current].Number)
		return err
	})
	return current, err
}

// choose needs the lock.
func (q *queue) choose(most int, wanted func(*write) bool) (chosen []*write) {
	for w := range q.waiting.all() {
		if len(chosen) == most {
			break
		}
		if wanted(w) {
			chosen = append(chosen, w)
		}
	}
	return chosen
}

// find returns the writes of some kind that wait, in order.
func (q *queue) find(wanted func(*write) bool) []*write {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.choose(math.MaxInt, wanted)
}

func (q *queue) remove(writes []*write, rejected error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, w := range writes {
		q.waiting.remove(w)
		if w.Sanction != nil && q.sanctions[w.Sanction.writeKey()] == w {
			delete(q.sanctions, w.Sanction.writeKey())
		}
		if rejected != nil {
			w.rejected = rejected
			q.dropped++
			q.warnedOf++
		}
	}
}

func (q *queue) counts() (waiting, dropped int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.waiting.order.Len(), q.dropped
}

// warnOfDrops logs the first drop of each outage.
func (q *queue) warnOfDrops() {
	waiting, dropped := q.counts()
	if dropped > q.warnedOf && !q.warned {
		q.log.Error("too many writes are waiting; new ones are being lost")
		q.warned = true
	}
	q.warnedOf, q.warned = dropped, q.warned && waiting > 0
}

func (q *queue) backlog() string {
	waiting, dropped := q.counts()
	if dropped > 0 {
		return fmt.Sprintf("writes waiting: %d, lost: %d", waiting, dropped)
	}
	return fmt.Sprintf("writes waiting: %d", waiting)
}

func (q *queue) close() error {
	close(q.stop)
	<-q.stopped
	unsaved := 0
	for giveUp := time.Now().Add(closePatience); ; time.Sleep(batchInterval) {
		unsaved = 0
		if q.flush() != nil {
			q.file(true)
			unsaved = len(q.find(needsFiling))
		}
		if unsaved == 0 || time.Now().After(giveUp) {
			break
		}
	}
	waiting, dropped := q.counts()
	if waiting > unsaved {
		q.log.Warn("writes wait in a file, and will be stored after the next start", "count", waiting-unsaved, "file", q.spool.Path())
	}
	err := q.spool.Close()
	switch {
	case unsaved > 0:
		return refuse(ErrUnavailable, "%s, and %v; writes lost: %d", q.writer.outage(), q.unfiled, unsaved+dropped)
	case dropped > 0:
		return fmt.Errorf("writes lost while the server ran: %d", dropped)
	}
	return err
}
