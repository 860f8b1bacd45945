package store

import (
	"database/sql"
	"errors"
)

// ledger writes results. It keeps the statements that run for every kill
// prepared, since parsing them costs more than running them.
type ledger struct {
	insertKill, addToTotals, addWeaponKill, appendToRoomLog *sql.Stmt
	merges                                                  merges
	signUps                                                 signUps
}

// The statements are closed with db.
func prepareLedger(db *sql.DB) (*ledger, error) {
	kill, killErr := db.Prepare(insertKill)
	totals, totalsErr := db.Prepare(addToTotals)
	weapon, weaponErr := db.Prepare(addWeaponKill)
	entry, entryErr := db.Prepare(appendToRoomLog)
	l := &ledger{insertKill: kill, addToTotals: totals, addWeaponKill: weapon, appendToRoomLog: entry}
	return l, errors.Join(killErr, totalsErr, weaponErr, entryErr, l.merges.load(db))
}
