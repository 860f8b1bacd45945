package library

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/hovershell/hovershell/internal/disk"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/store"
)

const retryAfter = 2 * time.Second

// run is the one goroutine that changes the folder.
func (l *Library) run(ctx context.Context) {
	for {
		var retry <-chan time.Time
		if err := l.catchUp(ctx); err != nil && ctx.Err() == nil {
			l.report(err)
			retry = time.After(retryAfter)
		}
		select {
		case <-l.wake:
		case <-retry:
		case <-ctx.Done():
			l.report(l.writeWaiting(context.WithoutCancel(ctx)))
			return
		}
	}
}

func (l *Library) catchUp(ctx context.Context) error {
	err := l.writeWaiting(context.WithoutCancel(ctx))
	if err == nil && l.Keep > 0 {
		err = l.expire(ctx)
	}
	for more := true; more && err == nil; {
		more, err = l.Store.EraseFromReplays(ctx, func(id string) error { return l.erase(ctx, id) })
	}
	return err
}

// report logs the first of a series of failures.
func (l *Library) report(err error) {
	if err != nil && !l.failing {
		l.Log.Warn("replays cannot be saved", "error", err)
	}
	l.failing = err != nil
}

// writeWaiting keeps a recording while the database is away, and gives it up if the disk fails.
func (l *Library) writeWaiting(ctx context.Context) error {
	if err := l.count(ctx); err != nil {
		return err
	}
	for {
		l.mu.Lock()
		queue := l.waiting
		l.mu.Unlock()
		if len(queue) == 0 {
			return nil
		}
		err := l.save(ctx, queue[0])
		if errors.Is(err, store.ErrUnavailable) {
			l.park(queue)
			return err
		}
		l.report(err)
		l.mu.Lock()
		l.waitingBytes -= queue[0].recording.Size()
		l.waiting[0], l.waiting = waiting{}, l.waiting[1:]
		l.mu.Unlock()
	}
}

// save writes the row first, so that no file has names that could not be found again.
func (l *Library) save(ctx context.Context, w waiting) error {
	if _, err := os.Stat(l.path(w.result.Replay)); err == nil && !w.parked {
		return nil // it has come before, and names may have been erased from it since
	}
	file, err := w.recording.Marshal()
	if err != nil {
		return err
	}
	row := l.rowOf(w, file)
	limit := l.sizeLimit(row.Bytes)
	if row.Bytes > min(limit, l.Space) {
		return fmt.Errorf("there is no room for %d bytes in %s", row.Bytes, l.Dir)
	}
	if err := l.Store.AddReplay(ctx, row); err != nil {
		return err
	}
	l.sizes.add(row)
	if err := l.evict(ctx, limit, row.ID); err != nil {
		return err
	}
	if err := l.write(row.ID, file); err != nil {
		return errors.Join(err, l.remove(ctx, row.ID))
	}
	return nil
}

func (l *Library) rowOf(w waiting, file []byte) store.Replay {
	row := store.Replay{
		ID: w.result.Replay, Match: w.result.ID, Ended: w.result.Ended, Bytes: onDisk(int64(len(file))),
		Tournament: w.result.Room.Tournament != "", AddressGroup: l.sizes.lightest(w.groups), Accounts: map[int]int64{},
	}
	for _, p := range w.recording.Players {
		if p.Account != 0 {
			row.Accounts[p.Number] = p.Account
		}
	}
	return row
}

// park lets the recordings that wait for the database outlast the process, if the disk has room.
func (l *Library) park(queue []waiting) {
	for i, w := range queue {
		free, unknown := l.free(filepath.Dir(l.Dir))
		if _, err := os.Stat(l.path(w.result.Replay)); err == nil || unknown == nil && free < reserve+w.recording.Size() {
			continue
		}
		file, err := w.recording.Anonymous().Marshal()
		if err != nil || int64(len(file)) > l.Space || l.write(w.result.Replay, file) != nil {
			continue // saving it will say why
		}
		l.Store.QueueReplay(l.rowOf(w, file))
		l.mu.Lock()
		l.waiting[i].parked = true
		l.mu.Unlock()
	}
}

func (l *Library) write(id string, file []byte) error {
	if err := disk.MakeDir(l.Dir); err != nil {
		return err
	}
	return disk.WriteFile(l.path(id), file)
}

// erase writes a file again with its present names. One that cannot be is removed.
func (l *Library) erase(ctx context.Context, id string) error {
	r, err := recording.ReadFile(l.path(id))
	if err != nil {
		return l.remove(ctx, id)
	}
	if err := l.rename(ctx, id, r); err != nil {
		return err
	}
	file, err := r.Marshal()
	if err != nil || l.write(id, file) != nil {
		return l.remove(ctx, id)
	}
	return nil
}

func (l *Library) remove(ctx context.Context, id string) error {
	if err := os.Remove(l.path(id)); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		return err
	}
	err := l.Store.RemoveReplay(ctx, id)
	if err == nil {
		l.sizes.remove(id)
	}
	return err
}
