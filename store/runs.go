package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/hovershell/hovershell/internal/play/ghost"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/sim"
)

// A BoardKey names a daily board or a lasting one.
type BoardKey struct {
	Game  string      `json:"game"`
	Mode  string      `json:"mode"`
	Board round.Board `json:"board"`
	Bots  bool        `json:"bots,omitzero"`
}

// A RunQuery chooses a [Ranking]. Without rules, a daily board is that of the day's last rules.
type RunQuery struct {
	BoardKey
	Limit int `json:"limit,omitzero"`
	// Player is the name of the one whose run is wanted, however low it is.
	Player string `json:"player,omitzero"`
}

// A Ranking has each account's best run on one board.
type Ranking struct {
	// Players counts all on the board, and Runs has the best of them.
	Players int   `json:"players"`
	Runs    []Run `json:"runs"`
	// Own is the run of the player that was asked for, if they have one.
	Own *Run `json:"own"`
}

// A Run is one line of a [Ranking]. Company is how many played its round.
type Run struct {
	Rank int    `json:"rank"`
	Name string `json:"name"`
	round.Score
	Medal   string    `json:"medal"`
	Detail  string    `json:"detail"`
	Company int       `json:"company"`
	Ended   time.Time `json:"ended"`
	// Ghost says that the run can be raced.
	Ghost bool `json:"ghost"`
}

const (
	// onBoard and boardRows take the arguments that boardArgs gives.
	onBoard   = ` day = :day AND game = :game AND mode = :mode AND map = :map AND rules = :rules`
	notBanned = ` AND b.player NOT IN (` + bannedPlayers + `)`
	boardRows = ` FROM bests b WHERE` + onBoard + ` AND b.bot = :bot` + notBanned
	bestFirst = ` milliseconds, points DESC, ended, player`
	// aboveRun takes the arguments that [Run.args] gives.
	aboveRun = ` (milliseconds, -points, ended, player) < (:milliseconds, -:points, :ended, :player)`

	runColumns = `(SELECT name FROM players WHERE id = b.player), points, milliseconds, medal, detail, company, ended, track IS NOT NULL`
)

func (s *Store) boardArgs(k BoardKey, more ...any) []any {
	return append(append(s.bannedArgs(), sql.Named("day", k.Board.Day), sql.Named("game", k.Game), sql.Named("mode", k.Mode),
		sql.Named("map", k.Board.Map), sql.Named("rules", k.Board.Rules), sql.Named("bot", k.Bots)), more...)
}

func (r *Run) fields() []any {
	return []any{&r.Name, &r.Points, &r.Milliseconds, medalName{&r.Medal}, &r.Detail, &r.Company, unixTime{&r.Ended}, &r.Ghost}
}

func (r *Run) args(player int64) []any {
	return []any{sql.Named("points", r.Points), sql.Named("milliseconds", r.Milliseconds), sql.Named("ended", r.Ended.Unix()), sql.Named("player", player)}
}

type medalName struct{ name *string }

func (m medalName) Scan(value any) error {
	medal, _ := value.(int64)
	*m.name = sim.Medal(medal).String()
	return nil
}

// findRules is for a daily board, whose rules may be unknown: to whoever asks for a past day, or to the release that stored its runs.
func (s *Store) findRules(tx *sql.Tx, k *BoardKey) error {
	if k.Board.Day == 0 {
		return nil
	}
	return tx.QueryRow(`SELECT coalesce((SELECT rules FROM bests WHERE day = :day AND game = :game AND mode = :mode AND (:rules = 0 OR map = '' AND rules = 0)
		ORDER BY ended DESC LIMIT 1), :rules)`, s.boardArgs(*k)...).Scan(&k.Board.Rules)
}

// Runs reads a board, with the best first, and the earlier of equals. It leaves out those who are banned.
func (s *Store) Runs(ctx context.Context, q RunQuery) (ranking Ranking, err error) {
	err = s.read(ctx, func(tx *sql.Tx) error {
		if err := s.findRules(tx, &q.BoardKey); err != nil {
			return err
		}
		args := s.boardArgs(q.BoardKey, sql.Named("limit", q.Limit))
		if ranking.Runs, err = list(ctx, tx, (*Run).fields, `SELECT `+runColumns+boardRows+` ORDER BY`+bestFirst+` LIMIT :limit`, args...); err != nil {
			return err
		}
		for i := range ranking.Runs {
			ranking.Runs[i].Rank = i + 1
		}
		player, err := idOf(tx, q.Player)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
		var own Run
		found, err := own.read(tx, player, args)
		if err == nil {
			own.Rank, ranking.Players, err = own.rankAmong(tx, player, args)
		}
		if found {
			ranking.Own = &own
		}
		return err
	})
	return ranking, err
}

