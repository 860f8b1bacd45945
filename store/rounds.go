package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"
)

// maxRounds bounds a list of rounds, to the newest.
const maxRounds = 1000

// A Round is a stored result, with the best first.
type Round struct {
	// Match is the round's ID, which is too large for a JSON number.
	Match    int64         `json:"match_id,string"`
	Ended    time.Time     `json:"ended"`
	Room     string        `json:"room"`
	Game     string        `json:"game"`
	Mode     string        `json:"mode"`
	Map      string        `json:"map"`
	Finished bool          `json:"finished"`
	Players  []RoundPlayer `json:"players"`
}

// A RoundPlayer is one row of a [Round]. A deleted account has no name.
type RoundPlayer struct {
	Name   string `json:"name"`
	Guest  bool   `json:"guest"`
	Bot    bool   `json:"bot"`
	Team   int    `json:"team"`
	Place  int    `json:"place"`
	Points int    `json:"points"`
	Kills  int    `json:"kills"`
	Deaths int    `json:"deaths"`
	Won    bool   `json:"won"`
	Left   bool   `json:"left_early"`
}

// RoundsOf chooses between a room and a tournament that have one name. Its zero value is both.
type RoundsOf string

// The choices.
const (
	OfRoom       RoundsOf = "room"
	OfTournament RoundsOf = "tournament"
)

// RoomRounds returns the rounds of the latest room of a name in which a player has
// played, or which they own, and of the latest tournament of that name which they
// entered or made, oldest first. Player zero may see any. If there is neither, the
// error is [ErrNotFound].
func (s *Store) RoomRounds(ctx context.Context, name string, of RoundsOf, player int64) (rounds []Round, err error) {
	err = s.read(ctx, func(tx *sql.Tx) error {
		var room, tournament sql.NullInt64
		err := tx.QueryRowContext(ctx, `
			SELECT max(id) FROM tournaments t WHERE name = ?1
				AND (?2 IN (0, organiser) OR EXISTS (SELECT 1 FROM entrants WHERE player = ?2 AND tournament = t.id AND seed IS NOT NULL))`,
			name, player).Scan(&tournament)
		if err != nil {
			return err
		}
		err = tx.QueryRowContext(ctx, `
			SELECT id FROM rooms WHERE name = ?1 AND (?2 = 0 OR owner = ?2)
			UNION ALL SELECT * FROM (SELECT room_id FROM matches WHERE room = ?1 AND ?2 = 0 ORDER BY room_id DESC LIMIT 1)
			UNION ALL SELECT room_id FROM entries CROSS JOIN matches m ON m.id = match_id WHERE player = ?2 AND room = ?1
			ORDER BY 1 DESC LIMIT 1`, name, player).Scan(&room)
		hasRoom := err == nil && of != OfTournament
		tournament.Valid = tournament.Valid && of != OfRoom
		switch {
		case err != nil && !errors.Is(err, sql.ErrNoRows):
			return err
		case !hasRoom && !tournament.Valid:
			return refuse(ErrNotFound, "there is no %s %.40q that you have played in", cmp.Or(of, "room or tournament"), name)
		}
		// A tournament's rooms have its ID.
		rounds, err = readRounds(ctx, tx, `?2 AND room = ?1 AND room_id IS ?3 OR tournament = ?1 AND room_id = ?4`, name, hasRoom, room, tournament)
		return err
	})
	return rounds, err
}

// readRounds takes a condition on the table of matches.
func readRounds(ctx context.Context, tx *sql.Tx, condition string, args ...any) ([]Round, error) {
	type row struct {
		Round
		RoundPlayer
	}
	rows, err := list(ctx, tx, func(r *row) []any {
		return []any{
			&r.Match, unixTime{&r.Ended}, &r.Room, &r.Game, &r.Mode, &r.Map, &r.Finished,
			&r.Name, &r.Guest, &r.Bot, &r.Team, &r.Place, &r.Points, &r.Kills, &r.Deaths, &r.Won, &r.Left,
		}
	}, `SELECT m.id, m.ended, room, game, mode, map, finished,
			coalesce(`+shownName("p")+`, alias, ''), alias IS NOT NULL AND NOT e.bot, e.bot, team, place, points, kills, deaths, won, left_early
		FROM (SELECT * FROM matches WHERE `+condition+` ORDER BY id DESC LIMIT ?) m
		JOIN entries e ON e.match_id = m.id LEFT JOIN players p ON p.id = player
		ORDER BY m.id, position`, append(args, maxRounds)...)
	rounds := []Round{}
	for _, r := range rows {
		if len(rounds) == 0 || rounds[len(rounds)-1].Match != r.Match {
			rounds = append(rounds, r.Round)
		}
		last := &rounds[len(rounds)-1]
		last.Players = append(last.Players, r.RoundPlayer)
	}
	return rounds, err
}
