package arcade

import (
	"context"
	"fmt"
)

// RestoreRooms brings back the named rooms, and those that had people in them when
// the server stopped. Call it before anyone is admitted.
func (a *Arcade) RestoreRooms(ctx context.Context) error {
	kept, err := a.Store.KeptRooms(ctx)
	if err != nil {
		return fmt.Errorf("cannot read the named rooms: %w", err)
	}
	a.Hub.Remember(kept)
	rooms, err := a.Store.TakeSavedRooms(ctx)
	if err != nil {
		a.Log.Error("the rooms that were open at the last stop stay closed", "error", err)
	}
	for _, room := range rooms {
		err := a.Hub.Restore(room)
		if err == nil {
			continue
		}
		a.Log.Warn("a saved room cannot be opened", "error", err)
		if room.Round != nil {
			room.Round.CutShort.Room.Rated = false
			a.Store.RecordResult(room.Round.CutShort, nil)
		}
	}
	return nil
}

// SuspendRooms closes every connection with a farewell, and queues the rooms for
// the next start.
func (a *Arcade) SuspendRooms(farewell string) {
	for _, room := range a.Hub.Suspend(farewell) {
		if err := a.Store.SaveRoom(room); err != nil {
			a.Log.Error("a room could not be saved", "room", room.Name, "error", err)
		}
	}
}
