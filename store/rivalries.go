package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
)

// maxRivals bounds those that a profile lists for one game.
const maxRivals = 100

// A Rivalry is a player's record against one other account.
type Rivalry struct {
	Name   string `json:"name"`
	Wins   int    `json:"wins"`
	Losses int    `json:"losses"`
	Draws  int    `json:"draws"`
	// Kills and Deaths are those between the two, in the rounds that are counted.
	Kills      int       `json:"kills"`
	Deaths     int       `json:"deaths"`
	LastPlayed time.Time `json:"last_played"`
}

const addToRivalry = `
	ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, losses = losses + excluded.losses, draws = draws + excluded.draws,
		kills = kills + excluded.kills, deaths = deaths + excluded.deaths, ended = max(ended, excluded.ended)`

// saveRivalries follows the round's kills. A + keeps SQLite from going through all of a player's.
func saveRivalries(tx *sql.Tx, r *round.Result) error {
	var meetings [][3]int64
	for i, duels := range rating.Meetings(r) {
		for _, duel := range duels {
			meetings = append(meetings, [3]int64{r.Standings[i].ID, r.Standings[duel.Rival].ID, int64(duel.Outcome)})
		}
	}
	if meetings == nil {
		return nil
	}
	encoded, _ := json.Marshal(meetings) // numbers always encode
	_, err := tx.Exec(`
		INSERT INTO rivalries SELECT a.id, ?2, b.id, ?3, value ->> 2 > 0, value ->> 2 < 0, value ->> 2 = 0,
			(SELECT count(*) FROM kills WHERE match_id = ?4 AND +killer = a.id AND +victim = b.id),
			(SELECT count(*) FROM kills WHERE match_id = ?4 AND +killer = b.id AND +victim = a.id), ?5
		FROM json_each(?1) CROSS JOIN players a CROSS JOIN players b WHERE a.id = value ->> 0 AND b.id = value ->> 1`+addToRivalry,
		string(encoded), r.Room.Game, r.Room.Listed, r.ID, r.Ended.Unix())
	return err
}

// rivalsQuery has the viewer first, and then those who were met most. Only the two who played them are told of private rounds.
const rivalsQuery = `
		SELECT p.name, wins, losses, draws, kills, deaths, ended FROM (
			SELECT rival, sum(wins) AS wins, sum(losses) AS losses, sum(draws) AS draws, sum(kills) AS kills, sum(deaths) AS deaths, max(ended) AS ended
			FROM rivalries WHERE player = ?1 AND game = ?2 AND (public OR ?3 IN (player, rival))
				AND rival NOT IN (SELECT player FROM bans WHERE player IS NOT NULL AND (until IS NULL OR until > ?5))
			GROUP BY rival ORDER BY rival = ?3 DESC, sum(wins + losses + draws) DESC, max(ended) DESC, rival LIMIT ?4
		) CROSS JOIN players p WHERE p.id = rival
		ORDER BY rival = ?3 DESC, wins + losses + draws DESC, ended DESC, rival`

func rivalsOf(ctx context.Context, tx *sql.Tx, id int64, game string, viewer int64) ([]Rivalry, error) {
	fields := func(r *Rivalry) []any {
		return []any{&r.Name, &r.Wins, &r.Losses, &r.Draws, &r.Kills, &r.Deaths, unixTime{&r.LastPlayed}}
	}
	return list(ctx, tx, fields, rivalsQuery, id, game, viewer, maxRivals, time.Now().Unix())
}
