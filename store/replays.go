package store

import (
	"context"
	"database/sql"
	"fmt"
	"time"
)

// ownReplays is how many of a player's are listed.
const ownReplays = 50

// A Replay is what is known of a file, which the caller keeps.
type Replay struct {
	ID         string    `json:"id,omitzero"`
	Match      int64     `json:"match,omitzero"`
	Ended      time.Time `json:"ended,omitzero"`
	Bytes      int64     `json:"bytes,omitzero"`
	Tournament bool      `json:"tournament,omitzero"`
	// AddressGroup is whose share of the space it takes. Zero is nobody's.
	AddressGroup int `json:"addressGroup,omitzero"`
	// Accounts has the account at each of its players' numbers. Only adding one uses it.
	Accounts map[int]int64 `json:"accounts,omitzero"`
}

// AddReplay commits before it returns. Adding one again does nothing.
func (s *Store) AddReplay(ctx context.Context, r Replay) error {
	return s.write(ctx, func(tx *sql.Tx) error { return s.ledger.saveReplay(tx, &r) })
}

// QueueReplay is [Store.AddReplay] for while the database takes no writes.
func (s *Store) QueueReplay(r Replay) { s.queue.add(&write{Replay: &r}) }

func (l *ledger) saveReplay(tx *sql.Tx, r *Replay) error {
	added, err := affect(tx, `INSERT INTO replays VALUES (?, nullif(?, 0), ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		r.ID, r.Match, r.Ended.Unix(), r.Bytes, r.Tournament, r.AddressGroup)
	if err != nil || added == 0 {
		return err
	}
	for number, account := range r.Accounts {
		if _, err := tx.Exec(`INSERT INTO replay_players VALUES (?, ?, (SELECT id FROM players WHERE id = ?))`, r.ID, number, l.merges.follow(account)); err != nil {
			return err
		}
	}
	return nil
}

// RemoveReplay is for one whose file has gone.
func (s *Store) RemoveReplay(ctx context.Context, id string) error {
	return s.write(ctx, execution(`DELETE FROM replays WHERE id = ?`, []any{id}))
}

// OldestReplays lists them by age, with tournaments' last. A limit of -1 is none. Unless
// before is zero, they ended before it and no open report needs them.
func (s *Store) OldestReplays(ctx context.Context, before time.Time, limit int) ([]Replay, error) {
	return list(ctx, s.readers, func(r *Replay) []any { return []any{&r.ID, &r.Bytes, &r.Tournament, &r.AddressGroup} }, `
		SELECT id, bytes, tournament, address_group FROM replays WHERE tournament IN (0, 1) AND ended < coalesce(?1, 1 << 62)
		AND (?1 IS NULL OR `+notReported+`) ORDER BY tournament, ended, match_id LIMIT ?2`, deadline(before), limit)
}

// OldestReplay returns the ID of an address group's oldest, or with group zero the oldest of
// all. It passes over one ID and those that open reports need, and is empty if there is no other.
func (s *Store) OldestReplay(ctx context.Context, group int, tournamentsLast bool, except string) (string, error) {
	among := `?1 = 0`
	if group != 0 {
		among = `address_group = ?1`
	}
	// Each half is the first row of an index.
	oldest := `SELECT * FROM (SELECT id, tournament, ended FROM replays WHERE ` + among + ` AND id <> ?2 AND ` + notReported + ` AND tournament = %d ORDER BY ended, match_id LIMIT 1)`
	ids, err := list(ctx, s.readers, func(id *string) []any { return []any{id} },
		fmt.Sprintf(`SELECT id FROM (`+oldest+` UNION ALL `+oldest+`) ORDER BY tournament AND ?3, ended LIMIT 1`, 0, 1), group, except, tournamentsLast)
	if len(ids) == 0 {
		return "", err
	}
	return ids[0], err
}

// ReplayNames returns what the accounts in a replay are shown as now, by their numbers.
func (s *Store) ReplayNames(ctx context.Context, id string) (map[int]string, error) {
	type named struct {
		number int
		name   string
	}
	rows, err := list(ctx, s.readers, func(n *named) []any { return []any{&n.number, &n.name} },
		`SELECT number, `+shownName("p")+` FROM replay_players JOIN players p ON p.id = player WHERE replay = ?`, id)
	names := map[int]string{}
	for _, row := range rows {
		names[row.number] = row.name
	}
	return names, err
}

// EraseFromReplays calls erase for a replay that still has the name of a deleted account,
// and notes that it is done. It reports false if there was none.
func (s *Store) EraseFromReplays(ctx context.Context, erase func(id string) error) (bool, error) {
	type place struct {
		id     string
		number int
	}
	next, err := list(ctx, s.readers, func(p *place) []any { return []any{&p.id, &p.number} }, `SELECT replay, number FROM replay_players WHERE player IS NULL LIMIT 1`)
	if err != nil || len(next) == 0 {
		return false, err
	}
	if err := erase(next[0].id); err != nil {
		return false, err
	}
	return true, s.write(ctx, execution(`DELETE FROM replay_players WHERE replay = ? AND number = ?`, []any{next[0].id, next[0].number}))
}

// Replays returns a player's latest matches that have one, newest first.
func (s *Store) Replays(ctx context.Context, player int64) ([]RecentMatch, error) {
	return matchesOf(ctx, s.readers, player, player, `AND r.id IS NOT NULL`, ownReplays)
}
