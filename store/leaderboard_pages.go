package store

import (
	"context"
	"database/sql"
	"slices"
	"sync"
	"time"
)

// A page below the top needs every row above it, so the whole board is read, and
// kept for a second for each so many rows. A small board is then always fresh,
// and a large one costs no more for being asked for often.
const rowsPerSecondKept = 1000

// boardCache keeps the boards that were read to their ends.
type boardCache struct {
	mu   sync.Mutex
	kept map[Board]wholeBoard
}

type wholeBoard struct {
	rows  []LeaderboardRow
	until time.Time
}

// lowerPage returns the rows at the board's Offset, or the page of its Player.
func (s *Store) lowerPage(ctx context.Context, b Board) ([]LeaderboardRow, error) {
	all, err := s.wholeBoard(ctx, Board{Game: b.Game, Week: b.Week, Bots: b.Bots})
	if err != nil {
		return nil, err
	}
	if b.Player != "" {
		name, err := s.nameAsWritten(ctx, b.Player)
		if err != nil {
			return nil, err
		}
		ahead := slices.IndexFunc(all, func(s LeaderboardRow) bool { return s.Name == name })
		if ahead < 0 {
			return nil, refuse(ErrNotFound, "%s is not on this board, which counts only public rooms", name)
		}
		b.Offset = ahead - ahead%b.Limit
	}
	rest := all[min(b.Offset, len(all)):]
	return slices.Clone(rest[:min(b.Limit, len(rest))]), nil
}

func (s *Store) wholeBoard(ctx context.Context, b Board) ([]LeaderboardRow, error) {
	s.boards.mu.Lock()
	defer s.boards.mu.Unlock()
	if kept := s.boards.kept[b]; time.Now().Before(kept.until) {
		return kept.rows, nil
	}
	// A reading that is given up would be paid for, and not kept.
	all, err := s.topOf(context.WithoutCancel(ctx), b, -1)
	if err != nil || len(all) < rowsPerSecondKept {
		return all, err
	}
	if s.boards.kept == nil {
		s.boards.kept = map[Board]wholeBoard{}
	}
	s.boards.kept[b] = wholeBoard{all, time.Now().Add(time.Duration(len(all)/rowsPerSecondKept) * time.Second)}
	return all, nil
}

func (s *Store) nameAsWritten(ctx context.Context, typed string) (name string, err error) {
	err = s.read(ctx, func(tx *sql.Tx) error {
		id, err := idOf(tx, typed)
		if err != nil {
			return err
		}
		return tx.QueryRow(`SELECT name FROM players WHERE id = ?`, id).Scan(&name)
	})
	return name, err
}

// forget makes a ban show at once.
func (b *boardCache) forget() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.kept = nil
}