// read leaves the run as it is, if the player has none.
func (r *Run) read(tx *sql.Tx, player int64, board []any) (found bool, err error) {
	err = tx.QueryRow(`SELECT `+runColumns+boardRows+` AND player = :player`, append(board, sql.Named("player", player))...).Scan(r.fields()...)
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, err
}

func (r *Run) rankAmong(tx *sql.Tx, player int64, board []any) (rank, players int, err error) {
	err = tx.QueryRow(`SELECT 1 + count(*) FILTER (WHERE`+aboveRun+`), count(*)`+boardRows, append(board, r.args(player)...)...).Scan(&rank, &players)
	return rank, players, err
}

// A GhostQuery asks for the run of the account with an ID or a name. With neither, it asks for the best that
// was made today, or else the best of all. A bot's is chosen only for a bot.
type GhostQuery struct {
	BoardKey
	Player int64  `json:"player,omitzero"`
	Name   string `json:"name,omitzero"`
}

// A Ghost is a run with its track.
type Ghost struct {
	Player int64       `json:"player"`
	Name   string      `json:"name"`
	Score  round.Score `json:"score"`
	Track  ghost.Track `json:"track"`
}

// Ghost refuses with [ErrNotFound] if there is no such run, or its player is banned.
func (s *Store) Ghost(ctx context.Context, q GhostQuery) (g Ghost, err error) {
	err = s.read(ctx, func(tx *sql.Tx) error {
		q.Player = s.ledger.merges.follow(q.Player)
		if q.Name != "" {
			if q.Player, err = idOf(tx, q.Name); err != nil {
				return err
			}
		}
		which := ` AND player = :player`
		if q.Player == 0 {
			which = ` AND bot <= :bot ORDER BY bot = :bot DESC, ended >= :now - :now % 86400 DESC,` + bestFirst + ` LIMIT 1`
		}
		return tx.QueryRow(`SELECT player, name, points, milliseconds, track FROM bests JOIN players ON id = player
			WHERE bests.rowid = (SELECT rowid FROM bests b WHERE track IS NOT NULL AND`+onBoard+notBanned+which+`)`,
			s.boardArgs(q.BoardKey, sql.Named("player", q.Player))...).Scan(&g.Player, &g.Name, &g.Score.Points, &g.Score.Milliseconds, (*[]byte)(&g.Track))
	})
	if errors.Is(err, sql.ErrNoRows) {
		err = refuse(ErrNotFound, "there is no such run")
	}
	return g, err
}

// A PersonalBest is an account's best run in a daily mode, or on one map of a mode that keeps records.
type PersonalBest struct {
	Game  string      `json:"game"`
	Mode  string      `json:"mode"`
	Map   string      `json:"map"`
	Rules round.Rules `json:"rules"`
	round.Score
	Medal string    `json:"medal"`
	Ended time.Time `json:"ended"`
}

// PersonalBests returns those of the account with a name, also the ones made under earlier rules.
// It refuses with [ErrNotFound], as it does for someone who is banned.
func (s *Store) PersonalBests(ctx context.Context, name string) (bests []PersonalBest, err error) {
	err = s.read(ctx, func(tx *sql.Tx) error {
		player, err := idOf(tx, name)
		if err != nil {
			return err
		}
		var banned bool
		if err := tx.QueryRow(`SELECT :player IN (`+bannedPlayers+`)`, append(s.bannedArgs(), sql.Named("player", player))...).Scan(&banned); err != nil {
			return err
		}
		if banned {
			return errNoAccount
		}
		bests, err = list(ctx, tx, func(b *PersonalBest) []any {
			return []any{&b.Game, &b.Mode, &b.Map, &b.Rules, &b.Points, &b.Milliseconds, medalName{&b.Medal}, unixTime{&b.Ended}}
		}, `SELECT game, mode, map, rules, points, milliseconds, medal, ended FROM bests WHERE player = ? AND day = 0 ORDER BY game, mode, map, ended`, player)
		return err
	})
	return bests, err
}
