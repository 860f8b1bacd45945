package stats

import (
	"cmp"
	"context"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/store"
)

// ParseDay reads a date, "yesterday" or "today", which is also what nothing means.
func ParseDay(text string) (time.Time, error) {
	switch text {
	case "", "today":
		return time.Now(), nil
	case "yesterday":
		return time.Now().Add(-24 * time.Hour), nil
	}
	day, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return day, refusal.New("bad_option", "A day is today, yesterday or a date such as 2026-12-26, not %.32q.", text)
	}
	return day, nil
}

// Daily returns a day's board, by default the top 20 of the first daily mode.
func (r Reporter) Daily(ctx context.Context, q store.DailyQuery) (store.DailyBoard, error) {
	if q.Limit < 0 || q.Limit > maxStandings {
		return store.DailyBoard{}, refusal.New("bad_option", "A daily board has 1 to %d rows.", maxStandings)
	}
	for _, game := range r.Hub.Games() {
		for _, mode := range game.Modes {
			if mode.Daily && cmp.Or(q.Game, game.Name) == game.Name && cmp.Or(q.Mode, mode.Name) == mode.Name {
				q.Game, q.Mode, q.Limit = game.Name, mode.Name, cmp.Or(q.Limit, defaultStandings)
				board, err := r.Store.Daily(ctx, q)
				return board, store.Refusal(r.Log, err)
			}
		}
	}
	if err := r.Hub.Check(room.Request{Options: spec.Options{Game: q.Game, Mode: q.Mode}}); err != nil {
		return store.DailyBoard{}, err
	}
	return store.DailyBoard{}, refusal.New("not_found", "%s has no daily board.", cmp.Or(q.Mode, q.Game, "This server"))
}

// DailyRows returns a board's runs, and then the player's own if it is further down.
func DailyRows(board store.DailyBoard) []store.DailyRun {
	if board.Own != nil && board.Own.Rank > len(board.Runs) {
		return append(board.Runs, *board.Own)
	}
	return board.Runs
}
