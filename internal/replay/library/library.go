package library

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// maxWaiting bounds the recordings in memory, while the disk or the database is behind.
const maxWaiting = 256

const flushLook = 10 * time.Millisecond

var validID = regexp.MustCompile(`^[a-z0-9]{1,32}$`)

// Config is what a [Library] needs.
type Config struct {
	Dir   string
	Store *store.Store
	Log   *slog.Logger
	// Space is the most bytes that the files take. Keep, unless it is zero, is their greatest age.
	Space int64
	Keep  time.Duration
}

// A Library is a folder of replays. A nil one has none.
type Library struct {
	Config
	wake    chan struct{}
	stop    context.CancelFunc
	running sync.WaitGroup

	// These belong to the goroutine that writes.
	sizes   sizes
	failing bool
	free    func(dir string) (int64, error)

	mu      sync.Mutex
	waiting []waiting
}

type waiting struct {
	result    *round.Result
	recording *recording.Recording
}

// Open starts to look after a folder, which it makes when it first has a file for it.
func Open(c Config) *Library { return open(c, freeSpace) }

func open(c Config, free func(string) (int64, error)) *Library {
	ctx, stop := context.WithCancel(context.Background())
	l := &Library{Config: c, wake: make(chan struct{}, 1), stop: stop, free: free}
	l.running.Go(func() { l.run(ctx) })
	return l
}

// Close writes what is waiting, if it can.
func (l *Library) Close() {
	if l != nil {
		l.stop()
		l.running.Wait()
	}
}

// Add takes a round's recording, which can be had at once under the result's ID. It never blocks.
func (l *Library) Add(result *round.Result, r *recording.Recording) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.waiting) < maxWaiting {
		l.waiting = append(l.waiting, waiting{result, r})
	}
	l.Tidy()
}

// Flush waits until no recording is waiting to be written.
func (l *Library) Flush(ctx context.Context) error {
	for {
		l.mu.Lock()
		done := len(l.waiting) == 0
		l.mu.Unlock()
		if done {
			return nil
		}
		select {
		case <-time.After(flushLook):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Tidy asks for the names of deleted accounts to be erased, and for old files to go.
func (l *Library) Tidy() {
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

// Get returns a replay, with its accounts' present names. It refuses with "not_found" or "damaged".
func (l *Library) Get(ctx context.Context, id string) (*recording.Recording, error) {
	missing := refusal.New("not_found", "There is no replay %.32q. Old ones are removed to make room.", id)
	if id = strings.ToLower(id); l == nil || !validID.MatchString(id) {
		return nil, missing
	}
	if r := l.unwritten(id); r != nil {
		return r, nil
	}
	r, err := recording.ReadFile(l.path(id))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, missing
	case err != nil:
		l.Log.Warn("a replay cannot be read", "id", id, "error", err)
		if _, ofDisk := errors.AsType[*fs.PathError](err); ofDisk {
			return nil, refusal.New("unavailable", "The server cannot read that replay now.")
		}
		return nil, refusal.New("damaged", "It cannot be played: %v.", err)
	}
	return r, store.Refusal(l.Log, l.rename(ctx, id, r))
}

func (l *Library) unwritten(id string) *recording.Recording {
	l.mu.Lock()
	defer l.mu.Unlock()
	if i := slices.IndexFunc(l.waiting, func(w waiting) bool { return w.result.Replay == id }); i >= 0 {
		return l.waiting[i].recording
	}
	return nil
}

// rename leaves an account only the name that the database has for it.
func (l *Library) rename(ctx context.Context, id string, r *recording.Recording) error {
	names, err := l.Store.ReplayNames(ctx, id)
	for i := range r.Players {
		if p := &r.Players[i]; !p.Guest && !p.BuiltIn {
			p.Name = cmp.Or(names[p.Number], plaintext.DeletedName)
		}
	}
	return err
}

func (l *Library) path(id string) string { return filepath.Join(l.Dir, id+recording.Extension) }
