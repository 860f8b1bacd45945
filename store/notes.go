package store

import (
	"context"
	"database/sql"
	"errors"
	"net/netip"
)

// maxNotes bounds the notes that wait. Further ones are dropped, and counted.
const maxNotes = 20_000

// A note is a write of which only the newest matters, such as a setting. Notes
// wait apart from results, so that visitors cannot crowd those out with them.
type note struct {
	change   change
	sanction Sanction // if the note is one
}

// A subject is what a note is about. Among settings, the empty name stands for
// the time last seen.
type subject struct {
	player  int64
	setting string
	address netip.Prefix
	mute    bool
	room    string
}

// note queues a statement, in place of any that waits for the same subject.
func (q *queue) note(about subject, statement string, args ...any) {
	q.mu.Lock()
	if len(q.notes) < maxNotes || q.notes[about] != nil {
		q.notes[about] = &note{change: execution(statement, args)}
	} else {
		q.dropped++
	}
	q.mu.Unlock()
	q.wake()
}

// flushNotes commits one batch of notes, and reports whether it was a full one.
// Any goroutine may call it.
func (q *queue) flushNotes(notes map[subject]*note) (full bool, err error) {
	batch := q.peekNotes(notes)
	if len(batch) == 0 {
		return false, nil
	}
	err = q.writer.commit(context.Background(), func(tx *sql.Tx) error {
		batch = q.peekNotes(notes) // again in the writer's turn, so that an older note is never stored last
		for _, n := range batch {
			if err := n.change(tx); err != nil {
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
		q.log.Error("the database rejected queued writes, which are dropped", "error", err)
		q.dropped += len(batch)
	}
	for about, n := range batch {
		if notes[about] == n {
			delete(notes, about)
		}
	}
	return len(batch) == batchSize, err
}

func (q *queue) peekNotes(notes map[subject]*note) map[subject]*note {
	q.mu.Lock()
	defer q.mu.Unlock()
	batch := map[subject]*note{}
	for about, n := range notes {
		batch[about] = n
		if len(batch) == batchSize {
			break
		}
	}
	return batch
}
