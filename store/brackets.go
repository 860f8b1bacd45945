package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// Tournament returns the latest one with a name, or [ErrNotFound].
func (s *Store) Tournament(ctx context.Context, name string) (*bracket.Tournament, error) {
	found, err := s.tournaments(ctx, `t.name = ? ORDER BY t.id DESC LIMIT 1`, name)
	switch {
	case err != nil:
		return nil, err
	case len(found) == 0:
		return nil, refuse(ErrNotFound, "There is no tournament %.32q.", name)
	}
	return &found[0], nil
}

// pendingTournament is true of a row t that is [bracket.Tournament.Pending], unless a later one has taken its name.
const pendingTournament = `(t.state != 'done' OR t.pending AND NOT EXISTS (SELECT 1 FROM tournaments later WHERE later.name = t.name AND later.id > t.id))`

// UnfinishedTournaments returns those for which anything is still to be done, oldest first, with their queued changes.
func (s *Store) UnfinishedTournaments(ctx context.Context) ([]bracket.Tournament, error) {
	queued := s.queue.find(func(w *write) bool { return w.Tournament != nil })
	found, err := s.tournaments(ctx, pendingTournament+` ORDER BY t.id`)
	for _, w := range queued {
		if i := slices.IndexFunc(found, func(t bracket.Tournament) bool { return t.ID == w.Tournament.ID && t.Version < w.Tournament.Version }); i >= 0 {
			found[i] = *w.Tournament.Clone()
		}
	}
	return slices.DeleteFunc(found, func(t bracket.Tournament) bool { return !t.Pending() }), err
}

func (s *Store) tournaments(ctx context.Context, which string, args ...any) (found []bracket.Tournament, err error) {
	fields := func(t *bracket.Tournament) []any {
		t.Bots = spec.NoBots
		return []any{
			&t.ID, &t.Version, &t.Name, &t.Organiser.ID, &t.Organiser.Name, &t.Game, &t.Mode, &t.Map, &t.Seats, &t.RoundTime, &t.Extra, &t.Format, &t.BestOf,
			&t.Unlisted, &t.Rated, &t.State, &t.Paused, &t.Cancelled, unixTime{&t.Created}, unixTime{&t.Changed}, jsonText{&t.Matches}, &t.AddressGroup,
			jsonText{&t.Schedule}, jsonText{&t.Timing},
		}
	}
	err = s.read(ctx, func(tx *sql.Tx) error {
		found, err = list(ctx, tx, fields, `
			SELECT t.id, version, t.name, coalesce(p.id, 0), coalesce(`+shownName("p")+`, ''), game, mode, map, seats, round_ms * 1000000, options, format, best_of,
				unlisted, rated, state, paused, cancelled, created, changed, bracket, address_group, schedule, timing
			FROM tournaments t LEFT JOIN players p ON p.id = organiser WHERE `+which, args...)
		for i := 0; i < len(found) && err == nil; i++ {
			found[i].Entrants, err = list(ctx, tx, func(e *bracket.Entrant) []any { return []any{&e.Number, &e.ID, &e.Name, &e.Bot, &e.Dropped} }, `
				SELECT number, coalesce(p.id, 0), coalesce(`+shownName("p")+`, ''), e.bot, dropped
				FROM entrants e LEFT JOIN players p ON p.id = player WHERE tournament = ? ORDER BY seed, number`, found[i].ID)
		}
		return err
	})
	return found, err
}

// jsonText scans JSON into a value, or stores a value as JSON.
type jsonText struct{ into any }

func (j jsonText) Scan(value any) error { return json.Unmarshal(fmt.Append(nil, value), j.into) }

func (j jsonText) Value() (driver.Value, error) {
	text, err := json.Marshal(j.into)
	return string(text), err
}

// TournamentAccounts returns what has become of the accounts in a tournament.
func (s *Store) TournamentAccounts(ctx context.Context, t *bracket.Tournament) ([]bracket.Holder, error) {
	return list(ctx, s.readers, func(h *bracket.Holder) []any {
		return []any{&h.Number, &h.ID, &h.Name, &h.Bot, &h.Banned, &h.Muted, &h.Rating}
	}, `
		SELECT number, coalesce(p.id, 0), coalesce(`+shownName("p")+`, ''), held.bot,
			EXISTS (SELECT 1 FROM bans WHERE player = p.id AND (until IS NULL OR until > ?2)),
			coalesce(p.muted_until > ?2, 0),
			coalesce((SELECT rating FROM totals WHERE player = p.id AND week = ?3 AND game = ?4), ?5)
		FROM (SELECT number, player, bot FROM entrants WHERE tournament = ?1 UNION ALL SELECT 0, organiser, 0 FROM tournaments WHERE id = ?1) held
		LEFT JOIN players p ON p.id = held.player`, t.ID, time.Now().Unix(), allTime, t.Game, rating.First)
}
