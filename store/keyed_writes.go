package store

import (
	"context"
	"database/sql"
	"errors"
	"net/netip"
)

// maxKeyedWrites bounds those that wait. Further ones are dropped, and counted.
const maxKeyedWrites = 20_000

// A keyedWrite replaces any that waits with its key, as a setting does. These
// wait apart from results, so that visitors cannot crowd those out with them.
type keyedWrite struct {
	change   change
	sanction Sanction // if it stores one
}

// A writeKey says what a keyedWrite is about. Among settings, the empty name stands for
// the time last seen.
type writeKey struct {
	player  int64
	setting string
	address netip.Prefix
	mute    bool
	room    string
}

// execKeyed queues a statement, in place of any that waits with the same key.
func (q *queue) execKeyed(key writeKey, statement string, args ...any) {
	q.mu.Lock()
	if len(q.keyed) < maxKeyedWrites || q.keyed[key] != nil {
		q.keyed[key] = &keyedWrite{change: execution(statement, args)}
	} else {
		q.dropped++
	}
	q.mu.Unlock()
	q.wake()
}

// flushKeyed commits one batch of keyed writes, and reports whether it was a full one.
// Any goroutine may call it.
func (q *queue) flushKeyed(keyed map[writeKey]*keyedWrite) (full bool, err error) {
	batch := q.peekKeyed(keyed)
	if len(batch) == 0 {
		return false, nil
	}
	err = q.writer.commit(context.Background(), func(tx *sql.Tx) error {
		batch = q.peekKeyed(keyed) // again in the writer's turn, so that an older write is never stored last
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
	for key, n := range batch {
		if keyed[key] == n {
			delete(keyed, key)
		}
	}
	return len(batch) == batchSize, err
}

func (q *queue) peekKeyed(keyed map[writeKey]*keyedWrite) map[writeKey]*keyedWrite {
	q.mu.Lock()
	defer q.mu.Unlock()
	batch := map[writeKey]*keyedWrite{}
	for key, n := range keyed {
		batch[key] = n
		if len(batch) == batchSize {
			break
		}
	}
	return batch
}
