package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// Account is a player, with what is needed to sign them in.
type Account struct {
	ID         int64             `json:"id,omitzero"`
	Name       string            `json:"name,omitzero"`
	Bot        bool              `json:"bot,omitzero"`
	DeviceID   int64             `json:"deviceID,omitzero"` // of the credential used, if one was
	MutedUntil time.Time         `json:"mutedUntil,omitzero"`
	Settings   map[string]string `json:"settings,omitzero"`
	Ignored    map[int64]string  `json:"ignored,omitzero"` // account ID to name
	MuteReason string            `json:"muteReason,omitzero"`
}

// Find returns the account that a credential belongs to, or [ErrNotFound].
func (s *Store) Find(ctx context.Context, c Credential) (account Account, err error) {
	err = s.read(ctx, func(tx *sql.Tx) error {
		account, err = findAccount(ctx, tx, c)
		return err
	})
	return account, err
}

// Named returns the account with this name, in any case, or [ErrNotFound].
func (s *Store) Named(ctx context.Context, name string) (account Account, err error) {
	err = s.read(ctx, func(tx *sql.Tx) error {
		id, err := idOf(tx, name)
		if err == nil {
			account, err = loadAccount(ctx, tx, id)
		}
		return err
	})
	return account, err
}

// ByID returns the account with this ID, or [ErrNotFound].
func (s *Store) ByID(ctx context.Context, id int64) (account Account, err error) {
	err = s.read(ctx, func(tx *sql.Tx) error {
		account, err = loadAccount(ctx, tx, id)
		return err
	})
	return account, err
}

// Register makes an account. If the credential has one already, as when two
// windows sign up at once, that account is returned instead.
func (s *Store) Register(ctx context.Context, name string, bot bool, c Credential) (account Account, err error) {
	if err := CheckName(name); err != nil {
		return Account{}, err
	}
	err = s.write(ctx, func(tx *sql.Tx) error {
		if account, err = findAccount(ctx, tx, c); !errors.Is(err, ErrNotFound) {
			return err
		}
		if err := checkFree(tx, name, 0); err != nil {
			return err
		}
		id, err := newID(tx, "players")
		if err != nil {
			return err
		}
		_, err = tx.Exec(`INSERT INTO players (id, name, name_key, bot, joined, last_seen) VALUES (?1, ?2, ?3, ?4, ?5, ?5)`,
			id, name, NameKey(name), bot, time.Now().Unix())
		if err == nil {
			err = addSkeletons(tx, id, name)
		}
		if err == nil {
			account, err = attach(ctx, tx, id, c)
		}
		return err
	})
	if err != nil {
		return Account{}, err
	}
	return account, nil
}

// Rename gives an account a new name, and frees the old one.
func (s *Store) Rename(ctx context.Context, id int64, name string) error {
	return s.rename(ctx, id, name, 0)
}

// RenameAndHold is Rename that keeps the old name from other accounts for a day.
func (s *Store) RenameAndHold(ctx context.Context, id int64, name string) error {
	return s.rename(ctx, id, name, nameHeld)
}

func (s *Store) rename(ctx context.Context, id int64, name string, held time.Duration) error {
	if err := CheckName(name); err != nil {
		return err
	}
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := checkFree(tx, name, id); err != nil {
			return err
		}
		if err := mustAffect(tx, errNoAccount, `UPDATE players SET name = ?, name_key = ? WHERE id = ?`, name, NameKey(name), id); err != nil {
			return err
		}
		return errors.Join(holdSkeletons(tx, id, held), addSkeletons(tx, id, name))
	})
}

// Seen notes that an account is online now. The write is queued.
func (s *Store) Seen(id int64) { s.queue.add(&write{Seen: &lastSeen{id, time.Now().Unix()}}) }

type lastSeen struct {
	Player int64 `json:"player"`
	Time   int64 `json:"time"`
}

func (l *lastSeen) save(tx *sql.Tx) error {
	_, err := tx.Exec(`UPDATE players SET last_seen = max(last_seen, ?) WHERE id = ?`, l.Time, l.Player)
	return err
}

func idOf(tx *sql.Tx, name string) (id int64, err error) {
	err = tx.QueryRow(`SELECT id FROM players WHERE name_key = ?`, NameKey(name)).Scan(&id)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, errNotNamed(name)
	}
	return id, err
}

func errNotNamed(name string) error { return refuse(ErrNotFound, "no player is named %.32q", name) }

func findAccount(ctx context.Context, tx *sql.Tx, c Credential) (Account, error) {
	device, player, err := findDevice(tx, c)
	if err != nil {
		return Account{}, err
	}
	account, err := loadAccount(ctx, tx, player)
	account.DeviceID = device
	return account, err
}

func loadAccount(ctx context.Context, tx *sql.Tx, id int64) (Account, error) {
	a := Account{ID: id}
	err := tx.QueryRow(`SELECT name, bot, muted_until, mute_reason FROM players WHERE id = ?`, id).
		Scan(&a.Name, &a.Bot, unixTime{&a.MutedUntil}, &a.MuteReason)
	if errors.Is(err, sql.ErrNoRows) {
		return Account{}, errNoAccount
	}
	if err != nil {
		return Account{}, err
	}
	return a, loadPreferences(ctx, tx, &a)
}
