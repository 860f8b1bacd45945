package store

import (
	"context"
	"database/sql"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/saved"
)

// SaveRoom queues a room for the next start's [Store.TakeSavedRooms].
func (s *Store) SaveRoom(room *saved.Room) error {
	var (
		match    sql.NullInt64
		cutShort []byte
	)
	data, err := saved.Encode(room)
	if err == nil && room.Round != nil {
		match = sql.NullInt64{Int64: room.Round.Journal.ID, Valid: true}
		cutShort, err = saved.Encode(room.Round.CutShort)
	}
	if err == nil {
		s.queue.exec(`INSERT OR REPLACE INTO saved_rooms (match_id, room, cut_short) VALUES (?, ?, ?)`, match, data, cutShort)
	}
	return err
}

// TakeSavedRooms returns each saved room to one start alone. A round that an earlier
// start took and never ended, or whose room cannot be read, is stored as cut short.
func (s *Store) TakeSavedRooms(ctx context.Context) (rooms []*saved.Room, err error) {
	type row struct{ room, cutShort []byte }
	rows, err := list(ctx, s.readers, func(r *row) []any { return []any{&r.room, &r.cutShort} }, `SELECT room, cut_short FROM saved_rooms`)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	if err := s.write(ctx, execution(`DELETE FROM saved_rooms WHERE match_id IS NULL; UPDATE saved_rooms SET room = NULL`, nil)); err != nil {
		return nil, err
	}
	for _, r := range rows {
		if room, err := saved.Decode[saved.Room](r.room); err == nil {
			rooms = append(rooms, room)
		} else if result, err := saved.Decode[round.Result](r.cutShort); err == nil {
			result.Room.Rated = false
			s.RecordResult(result, nil)
		} else {
			s.writer.log.Warn("a saved room cannot be read", "error", err)
		}
	}
	return rooms, nil
}
