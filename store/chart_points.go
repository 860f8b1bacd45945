package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"math"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
)

const ratingSeries, accuracySeries = "rating", "accuracy"

// A series that grows past maxPoints is thinned to thinnedPoints, of which the newest keptPoints stay as they are.
const maxPoints, thinnedPoints, keptPoints = 120, 100, 20

// A ChartPoint stands for one or more rounds in a row.
type ChartPoint struct {
	// Ended is when the last of them did.
	Ended  time.Time `json:"ended"`
	Rounds int       `json:"rounds"`
	// Value is the rating after them, or their mean accuracy in percent.
	Value float64 `json:"value"`
}

type series struct {
	player     int64
	game, name string
}

// saveChartPoints follows the totals, from which it takes the ratings.
func saveChartPoints(tx *sql.Tx, r *round.Result, stakes []rating.Stake) error {
	for i, s := range r.Standings {
		if s.ID > 0 && stakes[i].Unrated == "" {
			if err := (series{s.ID, r.Room.Game, ratingSeries}).add(tx, r.Ended, nil); err != nil {
				return err
			}
		}
		if percent, reported := accuracyOf(s); reported && s.ID > 0 && !r.Solo {
			if err := (series{s.ID, r.Room.Game, accuracySeries}).add(tx, r.Ended, &percent); err != nil {
				return err
			}
		}
	}
	return nil
}

// add takes the player's rating, if it has no value. It does nothing for an account that has gone.
func (s series) add(tx *sql.Tx, ended time.Time, value *float64) error {
	_, err := tx.Exec(`INSERT INTO chart_points SELECT player, game, ?3, ?4, 1, coalesce(?5, rating) FROM totals WHERE player = ?1 AND week = ?6 AND game = ?2`,
		s.player, s.game, s.name, ended.Unix(), value, allTime)
	var points int
	if err == nil {
		err = tx.QueryRow(`SELECT count(*) FROM chart_points WHERE player = ? AND game = ? AND series = ?`, s.player, s.game, s.name).Scan(&points)
	}
	if err != nil || points <= maxPoints {
		return err
	}
	all, err := s.stored(context.Background(), tx)
	if err != nil {
		return err
	}
	thinned, _ := json.Marshal(s.thin(all)) // plain values
	_, err = tx.Exec(`
		DELETE FROM chart_points WHERE player = ?1 AND game = ?2 AND series = ?3;
		INSERT INTO chart_points SELECT ?1, ?2, ?3, unixepoch(value ->> 'ended'), value ->> 'rounds', value ->> 'value' FROM json_each(?4) ORDER BY key`,
		s.player, s.game, s.name, string(thinned))
	return err
}

func (s series) stored(ctx context.Context, tx *sql.Tx) ([]ChartPoint, error) {
	return list(ctx, tx, func(p *ChartPoint) []any { return []any{unixTime{&p.Ended}, &p.Rounds, &p.Value} },
		`SELECT ended, rounds, value FROM chart_points WHERE player = ? AND game = ? AND series = ? ORDER BY ended, rowid`, s.player, s.game, s.name)
}

// thin joins the neighbours with the fewest rounds first, so that the older points come to cover about as many each.
func (s series) thin(points []ChartPoint) []ChartPoint {
	for len(points) > thinnedPoints {
		least := 0
		for i := range len(points) - keptPoints - 1 {
			if points[i].Rounds+points[i+1].Rounds < points[least].Rounds+points[least+1].Rounds {
				least = i
			}
		}
		older, newer := points[least], &points[least+1]
		if s.name == accuracySeries {
			newer.Value = (older.Value*float64(older.Rounds) + newer.Value*float64(newer.Rounds)) / float64(older.Rounds+newer.Rounds)
		}
		newer.Rounds += older.Rounds
		points = slices.Delete(points, least, least+1)
	}
	return points
}

// shown returns the points oldest first, to a tenth.
func (s series) shown(ctx context.Context, tx *sql.Tx) ([]ChartPoint, error) {
	points, err := s.stored(ctx, tx)
	if len(points) > maxPoints { // two accounts have been merged since its last round
		points = s.thin(points)
	}
	for i := range points {
		points[i].Value = math.Round(points[i].Value*10) / 10
	}
	return points, err
}
