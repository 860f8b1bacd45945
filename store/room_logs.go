package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
)

// A RoomLog is what was saved of a room while it was open. The store does not read its entries.
type RoomLog struct {
	ID      int64
	Format  LogFormat
	Entries [][]byte
}

// A LogFormat is that of all a log's entries.
type LogFormat string

const logEntries LogFormat = "entry"

// Schema 8 saved a room, or only its result, as one entry in a format of its own.
const (
	SavedRoom   LogFormat = "room"
	SavedResult LogFormat = "result"
)

// AppendToRoomLog queues an entry, ahead of any kill or result that is queued later. One that
// replaces the earlier entries removes them.
func (s *Store) AppendToRoomLog(id int64, entry []byte, replaces bool) {
	s.queue.add(&write{Log: &logChange{id, entry, replaces}})
}

// EraseRoomLog queues the removal of a log.
func (s *Store) EraseRoomLog(id int64) { s.AppendToRoomLog(id, nil, true) }

type logChange struct {
	ID       int64  `json:"id"`
	Entry    []byte `json:"entry,omitempty"`
	Replaces bool   `json:"replaces,omitempty"`
}

const appendToRoomLog = `INSERT INTO room_logs (log, entry) VALUES (?, ?)`

func (l *ledger) saveLogChange(tx *sql.Tx, c *logChange) (err error) {
	if c.Replaces {
		_, err = tx.Exec(`DELETE FROM room_logs WHERE log = ?`, c.ID)
	}
	if err == nil && c.Entry != nil {
		_, err = tx.Stmt(l.appendToRoomLog).Exec(c.ID, c.Entry)
	}
	return err
}

// RoomLogs returns every log, in the order of their IDs, with the entries that are still queued.
func (s *Store) RoomLogs(ctx context.Context) (logs []RoomLog, err error) {
	type row struct {
		id     int64
		format LogFormat
		entry  []byte
	}
	var rows []row
	var stored int64
	queued := s.queue.find(func(w *write) bool { return w.Log != nil })
	err = s.read(ctx, func(tx *sql.Tx) error {
		rows, err = list(ctx, tx, func(r *row) []any { return []any{&r.id, &r.format, &r.entry} }, `SELECT log, format, entry FROM room_logs ORDER BY id`)
		return errors.Join(err, tx.QueryRowContext(ctx, queuePosition).Scan(&stored))
	})
	for _, w := range queued {
		if w.Number > stored && w.Log.Replaces {
			rows = slices.DeleteFunc(rows, func(r row) bool { return r.id == w.Log.ID })
		}
		if w.Number > stored && w.Log.Entry != nil {
			rows = append(rows, row{w.Log.ID, logEntries, w.Log.Entry})
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(a.id, b.id) })
	for _, r := range rows {
		if len(logs) == 0 || logs[len(logs)-1].ID != r.id {
			logs = append(logs, RoomLog{ID: r.id, Format: r.format})
		}
		last := &logs[len(logs)-1]
		last.Entries = append(last.Entries, r.entry)
	}
	return logs, err
}
