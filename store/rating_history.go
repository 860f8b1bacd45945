package store

import (
	"database/sql"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
)

// readRecords returns the past of each rated player, apart from their ratings.
// The others get an empty record.
func readRecords(tx *sql.Tx, r *round.Result, stakes []rating.Stake) ([]rating.Record, error) {
	records := make([]rating.Record, len(stakes))
	for i, stake := range stakes {
		if stake.Unrated != "" {
			continue
		}
		record, id := &records[i], r.Standings[i].ID
		err := tx.QueryRow(`SELECT coalesce(sum(rated_rounds), 0) FROM totals WHERE player = ? AND week = ? AND game = ?`,
			id, allTime, r.Room.Game).Scan(&record.RatedRounds)
		if err != nil {
			return nil, err
		}
		record.RecentWins = map[int]int{}
		for _, duel := range stake.Duels {
			if duel.Outcome != rating.Won {
				continue
			}
			var wins int
			err := tx.QueryRow(`SELECT count(*) FROM recent_wins WHERE winner = ? AND loser = ? AND game = ? AND time > ?`,
				id, r.Standings[duel.Rival].ID, r.Room.Game, r.Ended.Add(-rating.RepeatWindow).Unix()).Scan(&wins)
			if err != nil {
				return nil, err
			}
			record.RecentWins[duel.Rival] = wins
		}
	}
	return records, nil
}

// readRatings gives the rated players' records their ratings of one period.
func readRatings(tx *sql.Tx, r *round.Result, week int64, records []rating.Record) error {
	for i := range records {
		if records[i].RecentWins == nil {
			continue
		}
		err := tx.QueryRow(`SELECT coalesce(sum(rating), ?) FROM totals WHERE player = ? AND week = ? AND game = ?`,
			rating.First, r.Standings[i].ID, week, r.Room.Game).Scan(&records[i].Rating)
		if err != nil {
			return err
		}
	}
	return nil
}

// saveRecentWins also forgets the wins that no longer matter.
func saveRecentWins(tx *sql.Tx, r *round.Result, stakes []rating.Stake) error {
	for i, stake := range stakes {
		for _, duel := range stake.Duels {
			if duel.Outcome != rating.Won {
				continue
			}
			_, err := tx.Exec(`INSERT INTO recent_wins SELECT w.id, l.id, ?, ? FROM players w, players l WHERE w.id = ? AND l.id = ?`,
				r.Room.Game, r.Ended.Unix(), r.Standings[i].ID, r.Standings[duel.Rival].ID)
			if err != nil {
				return err
			}
		}
	}
	_, err := tx.Exec(`DELETE FROM recent_wins WHERE time <= ?`, r.Ended.Add(-rating.RepeatWindow).Unix())
	return err
}
