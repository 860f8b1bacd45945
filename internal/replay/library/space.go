package library

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/disk"
	"github.com/hovershell/hovershell/internal/replay/recording"
	"github.com/hovershell/hovershell/store"
)

const (
	block = 4096
	// reserve is left free on the disk, for the database.
	reserve = 64 << 20
	// batch is how many are looked at in one go, for their age.
	batch = 64
)

func onDisk(bytes int64) int64 { return (bytes + block - 1) / block * block }

// count reads the sizes, once. It takes in files that the database does not know, as
// after an older backup of it is put back. It removes nothing: the files may be next.
func (l *Library) count(ctx context.Context) error {
	if l.sizes.each != nil {
		return nil
	}
	rows, err := l.Store.OldestReplays(ctx, time.Time{}, -1)
	if err != nil {
		return err
	}
	found := sizes{each: map[string]size{}, groups: map[int]usage{}}
	_ = disk.RemoveDrafts(l.Dir) // there may be no folder yet
	entries, _ := os.ReadDir(l.Dir)
	byName := func(entry fs.DirEntry, name string) int { return strings.Compare(entry.Name(), name) }
	for _, row := range rows {
		if _, there := slices.BinarySearchFunc(entries, row.ID+recording.Extension, byName); !there {
			row.Bytes = block // the host has removed it
		}
		found.add(row)
	}
	for _, entry := range entries {
		id, isReplay := strings.CutSuffix(entry.Name(), recording.Extension)
		if !isReplay || !validID.MatchString(id) || found.has(id) {
			continue
		}
		info, err := entry.Info()
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		if err := l.Store.Health(); err != nil {
			return err // its row may be waiting
		}
		// Nothing says whose names it has, so it is stored as naming a deleted account, and they are all erased.
		row := store.Replay{ID: id, Ended: info.ModTime(), Bytes: max(block, onDisk(info.Size())), Accounts: map[int]int64{0: 0}}
		if err := l.Store.AddReplay(ctx, row); err != nil {
			return err
		}
		found.add(row)
	}
	l.sizes = found
	if l.Space > 0 && found.total > l.Space {
		l.Log.Warn("the replays take more than --replays allows, so each new one will replace twice its size", "bytes", found.total, "limit", l.Space)
	}
	return nil
}

// sizeLimit is the most that all may take, with one that is coming. On a disk that is nearly full they do not grow.
// They come down to a lowered limit by degrees, so that a slip in the flag costs few.
func (l *Library) sizeLimit(coming int64) int64 {
	limit := max(l.Space, l.sizes.total-coming)
	if free, err := l.free(filepath.Dir(l.Dir)); err == nil && free < reserve+coming {
		return min(limit, l.sizes.total)
	}
	return limit
}

// evict removes replays until they fit a limit. It spares one, whose link has just been offered.
func (l *Library) evict(ctx context.Context, limit int64, spared string) error {
	defer l.logRemoved("their space is full", len(l.sizes.each))
	for l.sizes.total > limit {
		id, err := l.nextToGo(ctx, limit, spared)
		if err == nil && id != "" {
			err = l.remove(ctx, id)
		}
		if err != nil || id == "" {
			return err
		}
	}
	return nil
}

// nextToGo returns the oldest replay of an address that is over its share, or else the oldest of all.
func (l *Library) nextToGo(ctx context.Context, limit int64, spared string) (string, error) {
	if group, used := l.sizes.heaviest(); used.total > limit/shares {
		if id, err := l.Store.OldestReplay(ctx, group, used.sparesTournaments(), spared); id != "" || err != nil {
			return id, err
		}
	}
	return l.Store.OldestReplay(ctx, noGroup, l.sizes.sparesTournaments(), spared)
}

func (l *Library) expire(ctx context.Context) error {
	defer l.logRemoved("older than --keep", len(l.sizes.each))
	for {
		oldest, err := l.Store.OldestReplays(ctx, time.Now().Add(-l.Keep), batch)
		if err != nil || len(oldest) == 0 {
			return err
		}
		for _, row := range oldest {
			if err := l.remove(ctx, row.ID); err != nil {
				return err
			}
		}
	}
}

// logRemoved is given how many there were before.
func (l *Library) logRemoved(cause string, had int) {
	if removed := had - len(l.sizes.each); removed > 0 {
		l.Log.Info("deleted replays", "count", removed, "cause", cause)
	}
}
