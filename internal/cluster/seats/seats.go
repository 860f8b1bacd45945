// Package seats notes the room where each account last sat down, so that a
// cluster can take it out of that one before it plays in another.
package seats

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/hovershell/hovershell/internal/cluster"
)

const (
	bucket = "hovershell-seats"
	// noteKept is far longer than anyone sits, and bounds the bucket.
	noteKept = 7 * 24 * time.Hour
)

// Seats is the bucket of those notes.
type Seats struct{ notes jetstream.KeyValue }

// Open makes the bucket, if this is the first node.
func Open(ctx context.Context, node *cluster.Node) (*Seats, error) {
	notes, err := node.Bucket(ctx, jetstream.KeyValueConfig{Bucket: bucket, TTL: noteKept})
	if err != nil {
		return nil, err
	}
	return &Seats{notes}, nil
}

// Take notes that an account sits in a room. It first calls vacate with the room
// that was noted before, which may be the same or none. Of two nodes that read the
// same note, one gets an error and must try again.
func (s *Seats) Take(ctx context.Context, account int64, room string, vacate func(former string) error) error {
	key, former, revision := strconv.FormatInt(account, 10), "", uint64(0)
	if note, err := s.notes.Get(ctx, key); err == nil {
		former, revision = string(note.Value()), note.Revision()
	} else if !errors.Is(err, jetstream.ErrKeyNotFound) {
		return err
	}
	if err := vacate(former); err != nil {
		return err
	}
	_, err := s.notes.Update(ctx, key, []byte(room), revision)
	return err
}

// Room returns where an account last sat down, if anywhere.
func (s *Seats) Room(ctx context.Context, account int64) (string, error) {
	note, err := s.notes.Get(ctx, strconv.FormatInt(account, 10))
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	return string(note.Value()), nil
}
