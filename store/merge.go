package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"sync"

	"github.com/hovershell/hovershell/internal/play/spec"
)

// Each statement moves one part of account ?1 to account ?2.
var merging = []string{
	// Counts add up. Ratings do not, so the one with more rounds behind it stays.
	`INSERT INTO totals (player, week, game, bot, games_played, wins, kills, deaths, bot_kills, rating, rated_rounds,
		on_board, board_games, board_wins, board_kills, board_deaths, bot_deaths)
	SELECT ?2, week, game, bot, games_played, wins, kills, deaths, bot_kills, rating, rated_rounds,
		on_board, board_games, board_wins, board_kills, board_deaths, bot_deaths FROM totals WHERE player = ?1
	ON CONFLICT DO UPDATE SET games_played = games_played + excluded.games_played, wins = wins + excluded.wins,
		kills = kills + excluded.kills, deaths = deaths + excluded.deaths, bot_kills = bot_kills + excluded.bot_kills,
		rating = iif(excluded.rated_rounds > rated_rounds, excluded.rating, rating), rated_rounds = rated_rounds + excluded.rated_rounds,
		on_board = on_board OR excluded.on_board, board_games = board_games + excluded.board_games, board_wins = board_wins + excluded.board_wins,
		board_kills = board_kills + excluded.board_kills, board_deaths = board_deaths + excluded.board_deaths, bot_deaths = bot_deaths + excluded.bot_deaths`,
	`INSERT INTO bests (player, ` + bestColumns + `) SELECT ?2, ` + bestColumns + ` FROM bests WHERE player = ?1` + keepBest,
	`INSERT INTO player_days SELECT ?2, day, hours FROM player_days WHERE player = ?1 ON CONFLICT DO UPDATE SET hours = hours | excluded.hours`,
	`UPDATE entries SET player = ?2 WHERE player = ?1`,
	`UPDATE replay_players SET player = ?2 WHERE player = ?1`,
	`UPDATE admin_log_players SET player = ?2 WHERE player = ?1`,
	`UPDATE kills SET killer = ?2 WHERE killer = ?1`,
	`UPDATE kills SET victim = ?2 WHERE victim = ?1`,
	`UPDATE recent_wins SET winner = ?2 WHERE winner = ?1`,
	`UPDATE recent_wins SET loser = ?2 WHERE loser = ?1`,
	`UPDATE rooms SET owner = ?2 WHERE owner = ?1`,
	`UPDATE tournaments SET organiser = ?2 WHERE organiser = ?1`,
	// Where both had entered, the place of the one that goes is given up.
	`UPDATE OR IGNORE entrants SET player = ?2 WHERE player = ?1`,
	// Nobody challenges or overtakes themselves.
	`DELETE FROM inbox WHERE kind <> '' AND player IN (?1, ?2) AND sender IN (?1, ?2) AND player <> sender`,
	`UPDATE inbox SET player = ?2 WHERE player = ?1`,
	`UPDATE inbox SET sender = ?2 WHERE sender = ?1`,
	`UPDATE lobby_chat SET sender = ?2 WHERE sender = ?1`,
	`UPDATE chat_log SET speaker = ?2 WHERE speaker = ?1`,
	`UPDATE reports SET reporter = ?2 WHERE reporter = ?1`,
	`UPDATE reports SET reported = ?2 WHERE reported = ?1`,
	`UPDATE devices SET player = ?2 WHERE player = ?1`,
	// Whoever ignored the one account is not to hear the same person again.
	`UPDATE OR IGNORE ignores SET other = ?2 WHERE other = ?1 AND player <> ?2`,
	`UPDATE OR IGNORE follows SET other = ?2 WHERE other = ?1 AND player <> ?2`,
	mergeFollowed,
	`UPDATE players SET joined = min(joined, (SELECT joined FROM players WHERE id = ?1)) WHERE id = ?2`,
	`UPDATE merges SET survivor = ?2 WHERE survivor = ?1`,
	`INSERT INTO merges (player, survivor) VALUES (?1, ?2)`,
	`DELETE FROM players WHERE id = ?1 AND id <> ?2`,
}

// Merge moves an account's record and devices to another, and deletes it, which
// frees its name. Its settings, ignore list and recovery code are not kept. Results
// that are still to be recorded for it go to the other too.
func (s *Store) Merge(ctx context.Context, from, into int64) error {
	if from == into {
		return errors.New("an account cannot be merged into itself")
	}
	noted := false
	err := s.write(ctx, func(tx *sql.Tx) error {
		for _, id := range [...]int64{from, into} {
			if _, err := loadAccount(ctx, tx, id); err != nil {
				return err
			}
		}
		if err := s.moveProgress(ctx, tx, from, into); err != nil {
			return err
		}
		for _, statement := range slices.Concat(mergingCharts, merging) {
			if _, err := tx.Exec(statement, from, into); err != nil {
				return err
			}
		}
		s.ledger.merges.Store(from, into) // before the next writer's turn
		noted = true
		return nil
	})
	if err != nil && noted {
		s.ledger.merges.Delete(from)
	}
	return err
}

// A MissingAccount was deleted, or lost in a restore, or else merged into Survivor.
type MissingAccount struct {
	ID, Survivor int64
	SurvivorName string
}

// MissingAccounts returns those of the IDs that no account has.
func (s *Store) MissingAccounts(ctx context.Context, ids []int64) ([]MissingAccount, error) {
	wanted, _ := json.Marshal(ids) // plain values
	return list(ctx, s.readers, func(m *MissingAccount) []any { return []any{&m.ID, &m.Survivor, &m.SurvivorName} }, `
		SELECT value, coalesce(survivor, 0), coalesce(name, '')
		FROM json_each(?) LEFT JOIN merges ON player = value LEFT JOIN players ON players.id = survivor
		WHERE value > 0 AND value NOT IN (SELECT id FROM players)`, string(wanted))
}

// merges is the table of that name, in memory because every kill asks it.
type merges struct{ sync.Map }

func (m *merges) load(db *sql.DB) error {
	rows, err := list(context.Background(), db, func(r *[2]int64) []any { return []any{&r[0], &r[1]} }, `SELECT player, survivor FROM merges`)
	for _, row := range rows {
		m.Store(row[0], row[1])
	}
	return err
}

// followKept puts the survivors in a named room, which may have been read before a merge.
func (m *merges) followKept(k spec.Kept) spec.Kept {
	k = k.Clone()
	for _, id := range k.Accounts() {
		if survivor := m.follow(id); survivor != id {
			k.Replace(id, spec.Someone{ID: survivor})
		}
	}
	return k
}

func (m *merges) follow(id int64) int64 {
	for next, merged := m.Load(id); merged; next, merged = m.Load(id) {
		id = next.(int64)
	}
	return id
}
