package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
)

// AddTournament stores a new tournament, and gives it its ID.
func (s *Store) AddTournament(ctx context.Context, t *bracket.Tournament) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		id, err := newID(tx, "tournaments")
		if err != nil {
			return err
		}
		return tx.QueryRow(`
			INSERT INTO tournaments (id, name, organiser, game, mode, map, seats, round_ms, format, best_of, unlisted, rated, created, changed, options, address_group, schedule, timing)
			VALUES (?14, ?1, (SELECT id FROM players WHERE id = ?2), ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?12, ?13, ?15, ?16, ?17) RETURNING id`,
			t.Name, s.ledger.merges.follow(t.Organiser.ID), t.Game, t.Mode, t.Map, t.Seats, t.RoundTime.Milliseconds(), t.Format, t.BestOf, t.Unlisted, t.Rated,
			t.Created.Unix(), t.Extra, id, t.AddressGroup, jsonText{t.Schedule}, jsonText{t.Timing}).Scan(&t.ID)
	})
}

// SaveTournament commits a tournament together with the round that changed it, if
// any, so that a crash keeps both or neither. During an outage they are queued.
// The round and rated are as for [Store.RecordResult].
func (s *Store) SaveTournament(t *bracket.Tournament, result *round.Result, rated func([]rating.Stake)) error {
	w := &write{Tournament: t.Clone(), Result: result, rated: rated}
	save := func(tx *sql.Tx) error { return s.apply(tx, w) }
	if s.Health() == nil {
		if err := s.write(context.Background(), save); !errors.Is(err, ErrUnavailable) {
			return err
		}
	}
	s.queue.add(w)
	return nil
}

// saveTournament sets an entrant's account only once, since merging and deleting change it here first.
func (l *ledger) saveTournament(tx *sql.Tx, t *bracket.Tournament) error {
	matches, err := json.Marshal(t.Matches)
	if err != nil {
		return err
	}
	newer, err := affect(tx, `
		UPDATE tournaments SET version = ?2, state = ?3, paused = ?4, cancelled = ?5, changed = ?6, bracket = ?7,
			game = ?8, mode = ?9, map = ?10, seats = ?11, round_ms = ?12, options = ?13, format = ?14, best_of = ?15, unlisted = ?16, rated = ?17,
			address_group = iif(?21, ?18, 0), schedule = ?19, timing = ?20, pending = ?22
		WHERE id = ?1 AND version < ?2`,
		t.ID, t.Version, t.State, t.Paused, t.Cancelled, t.Changed.Unix(), string(matches),
		t.Game, t.Mode, t.Map, t.Seats, t.RoundTime.Milliseconds(), t.Extra, t.Format, t.BestOf, t.Unlisted, t.Rated, t.AddressGroup,
		jsonText{t.Schedule}, jsonText{t.Timing}, t.Lasts(), t.Pending())
	if err != nil || newer == 0 {
		return err
	}
	type row struct {
		Number, Account int64
		Bot, Dropped    bool
		*bracket.Standing
	}
	rows := make([]row, len(t.Entrants))
	for i, e := range t.Entrants {
		rows[i] = row{Number: int64(e.Number), Account: l.merges.follow(e.ID), Bot: e.Bot, Dropped: e.Dropped}
	}
	for _, standing := range t.Standings() {
		rows[standing.Seed-1].Standing = &standing
	}
	entrants, err := json.Marshal(rows)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`
		DELETE FROM entrants WHERE tournament = ?1 AND number NOT IN (SELECT value ->> 'Number' FROM json_each(?2));
		INSERT INTO entrants (tournament, number, player, bot, dropped, seed, place, wins, losses)
		SELECT ?1, e.value ->> 'Number',
			(SELECT id FROM players WHERE id = e.value ->> 'Account' AND NOT EXISTS (SELECT 1 FROM entrants WHERE player = id AND tournament = ?1)),
			e.value ->> 'Bot', e.value ->> 'Dropped', e.value ->> 'Seed', nullif(e.value ->> 'Place', 0), e.value ->> 'Wins', e.value ->> 'Losses'
		FROM json_each(?2) e WHERE true
		ON CONFLICT (tournament, number) DO UPDATE SET dropped = excluded.dropped, seed = excluded.seed,
			place = excluded.place, wins = excluded.wins, losses = excluded.losses`,
		t.ID, string(entrants))
	return err
}
