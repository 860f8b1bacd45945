package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"github.com/hovershell/hovershell/internal/play/progress"
	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
)

// Progress returns the record of an account or a guest. It is empty if they have not played.
func (s *Store) Progress(ctx context.Context, id int64) (progress.Record, error) {
	return s.loadProgress(ctx, s.readers, id)
}

func (s *Store) loadProgress(ctx context.Context, db querier, id int64) (record progress.Record, err error) {
	rows, err := list(ctx, db, func(data *[]byte) []any { return []any{data} },
		`SELECT record FROM progress WHERE player = ?1 AND (?1 > 0 OR saved > ?2)`, id, s.guestsSince())
	if err == nil && len(rows) > 0 {
		err = json.Unmarshal(rows[0], &record)
	}
	return record, err
}

// putProgress does nothing for an account that has been deleted.
func putProgress(tx *sql.Tx, id int64, record progress.Record) error {
	data, _ := json.Marshal(record) // plain values
	_, err := tx.Exec(`
		INSERT INTO progress (player, account, saved, record) SELECT ?1, iif(?1 > 0, ?1, NULL), ?2, ?3
		WHERE ?1 < 0 OR ?1 IN (SELECT id FROM players)
		ON CONFLICT (player) DO UPDATE SET saved = ?2, record = ?3`, id, time.Now().UnixMicro(), string(data))
	return err
}

// saveProgress adds a round to the record of each person in it, and tells their stakes what they gained.
func (s *Store) saveProgress(tx *sql.Tx, r *round.Result, stakes []rating.Stake) error {
	for i, own := range r.Standings {
		if own.Bot || own.ID == 0 {
			continue
		}
		record, err := s.loadProgress(context.Background(), tx, own.ID)
		if err != nil {
			return err
		}
		stakes[i].Gains = record.Add(r, own)
		if err := putProgress(tx, own.ID, record); err != nil {
			return err
		}
	}
	_, err := tx.Exec(`DELETE FROM progress WHERE player IN (SELECT player FROM progress WHERE player < 0 AND saved <= ? LIMIT ?)`, s.guestsSince(), pruneBatch)
	return err
}

func (s *Store) moveProgress(ctx context.Context, tx *sql.Tx, from, into int64) error {
	moved, err := s.loadProgress(ctx, tx, from)
	if err != nil {
		return err
	}
	record, err := s.loadProgress(ctx, tx, into)
	if err != nil {
		return err
	}
	record.Merge(moved)
	if _, err := tx.Exec(`DELETE FROM progress WHERE player = ?`, from); err != nil {
		return err
	}
	return putProgress(tx, into, record)
}
