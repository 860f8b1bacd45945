package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
)

// latelyRounds is how many of the newest rounds, or records, are looked through, which bounds the work where bots play all day.
const latelyRounds = 300

// Lately is what has happened in public, each kind with the newest first.
type Lately struct {
	// Rounds has each person's latest.
	Rounds  []RecentRound  `json:"rounds,omitempty"`
	Winners []RecentWinner `json:"winners,omitempty"`
	// Records has the latest of each board.
	Records []RecentRecord `json:"records,omitempty"`
}

// A Feat says who did something, and when.
type Feat struct {
	Player int64     `json:"player"`
	Name   string    `json:"name"`
	Time   time.Time `json:"time"`
}

// A RecentRound is one person's result in a public room.
type RecentRound struct {
	Feat        `json:"feat"`
	Game        string `json:"game"`
	Mode        string `json:"mode"`
	Cooperative bool   `json:"cooperative,omitzero"`
	Won         bool   `json:"won,omitzero"`
	Points      int    `json:"points,omitzero"`
}

// A RecentWinner has won a listed tournament.
type RecentWinner struct {
	Feat       `json:"feat"`
	Tournament string `json:"tournament"`
}

// A RecentRecord is a run that took the lead on a lasting board, or on today's.
type RecentRecord struct {
	Feat  `json:"feat"`
	Game  string      `json:"game"`
	Mode  string      `json:"mode"`
	Map   string      `json:"map,omitzero"`
	Daily bool        `json:"daily,omitzero"`
	Rules round.Rules `json:"rules,omitzero"`
	Score round.Score `json:"score"`
}

func (f *Feat) fields(more ...any) []any {
	return append([]any{&f.Player, &f.Name, unixTime{&f.Time}}, more...)
}

// Lately returns at most so many of each kind. It leaves out the banned, and since
// a time says when someone was here, those who have saved the setting hidden with the value as.
func (s *Store) Lately(ctx context.Context, limit int, hidden, as string) (lately Lately, err error) {
	shown := `NOT ` + isBanned("p") + ` AND NOT EXISTS (SELECT 1 FROM settings s WHERE s.player = p.id AND s.name = ?2 AND s.value = ?3)`
	err = s.read(ctx, func(tx *sql.Tx) (err error) {
		lately.Rounds, err = list(ctx, tx, func(r *RecentRound) []any { return r.fields(&r.Game, &r.Mode, &r.Cooperative, &r.Won, &r.Points) }, `
			SELECT p.id, p.name, max(m.ended) AS latest, m.game, m.mode, m.cooperative, e.won, e.points
			FROM (SELECT * FROM matches ORDER BY ended DESC LIMIT ?4) m
			CROSS JOIN entries e ON e.match_id = m.id CROSS JOIN players p ON p.id = e.player
			WHERE m.public AND m.finished AND m.tournament IS NULL AND NOT e.bot AND NOT e.left_early AND `+shown+`
			GROUP BY p.id ORDER BY latest DESC, e.won DESC, e.place LIMIT ?1`, limit, hidden, as, latelyRounds)
		if err != nil {
			return err
		}
		lately.Records, err = list(ctx, tx, func(r *RecentRecord) []any {
			return r.fields(&r.Game, &r.Mode, &r.Map, &r.Daily, &r.Rules, &r.Score.Points, &r.Score.Milliseconds)
		}, `
			SELECT p.id, p.name, b.latest, b.game, b.mode, b.map, b.day > 0, b.rules, b.points, b.milliseconds
			FROM (
				SELECT max(ended) AS latest, player, game, mode, map, day, rules, points, milliseconds
				FROM (SELECT ended, player, game, mode, map, day, rules, points, milliseconds, bot FROM bests WHERE record ORDER BY ended DESC LIMIT ?4)
				WHERE NOT bot AND day IN (0, ?5) GROUP BY game, mode, map, rules
			) b CROSS JOIN players p ON p.id = b.player
			WHERE `+shown+` ORDER BY b.latest DESC LIMIT ?1`, limit, hidden, as, latelyRounds, round.DayOf(time.Now()))
		if err != nil {
			return err
		}
		lately.Winners, err = list(ctx, tx, func(w *RecentWinner) []any { return w.fields(&w.Tournament) }, `
			SELECT p.id, p.name, t.changed, t.name
			FROM (SELECT * FROM tournaments WHERE state = 'done' ORDER BY id DESC LIMIT 50) t
			CROSS JOIN entrants e ON e.tournament = t.id CROSS JOIN players p ON p.id = e.player
			WHERE NOT t.unlisted AND NOT t.cancelled AND e.place = 1 AND NOT e.dropped AND `+shown+`
			ORDER BY t.changed DESC LIMIT ?1`, limit, hidden, as)
		return err
	})
	return lately, err
}
