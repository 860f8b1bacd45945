package checkpoint

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/hovershell/hovershell/internal/play/engine"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/snapshot"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/store"
)

// A foundLog is one that the last run left.
type foundLog struct {
	snapshot.Log
	id int64
}

// Restore takes up the named rooms, and opens those that were open when the last run stopped or crashed.
func (e *Engine) Restore(ctx context.Context) error {
	k := e.keeper
	kept, logs, err := k.read(ctx)
	if err != nil {
		return err
	}
	e.Remember(kept)

	// Rounds are played again side by side, since the server waits for the last.
	recovered, open := make([]*engine.RecoveredRoom, len(logs)), map[string]bool{}
	var rebuilding errgroup.Group
	rebuilding.SetLimit(runtime.GOMAXPROCS(0))
	for i, found := range logs {
		// An older log of the same name is of a room that was closing.
		if found.Room != nil && e.Game(found.Room.State.Room.Game) != nil && !open[found.Room.State.Room.Name] {
			open[found.Room.State.Room.Name] = true
			found.Room.ShiftGuests()
			rebuilding.Go(func() error {
				recovered[i] = e.Rebuild(found.Room)
				return nil
			})
		}
	}
	_ = rebuilding.Wait() // none fails

	for i, found := range logs {
		if recovered[i] == nil {
			k.giveUp(found)
			continue
		}
		l := k.resume(found, e.Publish)
		e.Engine.Restore(recovered[i], func(r *engine.Room) engine.Hooks {
			l.room = r
			return l
		}, nil)
	}
	return nil
}

// GiveUp is [Engine.Restore] for a server that has since become a cluster's home. It stores
// the rounds that were in play as cut short, for as long as life lasts, and returns the named rooms.
func GiveUp(life context.Context, config Config) ([]spec.Kept, error) {
	k := newKeeper(life, config)
	kept, logs, err := k.read(life)
	for _, found := range logs {
		k.giveUp(found)
	}
	return kept, err
}

func (k *keeper) giveUp(found foundLog) {
	if found.Room != nil {
		k.config.Engine.Log.Warn("a saved room stays closed, and any round in it is stored as cut short", "room", found.Room.State.Room.Name)
	}
	found.GiveUp()
	k.resume(found, func(room.HubEvent) {}).eraseOnceStored()
}

// resume passes a log's reports on again. The store ignores those that it has.
func (k *keeper) resume(found foundLog, publish func(room.HubEvent)) *roomLog {
	l := &roomLog{keeper: k, id: found.id}
	var reports []room.Report
	for _, report := range found.Reports {
		reports = append(reports, report.Restore(nil, publish))
	}
	l.record(reports)
	return l
}

// read returns the named rooms, and the logs with the newest first.
func (k *keeper) read(ctx context.Context) (kept []spec.Kept, logs []foundLog, err error) {
	if kept, err = k.config.Store.KeptRooms(ctx); err != nil {
		return nil, nil, fmt.Errorf("cannot read the named rooms: %w", err)
	}
	stored, err := k.config.Store.RoomLogs(ctx)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read the rooms that were open: %w", err)
	}
	named := func(name string) *spec.Kept {
		if i := slices.IndexFunc(kept, func(k spec.Kept) bool { return k.Name == name }); i >= 0 {
			return new(kept[i].Clone())
		}
		return nil
	}
	for _, each := range slices.Backward(stored) {
		k.lastLog.Store(max(k.lastLog.Load(), each.ID))
		found := foundLog{id: each.ID}
		switch each.Format {
		case store.SavedRoom:
			found.Log, err = snapshot.ReadSavedRoom(each.Entries[0], named)
		case store.SavedResult:
			found.Log, err = snapshot.ReadSavedResult(each.Entries[0])
		default:
			found.Log, err = snapshot.Read(each.Entries)
		}
		if err != nil {
			k.config.Engine.Log.Error("a room that was open cannot be read, and stays closed", "error", err)
		}
		if err := spec.FillNames(found.Rename, func(ids []int64) (spec.Names, error) { return k.config.Store.Names(ctx, ids) }); err != nil {
			return nil, nil, fmt.Errorf("cannot read the names of the players in a room: %w", err)
		}
		logs = append(logs, found)
	}
	return kept, logs, nil
}
