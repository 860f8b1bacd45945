package store

import (
	"context"
	"database/sql"
	"errors"
	"sync/atomic"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
)

// maxOvertaken is how many of those whom one run has passed are named, from the top.
const maxOvertaken = 100

// A NewBest is a run that has raised its player's score on a board.
type NewBest struct {
	BoardKey
	Player int64
	Score  round.Score
	Rank   int
	// Overtaken are the accounts that were above the player, and are now below. It leaves out those who played in the round.
	Overtaken []int64
}

// newBests holds those of a transaction until it is committed.
type newBests struct {
	listener atomic.Pointer[func(NewBest)]
	pending  []NewBest // only whoever has the writer's turn uses it
}

// OnNewBest names who is told of each, once it is stored. The listener must not block.
func (s *Store) OnNewBest(listener func(NewBest)) { s.writer.bests.listener.Store(&listener) }

// settle follows each transaction.
func (n *newBests) settle(committed bool) {
	if listener := n.listener.Load(); listener != nil && committed {
		for _, best := range n.pending {
			(*listener)(best)
		}
	}
	n.pending = nil
}

// bestColumns follow player in an insert into bests, and keepBest ends one.
const (
	bestColumns = `day, game, mode, map, rules, bot, points, milliseconds, medal, detail, company, ended, record, track`
	keepBest    = `
	ON CONFLICT DO UPDATE SET (points, milliseconds, medal, detail, company, ended, record, track) =
		(excluded.points, excluded.milliseconds, excluded.medal, excluded.detail, excluded.company, excluded.ended, excluded.record, excluded.track)
	WHERE (excluded.milliseconds, -excluded.points) < (milliseconds, -points)`
)

// saveBests keeps the runs that are their players' best, and tells each stake what that means.
func (s *Store) saveBests(tx *sql.Tx, r *round.Result, stakes []rating.Stake) error {
	key := BoardKey{Game: r.Room.Game, Mode: r.Room.Mode, Board: r.Board()}
	if key.Board == (round.Board{}) {
		return nil
	}
	if r.Day != 0 {
		if err := errors.Join(s.keepBestOfAllDays(tx, r, stakes), s.beginDay(tx, &key, r)); err != nil {
			return err
		}
	}
	return s.saveOnBoard(tx, key, r, stakes)
}

func (s *Store) keepBestOfAllDays(tx *sql.Tx, r *round.Result, stakes []rating.Stake) error {
	for i, each := range r.Standings {
		each.Track = nil // no other day has its seed
		before, kept, err := s.keepRun(tx, BoardKey{Game: r.Room.Game, Mode: r.Room.Mode}, r, each)
		if err != nil {
			return err
		}
		if kept {
			stakes[i].Daily.Beaten = before.Score
		}
	}
	return nil
}

// beginDay puts a round on the same daily board as runs whose rules are unknown. It drops its players' ghosts
// of earlier days, which nobody can race.
func (s *Store) beginDay(tx *sql.Tx, key *BoardKey, r *round.Result) error {
	for _, each := range r.Standings {
		if _, err := tx.Exec(`UPDATE bests SET track = NULL WHERE player = ? AND day BETWEEN 1 AND ? - 2 AND track IS NOT NULL`, each.ID, r.Day); err != nil {
			return err
		}
	}
	if r.Rules == 0 {
		return s.findRules(tx, key)
	}
	_, err := tx.Exec(`UPDATE OR IGNORE bests SET rules = :rules WHERE day = :day AND game = :game AND mode = :mode AND map = '' AND rules = 0`, s.boardArgs(*key)...)
	return err
}

// keepRun also returns the account's earlier run, which is zero if it had none.
func (s *Store) keepRun(tx *sql.Tx, key BoardKey, r *round.Result, each round.Standing) (before Run, kept bool, err error) {
	score, scored := r.Score(each)
	if !scored || each.ID <= 0 {
		return before, false, nil
	}
	args := append(s.boardArgs(key, sql.Named("medal", each.Medal), sql.Named("detail", each.Reached()), sql.Named("company", len(r.Standings)),
		sql.Named("track", []byte(each.Track))), (&Run{Score: score, Ended: r.Ended}).args(each.ID)...)
	err = tx.QueryRow(`SELECT `+runColumns+` FROM bests b WHERE player = :player AND`+onBoard, args...).Scan(before.fields()...)
	if err == nil && !score.Beats(before.Score) || err != nil && !errors.Is(err, sql.ErrNoRows) {
		return before, false, err
	}
	rows, err := affect(tx, `INSERT INTO bests (player, `+bestColumns+`) SELECT id, :day, :game, :mode, :map, :rules, bot,
		:points, :milliseconds, :medal, :detail, :company, :ended, 0, nullif(:track, x'') FROM players WHERE id = :player`+keepBest, args...)
	return before, rows > 0, err
}

// saveOnBoard ranks the runs once all are in. A guest learns where the run would have ranked.
func (s *Store) saveOnBoard(tx *sql.Tx, key BoardKey, r *round.Result, stakes []rating.Stake) (err error) {
	before := make([]Run, len(r.Standings))
	for i, each := range r.Standings {
		placing := &stakes[i].Daily
		if before[i], placing.Improved, err = s.keepRun(tx, key, r, each); err != nil {
			return err
		}
		if placing.Improved && r.Records {
			placing.Beaten = before[i].Score
		}
	}
	for i, each := range r.Standings {
		key.Bots = each.Bot
		score, _ := r.Score(each)
		board, run, placing := s.boardArgs(key), Run{Score: score, Ended: r.Ended}, &stakes[i].Daily
		found, err := run.read(tx, each.ID, board)
		if err == nil {
			placing.Rank, placing.Players, err = run.rankAmong(tx, each.ID, board)
		}
		if found {
			placing.Best = run.Score
		}
		if err == nil && found && placing.Improved {
			err = s.noteBest(tx, r, NewBest{BoardKey: key, Player: each.ID, Score: score, Rank: placing.Rank}, before[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// noteBest marks a record, and finds whom the run has passed.
func (s *Store) noteBest(tx *sql.Tx, r *round.Result, best NewBest, before Run) error {
	args := append(s.boardArgs(best.BoardKey, sql.Named("rank", best.Rank), sql.Named("limit", maxOvertaken)), before.args(best.Player)...)
	if _, err := tx.Exec(`UPDATE bests SET record = 1 WHERE :rank = 1 AND player = :player AND`+onBoard, args...); err != nil {
		return err
	}
	type row struct {
		player   int64
		wasAbove bool
	}
	below, err := list(context.Background(), tx, func(r *row) []any { return []any{&r.player, &r.wasAbove} },
		`SELECT player,`+aboveRun+boardRows+` ORDER BY`+bestFirst+` LIMIT :limit OFFSET :rank`, args...)
	for _, each := range below {
		if (each.wasAbove || before.Score == round.Score{}) && r.Find(each.player, 0) < 0 {
			best.Overtaken = append(best.Overtaken, each.player)
		}
	}
	s.writer.bests.pending = append(s.writer.bests.pending, best)
	return err
}
