package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
)

// A DailyBoard ranks each account's best run of one day, in a daily mode.
type DailyBoard struct {
	Game string `json:"game"`
	Mode string `json:"mode"`
	// Day is a date in UTC, such as 2026-12-26.
	Day  string `json:"day"`
	Bots bool   `json:"bots"`
	// Players counts all on the board, and Runs has the best of them.
	Players int        `json:"players"`
	Runs    []DailyRun `json:"runs"`
	// Own is the run of the player that was asked for, if they have one.
	Own *DailyRun `json:"own"`
}

// A DailyRun is one line of a [DailyBoard]. Company is how many played its round.
type DailyRun struct {
	Rank    int       `json:"rank"`
	Name    string    `json:"name"`
	Points  int       `json:"points"`
	Detail  string    `json:"detail"`
	Company int       `json:"company"`
	Ended   time.Time `json:"ended"`
}

// A DailyQuery chooses a [DailyBoard].
type DailyQuery struct {
	Game  string    `json:"game,omitzero"`
	Mode  string    `json:"mode,omitzero"`
	Day   time.Time `json:"day,omitzero"`
	Bots  bool      `json:"bots,omitzero"`
	Limit int       `json:"limit,omitzero"`
	// Player is the name of the one whose run is wanted, however low it is.
	Player string `json:"player,omitzero"`
}

// dailyRuns are the rows of one board, for the arguments that dailyArgs gives.
const dailyRuns = `
	FROM daily_bests d WHERE day = :day AND game = :game AND mode = :mode AND d.bot = :bot AND d.player NOT IN (` + bannedPlayers + `)`

const dailyColumns = `(SELECT name FROM players WHERE id = d.player), points, detail, company, ended `

func (s *Store) dailyArgs(day round.Day, game, mode string, bot bool, more ...any) []any {
	return append(append(s.bannedArgs(), sql.Named("day", day), sql.Named("game", game), sql.Named("mode", mode), sql.Named("bot", bot)), more...)
}

func (r *DailyRun) fields() []any {
	return []any{&r.Name, &r.Points, &r.Detail, &r.Company, unixTime{&r.Ended}}
}

// Daily reads a day's board, with most points first, and the earlier of equals. It
// leaves out those who are banned.
func (s *Store) Daily(ctx context.Context, q DailyQuery) (DailyBoard, error) {
	day := round.DayOf(q.Day)
	board, args := DailyBoard{Game: q.Game, Mode: q.Mode, Day: day.String(), Bots: q.Bots}, s.dailyArgs(day, q.Game, q.Mode, q.Bots)
	err := s.read(ctx, func(tx *sql.Tx) (err error) {
		board.Runs, err = list(ctx, tx, (*DailyRun).fields, `SELECT `+dailyColumns+dailyRuns+` ORDER BY points DESC, ended, player LIMIT :limit`,
			append(args, sql.Named("limit", q.Limit))...)
		if err != nil {
			return err
		}
		for i := range board.Runs {
			board.Runs[i].Rank = i + 1
		}
		player, err := idOf(tx, q.Player)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
		own := DailyRun{Points: -1}
		found, err := own.read(tx, player, args)
		if err == nil {
			own.Rank, board.Players, err = own.rankAmong(tx, player, args)
		}
		if found {
			board.Own = &own
		}
		return err
	})
	return board, err
}

// read leaves the run as it is, if the player has none.
func (r *DailyRun) read(tx *sql.Tx, player int64, board []any) (found bool, err error) {
	err = tx.QueryRow(`SELECT `+dailyColumns+dailyRuns+` AND player = :player`, append(board, sql.Named("player", player))...).Scan(r.fields()...)
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, err
}

func (r *DailyRun) rankAmong(tx *sql.Tx, player int64, board []any) (rank, players int, err error) {
	err = tx.QueryRow(`SELECT 1 + count(*) FILTER (WHERE (-points, ended, player) < (-:points, :ended, :player)), count(*)`+dailyRuns,
		append(board, sql.Named("points", r.Points), sql.Named("ended", r.Ended.Unix()), sql.Named("player", player))...).Scan(&rank, &players)
	return rank, players, err
}

// keepBest ends an insert into daily_bests.
const keepBest = `
	ON CONFLICT DO UPDATE SET points = excluded.points, detail = excluded.detail, company = excluded.company, ended = excluded.ended
	WHERE excluded.points > points`

// saveDaily keeps the runs that are their players' best of the day, and then
// tells each stake where it ranks. A guest learns where the run would have.
func (s *Store) saveDaily(tx *sql.Tx, r *round.Result, stakes []rating.Stake) error {
	for i, each := range r.Standings {
		kept, err := affect(tx, `INSERT INTO daily_bests SELECT id, ?2, ?3, ?4, bot, ?5, ?6, ?7, ?8 FROM players WHERE id = ?1 AND ?5 > 0`+keepBest,
			each.ID, r.Day, r.Room.Game, r.Room.Mode, each.Points, each.Reached(), len(r.Standings), r.Ended.Unix())
		if err != nil {
			return err
		}
		stakes[i].Daily.Improved = kept > 0
	}
	for i, each := range r.Standings {
		board, run := s.dailyArgs(r.Day, r.Room.Game, r.Room.Mode, each.Bot), DailyRun{Points: each.Points, Ended: r.Ended}
		placing := &stakes[i].Daily
		found, err := run.read(tx, each.ID, board)
		if err == nil {
			placing.Rank, placing.Players, err = run.rankAmong(tx, each.ID, board)
		}
		if err != nil {
			return err
		}
		if found {
			placing.Best = run.Points
		}
	}
	return nil
}
