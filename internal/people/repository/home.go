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

// Home is the [Store] of the process that has the data folder.
type Home struct {
	*store.Store
	library *library.Library

	mu    sync.Mutex
	codes map[int64]LinkCode // by account. A restart forgets them.
}

// NewHome joins a database to its replays, which may be nil.
func NewHome(db *store.Store, library *library.Library) *Home {
	return &Home{Store: db, library: library, codes: map[int64]LinkCode{}}
}

// Replay returns one with its accounts' present names.
func (h *Home) Replay(ctx context.Context, id string) (*recording.Recording, error) {
	return h.library.Get(ctx, id)
}

// Delete also has the account's name erased from replays.
func (h *Home) Delete(ctx context.Context, id int64) error {
	if h.library != nil {
		defer h.library.Tidy()
	}
	return h.Store.Delete(ctx, id)
}

// A LinkCode joins one more key or browser to an account.
type LinkCode struct {
	Text    string
	Expires time.Time
}

func (c LinkCode) expired() bool { return !time.Now().Before(c.Expires) }

// SetLinkCode replaces an account's code. The zero code voids it.
func (h *Home) SetLinkCode(_ context.Context, id int64, code LinkCode) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.codes[id] = code
	maps.DeleteFunc(h.codes, func(_ int64, code LinkCode) bool { return code.expired() })
	return nil
}

// LinkCode returns the code of an account that is waiting to be used, or [store.ErrNotFound].
func (h *Home) LinkCode(_ context.Context, id int64) (LinkCode, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if code := h.codes[id]; !code.expired() {
		return code, nil
	}
	return LinkCode{}, store.ErrNotFound
}

// TakeLinkCode uses up a code and returns its account, or [store.ErrNotFound].
func (h *Home) TakeLinkCode(_ context.Context, text string) (int64, LinkCode, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for id, code := range h.codes {
		if code.Text == text && !code.expired() {
			delete(h.codes, id)
			return id, code, nil
		}
	}
	return 0, LinkCode{}, store.ErrNotFound
}
