package store

import (
	"context"
	"database/sql"
)

// A RoomLog is what was saved of a room while it was open. The store does not read its entries.
type RoomLog struct {
	ID      int64
	Format  LogFormat
	Entries [][]byte
}

// A LogFormat is that of all a log's entries.
type LogFormat string

// Schema 8 saved a room, or only its result, as one entry in a format of its own.
const (
	SavedRoom   LogFormat = "room"
	SavedResult LogFormat = "result"
)

// AppendToRoomLog queues an entry, ahead of any kill or result that is queued later. One that
// replaces the earlier entries removes them.
func (s *Store) AppendToRoomLog(id int64, entry []byte, replaces bool) {
	s.queue.add(func(tx *sql.Tx) error {
		if replaces {
			if _, err := tx.Exec(eraseRoomLog, id); err != nil {
				return err
			}
		}
		_, err := tx.Stmt(s.ledger.appendToRoomLog).Exec(id, entry)
		return err
	})
}

const (
	appendToRoomLog = `INSERT INTO room_logs (log, entry) VALUES (?, ?)`
	eraseRoomLog    = `DELETE FROM room_logs WHERE log = ?`
)

// EraseRoomLog queues the removal of a log.
func (s *Store) EraseRoomLog(id int64) { s.queue.exec(eraseRoomLog, id) }

// RoomLogs returns every log, in the order of their IDs.
func (s *Store) RoomLogs(ctx context.Context) (logs []RoomLog, err error) {
	type row struct {
		id     int64
		format LogFormat
		entry  []byte
	}
	rows, err := list(ctx, s.readers, func(r *row) []any { return []any{&r.id, &r.format, &r.entry} }, `SELECT log, format, entry FROM room_logs ORDER BY log, id`)
	for _, r := range rows {
		if len(logs) == 0 || logs[len(logs)-1].ID != r.id {
			logs = append(logs, RoomLog{ID: r.id, Format: r.format})
		}
		last := &logs[len(logs)-1]
		last.Entries = append(last.Entries, r.entry)
	}
	return logs, err
}
