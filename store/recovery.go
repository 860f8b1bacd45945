package store

import (
	"context"
	"database/sql"
	"errors"
)

// SetRecoveryCode replaces the recovery code of a device's account, and stores only
// its hash. The device is noted as the one that knows the code.
func (s *Store) SetRecoveryCode(ctx context.Context, deviceID int64, code string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		return mustAffect(tx, refuse(ErrNotFound, "a recovery code needs a key or browser of the account"),
			`REPLACE INTO recovery_codes (player, device, hash) SELECT player, id, ? FROM devices WHERE id = ?`, hashOf(code), deviceID)
	})
}

// FindRecoveryCode returns the account with a code and the device that holds it,
// or [ErrNotFound].
func (s *Store) FindRecoveryCode(ctx context.Context, code string) (id, deviceID int64, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT player, device FROM recovery_codes WHERE hash = ?`, hashOf(code)).Scan(&id, &deviceID)
	if errors.Is(err, sql.ErrNoRows) {
		err = refuse(ErrNotFound, "no account has this recovery code")
	}
	return id, deviceID, err
}
