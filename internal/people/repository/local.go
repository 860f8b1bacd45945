package repository

import (
	"context"
	"maps"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/replay/library"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/store"
)

// Local is the [Store] of the process that has the data folder.
type Local struct {
	*store.Store
	adminSessions
	library *library.Library

	mu    sync.Mutex
	codes map[int64]LinkCode // by account. A restart forgets them.
}

// NewLocal joins a database to its replays, which may be nil.
func NewLocal(db *store.Store, library *library.Library) *Local {
	return &Local{Store: db, library: library, codes: map[int64]LinkCode{}}
}

// Replay returns one with its accounts' present names.
func (l *Local) Replay(ctx context.Context, id string) (*recording.Recording, error) {
	return l.library.Get(ctx, id)
}

// ReplayNames also knows of one that is not yet written. It refuses with "not_found".
func (l *Local) ReplayNames(ctx context.Context, id string) (map[int]string, error) {
	return l.library.Names(ctx, id)
}

// Delete also has the account's name erased from replays.
func (l *Local) Delete(ctx context.Context, id int64) error {
	if l.library != nil {
		defer l.library.Tidy()
	}
	return l.Store.Delete(ctx, id)
}

// DeleteOwn also has the account's name erased from replays.
func (l *Local) DeleteOwn(ctx context.Context, id int64) error {
	if l.library != nil {
		defer l.library.Tidy()
	}
	return l.Store.DeleteOwn(ctx, id)
}

// A LinkCode joins one more key or browser to an account.
type LinkCode struct {
	Text    string    `json:"text"`
	Expires time.Time `json:"expires"`
}

func (c LinkCode) expired() bool { return !time.Now().Before(c.Expires) }

// SetLinkCode replaces an account's code. The zero code voids it.
func (l *Local) SetLinkCode(_ context.Context, id int64, code LinkCode) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.codes[id] = code
	maps.DeleteFunc(l.codes, func(_ int64, code LinkCode) bool { return code.expired() })
	return nil
}

// LinkCode returns the code of an account that is waiting to be used, or [store.ErrNotFound].
func (l *Local) LinkCode(_ context.Context, id int64) (LinkCode, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if code := l.codes[id]; !code.expired() {
		return code, nil
	}
	return LinkCode{}, store.ErrNotFound
}

// TakeLinkCode uses up a code and returns its account, or [store.ErrNotFound].
func (l *Local) TakeLinkCode(_ context.Context, text string) (int64, LinkCode, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for id, code := range l.codes {
		if code.Text == text && !code.expired() {
			delete(l.codes, id)
			return id, code, nil
		}
	}
	return 0, LinkCode{}, store.ErrNotFound
}
