package library

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// These bound the recordings in memory, while the disk or the database is behind. Rounds
// that end together have taken their bytes already, so that bound is only for an outage.
const (
	maxWaiting = 2048
	// maxWaitingEach keeps one address from filling the queue on a slow disk.
	maxWaitingEach  = maxWaiting / 4
	maxWaitingBytes = 32 << 20
)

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

	mu           sync.Mutex
	waiting      []waiting
	waitingBytes int64
	dropping     bool
}

type waiting struct {
	result    *round.Result
	recording *recording.Recording
	groups    []int
	// parked is set once it has a file without names, and a row in the store's queue.
	parked bool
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

// Add takes a round's recording, which can be had at once under the result's ID. Its
// space counts against one of its players' addresses, if any are given. Add never blocks.
func (l *Library) Add(result *round.Result, r *recording.Recording, players ...netip.Prefix) {
	outage := l.Store.Health() != nil
	l.mu.Lock()
	defer l.mu.Unlock()
	groups := groupsOf(players)
	full := len(l.waiting) >= maxWaiting || !slices.ContainsFunc(groups, l.mayWait) || outage && l.waitingBytes+r.Size() > maxWaitingBytes
	if !full {
		l.waiting, l.waitingBytes = append(l.waiting, waiting{result: result, recording: r, groups: groups}), l.waitingBytes+r.Size()
	} else if !l.dropping {
		l.Log.Warn("too many replays wait to be saved, so new ones are lost", "waiting", len(l.waiting))
	}
	l.dropping = full
	l.Tidy()
}

func (l *Library) mayWait(group int) bool {
	count := 0
	for _, w := range l.waiting {
		if slices.Contains(w.groups, group) {
			count++
		}
	}
	return group == noGroup || count < maxWaitingEach
}

// Flush waits until the recordings that are waiting now have been written. Later ones do not hold it up.
func (l *Library) Flush(ctx context.Context) error {
	earlier := map[*recording.Recording]bool{}
	l.mu.Lock()
	for _, w := range l.waiting {
		earlier[w.recording] = true
	}
	l.mu.Unlock()
	for {
		l.mu.Lock()
		done := !slices.ContainsFunc(l.waiting, func(w waiting) bool { return earlier[w.recording] })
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
	if id = strings.ToLower(id); l == nil || !validID.MatchString(id) {
		return nil, errMissing(id)
	}
	if r := l.unwritten(id); r != nil {
		return r, nil
	}
	r, err := recording.ReadFile(l.path(id))
	if err != nil {
		return nil, l.readRefusal(id, err)
	}
	return r, store.Refusal(l.Log, l.rename(ctx, id, r))
}

// Names is Get for someone who has the frames already. It is for [recording.Recording.Named].
func (l *Library) Names(ctx context.Context, id string) (map[int]string, error) {
	if id = strings.ToLower(id); l == nil || !validID.MatchString(id) {
		return nil, errMissing(id)
	}
	if r := l.unwritten(id); r != nil {
		return r.Names(), nil
	}
	if _, err := os.Stat(l.path(id)); err != nil {
		return nil, l.readRefusal(id, err)
	}
	return l.Store.ReplayNames(ctx, id)
}

func errMissing(id string) error {
	return refusal.New("not_found", "There is no replay %.32q. Old ones are removed to make room.", id)
}

func (l *Library) readRefusal(id string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errMissing(id)
	}
	l.Log.Warn("a replay cannot be read", "id", id, "error", err)
	if _, ofDisk := errors.AsType[*fs.PathError](err); ofDisk {
		return refusal.New("unavailable", "The server cannot read that replay now.")
	}
	return refusal.New("damaged", "It cannot be played: %v.", err)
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
	*r = *r.Named(names)
	return err
}

func (l *Library) path(id string) string { return filepath.Join(l.Dir, id+recording.Extension) }
