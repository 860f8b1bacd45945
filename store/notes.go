package store

import (
	"context"
	"database/sql"
	"errors"
)

// maxNotes bounds the notes that wait. Further ones are dropped, and counted.
const maxNotes = 20_000

// A note is a write of which only the newest matters, such as a setting. Notes
// wait apart from results, so that visitors cannot crowd those out with them.
type note struct {
	statement string
	args      []any
}

// A subject is what a note is about. No setting has an empty name, so that
// stands for the time last seen.
type subject struct {
	player  int64
	setting string
}

// note queues a statement, in place of any that waits for the same subject.
func (q *queue) note(about subject, statement string, args ...any) {
	q.mu.Lock()
	if len(q.notes) < maxNotes || q.notes[about] != nil {
		q.notes[about] = &note{statement, args}
	} else {
		q.dropped++
	}
	q.mu.Unlock()
	q.wake()
}

// flushNotes commits one batch, and reports whether it was a full one.
func (q *queue) flushNotes() (full bool, err error) {
	batch := q.peekNotes()
	if len(batch) == 0 {
		return false, nil
	}
	err = q.writer.commit(context.Background(), func(tx *sql.Tx) error {
		for _, n := range batch {
			if _, err := tx.Exec(n.statement, n.args...); err != nil {
				return err
			}
		}
		return nil
	})
	if errors.Is(err, ErrUnavailable) {
		return false, err
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if err != nil {
		q.log.Error("the database rejected queued settings, which are dropped", "error", err)
		q.dropped += len(batch)
	}
	for about, n := range batch {
		if q.notes[about] == n {
			delete(q.notes, about)
		}
	}
	return len(batch) == batchSize, nil
}

func (q *queue) peekNotes() map[subject]*note {
	q.mu.Lock()
	defer q.mu.Unlock()
	batch := map[subject]*note{}
	for about, n := range q.notes {
		if batch[about] = n; len(batch) == batchSize {
			break
		}
	}
	return batch
}
