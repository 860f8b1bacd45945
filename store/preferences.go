package store

import (
	"context"
	"database/sql"
	"time"
)

// SaveSetting remembers a setting, or forgets it if value is empty. The write
// is queued.
func (s *Store) SaveSetting(id int64, name, value string) {
	s.SaveSettingAt(id, name, value, time.Now().UnixMicro(), false)
}

// SaveSettingAt is [Store.SaveSetting] for one that was chosen earlier, at a time in Unix microseconds. A late one
// gives way to any that was chosen since. The others count in their order, since the clocks of nodes differ.
func (s *Store) SaveSettingAt(id int64, name, value string, chosen int64, late bool) {
	s.queue.add(&write{Setting: &setting{id, name, value, chosen, late}})
}

type setting struct {
	Player int64  `json:"player"`
	Name   string `json:"name"`
	Value  string `json:"value,omitempty"`
	Chosen int64  `json:"chosen,omitempty"`
	Late   bool   `json:"late,omitempty"`
}

func (s *setting) save(tx *sql.Tx) (err error) {
	if s.Late {
		var stale bool
		err := tx.QueryRow(`SELECT ?3 < coalesce((SELECT chosen FROM settings WHERE player = ?1 AND name = ?2), (SELECT setting_removed FROM players WHERE id = ?1), 0)`,
			s.Player, s.Name, s.Chosen).Scan(&stale)
		if err != nil || stale {
			return err
		}
	}
	if s.Value == "" {
		_, err = tx.Exec(`
			DELETE FROM settings WHERE player = ?1 AND name = ?2;
			UPDATE players SET setting_removed = max(setting_removed, ?3) WHERE id = ?1`, s.Player, s.Name, s.Chosen)
	} else {
		_, err = tx.Exec(`REPLACE INTO settings (player, name, value, chosen) SELECT id, ?, ?, ? FROM players WHERE id = ?`, s.Name, s.Value, s.Chosen, s.Player)
	}
	return err
}

// SetIgnored remembers whether account id ignores the chat of account other.
func (s *Store) SetIgnored(ctx context.Context, id, other int64, ignored bool) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if !ignored {
			_, err := tx.Exec(`DELETE FROM ignores WHERE player = ? AND other = ?`, id, other)
			return err
		}
		return mustAffect(tx, errNoAccount,
			`REPLACE INTO ignores (player, other) SELECT a.id, b.id FROM players a, players b WHERE a.id = ? AND b.id = ?`, id, other)
	})
}

func loadPreferences(ctx context.Context, tx *sql.Tx, a *Account) (err error) {
	a.Settings, err = pairs[string](ctx, tx, `SELECT name, value FROM settings WHERE player = ?`, a.ID)
	if err != nil {
		return err
	}
	a.Ignored, err = pairs[int64](ctx, tx, `SELECT id, name FROM ignores JOIN players ON id = other WHERE player = ?`, a.ID)
	return err
}

// pairs reads the two columns of a query into a map.
func pairs[K comparable](ctx context.Context, db querier, query string, args ...any) (map[K]string, error) {
	type pair struct {
		key   K
		value string
	}
	rows, err := list(ctx, db, func(p *pair) []any { return []any{&p.key, &p.value} }, query, args...)
	all := make(map[K]string, len(rows))
	for _, row := range rows {
		all[row.key] = row.value
	}
	return all, err
}
