package store

import (
	"database/sql"
	"math/rand/v2"
	"time"
)

// idSpread bounds the random part of an ID, which keeps two databases apart even if their clocks are wrong.
const idSpread = 1 << 16

// newID returns the ID for a new row of a table with AUTOINCREMENT. Counting alone would repeat
// IDs after a restore, so they follow the time in microseconds. They still rise, and stay below
// 2^53, where JavaScript's numbers are exact, for two centuries.
func newID(tx *sql.Tx, table string) (int64, error) {
	var last int64
	err := tx.QueryRow(`SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = ?`, table).Scan(&last)
	return max(last, time.Now().UnixMicro()) + 1 + rand.Int64N(idSpread), err
}
