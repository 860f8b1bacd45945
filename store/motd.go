package store

import (
	"context"
	"database/sql"
	"errors"
)

// An MOTD is the message of the day that an admin has set, which may be empty. Its zero value leaves it to the flag.
type MOTD struct {
	Text string `json:"text,omitzero"`
	Set  bool   `json:"set,omitzero"`
}

// UseMOTDFlag says what --motd is in this run. If that is not what it was when an admin set
// the message, the host has changed it since, and the admin's goes. Call it before SetMOTD.
func (s *Store) UseMOTDFlag(ctx context.Context, flag string) error {
	s.motdFlag.Store(&flag)
	var changed bool
	if err := s.readers.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM motd WHERE flag <> ?)`, flag).Scan(&changed); err != nil || !changed {
		return err
	}
	return s.SetMOTD(ctx, MOTD{})
}

// MOTD returns the stored one.
func (s *Store) MOTD(ctx context.Context) (motd MOTD, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT text, TRUE FROM motd`).Scan(&motd.Text, &motd.Set)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return motd, err
}

// SetMOTD replaces it.
func (s *Store) SetMOTD(ctx context.Context, motd MOTD) error {
	return s.write(ctx, execution(`DELETE FROM motd; INSERT INTO motd (text, flag) SELECT ?1, coalesce(?2, '') WHERE ?3`, []any{motd.Text, s.motdFlag.Load(), motd.Set}))
}
