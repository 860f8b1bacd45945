package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"time"
)

// CredentialKind is a way of proving who you are.
type CredentialKind string

// The kinds of credential.
const (
	Key   CredentialKind = "key"   // an SSH key
	Token CredentialKind = "token" // a random secret that a browser or a bot keeps
)

// Credential identifies one device of an account.
type Credential struct {
	Kind   CredentialKind `json:"kind,omitzero"`
	Secret string         `json:"secret,omitzero"` // a key's SHA256 fingerprint, or a token, of which only the hash is stored
	Label  string         `json:"label,omitzero"`  // helps the player tell their devices apart
}

func (c Credential) fingerprint() string {
	if c.Kind == Key {
		return c.Secret
	}
	return hashOf(c.Secret)
}

// hashOf needs no salt or stretching, since the secrets are long and random.
func hashOf(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// Device is a credential as its owner is shown it.
type Device struct {
	ID          int64          `json:"id,omitzero"`
	Kind        CredentialKind `json:"kind,omitzero"`
	Label       string         `json:"label,omitzero"`
	Fingerprint string         `json:"fingerprint,omitzero"` // of keys only
	Added       time.Time      `json:"added,omitzero"`
	Recovers    bool           `json:"recovers,omitzero"` // it holds the account's recovery code
}

// Devices lists the devices of an account, oldest first.
func (s *Store) Devices(ctx context.Context, id int64) ([]Device, error) {
	return list(ctx, s.readers,
		func(d *Device) []any {
			return []any{&d.ID, &d.Kind, &d.Label, &d.Fingerprint, unixTime{&d.Added}, &d.Recovers}
		},
		`SELECT id, kind, label, iif(kind = 'key', fingerprint, ''), added, id IN (SELECT device FROM recovery_codes WHERE player = ?1)
		FROM devices WHERE player = ?1 ORDER BY id`, id)
}

// Link adds a credential to account id. If it belonged to another account it moves, and any
// recovery code that it holds ends. That account is deleted if it is left with no device and no games.
func (s *Store) Link(ctx context.Context, id int64, c Credential) (account Account, err error) {
	defer s.eraser.wake()
	err = s.write(ctx, func(tx *sql.Tx) error {
		device, former, err := findDevice(tx, c)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
		if former != id {
			if _, err := tx.Exec(`DELETE FROM recovery_codes WHERE device = ?`, device); err != nil {
				return err
			}
		}
		if account, err = attach(ctx, tx, id, c); err != nil {
			return err
		}
		_, err = tx.Exec(`
			DELETE FROM players WHERE id = ?1
			AND NOT EXISTS (SELECT 1 FROM devices WHERE player = ?1)
			AND NOT EXISTS (SELECT 1 FROM totals WHERE player = ?1)`, former)
		return err
	})
	if err != nil {
		return Account{}, err
	}
	return account, nil
}

// Unlink removes a device from account id, unless it is the last. Any recovery code that it holds ends.
func (s *Store) Unlink(ctx context.Context, id, deviceID int64) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		err := mustAffect(tx, refuse(ErrNotFound, "that key or browser is not linked to this account"),
			`DELETE FROM devices WHERE id = ? AND player = ?`, deviceID, id)
		if err != nil {
			return err
		}
		var left int
		if err := tx.QueryRow(`SELECT count(*) FROM devices WHERE player = ?`, id).Scan(&left); err != nil {
			return err
		}
		if left == 0 {
			return ErrLastDevice
		}
		return nil
	})
}

func findDevice(tx *sql.Tx, c Credential) (device, player int64, err error) {
	err = tx.QueryRow(`SELECT id, player FROM devices WHERE kind = ? AND fingerprint = ?`, c.Kind, c.fingerprint()).Scan(&device, &player)
	if errors.Is(err, sql.ErrNoRows) {
		err = refuse(ErrNotFound, "no account has this %s", c.Kind)
	}
	return device, player, err
}

// attach gives a credential to account id, whoever had it.
func attach(ctx context.Context, tx *sql.Tx, id int64, c Credential) (Account, error) {
	if c.Secret == "" {
		return Account{}, errors.New("an empty credential cannot have an account")
	}
	device, err := newID(tx, "devices")
	if err != nil {
		return Account{}, err
	}
	err = mustAffect(tx, errNoAccount, `
		INSERT INTO devices (id, player, kind, fingerprint, label, added) SELECT ?, id, ?, ?, ?, ? FROM players WHERE id = ?
		ON CONFLICT (kind, fingerprint) DO UPDATE SET player = excluded.player, label = excluded.label, added = excluded.added`,
		device, c.Kind, c.fingerprint(), c.Label, time.Now().Unix(), id)
	if err != nil {
		return Account{}, err
	}
	return findAccount(ctx, tx, c)
}
