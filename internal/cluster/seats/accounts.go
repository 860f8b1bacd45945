package seats

import (
	"context"
	"errors"
	"strconv"

	"github.com/nats-io/nats.go/jetstream"
)

// Accounts returns those that have a note.
func (s *Seats) Accounts(ctx context.Context) (accounts []int64, err error) {
	keys, err := s.notes.Keys(ctx)
	if errors.Is(err, jetstream.ErrNoKeysFound) {
		return nil, nil
	}
	for _, key := range keys {
		if id, err := strconv.ParseInt(key, 10, 64); err == nil {
			accounts = append(accounts, id)
		}
	}
	return accounts, err
}

// Forget removes the note of an account that no longer exists.
func (s *Seats) Forget(ctx context.Context, account int64) error {
	return s.notes.Delete(ctx, strconv.FormatInt(account, 10))
}
