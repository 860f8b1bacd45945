package library

import (
	"context"
	"os"
	"path/filepath"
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
	// batch is how many are looked at in one go, for removal.
	batch = 64
)

func onDisk(bytes int64) int64 { return (bytes + block - 1) / block * block }

// sizes has what each replay in the database takes, and their total.
type sizes struct {
	each  map[string]int64
	total int64
}

func (s *sizes) has(id string) bool { return s.each[id] != 0 }

func (s *sizes) add(id string, bytes int64) {
	s.total += bytes - s.each[id]
	s.each[id] = bytes
}

func (s *sizes) remove(id string) {
	s.total -= s.each[id]
	delete(s.each, id)
}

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
	found := sizes{each: map[string]int64{}}
	for _, row := range rows {
		found.add(row.ID, row.Bytes)
	}
	_ = disk.RemoveDrafts(l.Dir, "") // there may be no folder yet
	entries, _ := os.ReadDir(l.Dir)
	for _, entry := range entries {
		id, isReplay := strings.CutSuffix(entry.Name(), recording.Extension)
		if !isReplay || !validID.MatchString(id) || found.has(id) {
			continue
		}
		info, err := entry.Info()
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		row := store.Replay{ID: id, Ended: info.ModTime(), Bytes: max(block, onDisk(info.Size()))}
		if err := l.Store.AddReplay(ctx, row); err != nil {
			return err
		}
		found.add(id, row.Bytes)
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

func (l *Library) evict(ctx context.Context, limit int64) error {
	return l.removeOldest(ctx, "their space is full", time.Time{}, func() bool { return l.sizes.total > limit })
}

func (l *Library) expire(ctx context.Context) error {
	return l.removeOldest(ctx, "older than --keep", time.Now().Add(-l.Keep), func() bool { return true })
}

func (l *Library) removeOldest(ctx context.Context, cause string, before time.Time, wanted func() bool) error {
	had := len(l.sizes.each)
	defer func() {
		if removed := had - len(l.sizes.each); removed > 0 {
			l.Log.Info("deleted replays", "count", removed, "cause", cause)
		}
	}()
	for wanted() {
		oldest, err := l.Store.OldestReplays(ctx, before, batch)
		if err != nil || len(oldest) == 0 {
			return err
		}
		for i := 0; i < len(oldest) && wanted(); i++ {
			if err := l.remove(ctx, oldest[i].ID); err != nil {
				return err
			}
		}
	}
	return nil
}
