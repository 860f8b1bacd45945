package store

import (
	"context"
	"database/sql"
	"errors"
)

// maxWeapons bounds those that a profile lists for one game.
const maxWeapons = 20

// Charts are what a profile draws of one game. No list is nil.
type Charts struct {
	// RatingHistory has the rated rounds, and AccuracyHistory those with that figure, oldest first.
	RatingHistory   []ChartPoint `json:"rating_history"`
	AccuracyHistory []ChartPoint `json:"accuracy_history"`
	// Weapons has the most used first. It leaves out the kills whose weapon is not known.
	Weapons []WeaponKills `json:"weapons"`
	Rivals  []Rivalry     `json:"rivals"`
}

// WeaponKills counts a player's kills with one weapon.
type WeaponKills struct {
	Weapon  string `json:"weapon"`
	Kills   int    `json:"kills"`
	Bounced int    `json:"bounced"` // the part of Kills
}

func chartsOf(ctx context.Context, tx *sql.Tx, id int64, game string, viewer int64) (c Charts, err error) {
	var errs [4]error
	c.RatingHistory, errs[0] = series{id, game, ratingSeries}.shown(ctx, tx)
	c.AccuracyHistory, errs[1] = series{id, game, accuracySeries}.shown(ctx, tx)
	c.Weapons, errs[2] = list(ctx, tx, func(w *WeaponKills) []any { return []any{&w.Weapon, &w.Kills, &w.Bounced} },
		`SELECT weapon, kills, bounced FROM weapon_totals WHERE player = ? AND game = ? ORDER BY kills DESC, weapon LIMIT ?`, id, game, maxWeapons)
	c.Rivals, errs[3] = rivalsOf(ctx, tx, id, game, viewer)
	return c, errors.Join(errs[:]...)
}

const (
	addWeaponKills = ` ON CONFLICT DO UPDATE SET kills = kills + excluded.kills, bounced = bounced + excluded.bounced`
	addWeaponKill  = `INSERT INTO weapon_totals SELECT id, ?2, ?3, 1, ?4 FROM players WHERE id = ?1` + addWeaponKills
)

// mergingCharts comes before [merging], which adds up the totals, since the ratings
// that stay on the chart are those of the account whose rating stays.
var mergingCharts = []string{
	`DELETE FROM chart_points AS c WHERE player IN (?1, ?2) AND series = 'rating' AND player <> (
		SELECT player FROM totals WHERE player IN (?1, ?2) AND week = 0 AND game = c.game ORDER BY rated_rounds DESC, player = ?2 DESC LIMIT 1)`,
	`UPDATE chart_points SET player = ?2 WHERE player = ?1`,
	`INSERT INTO weapon_totals SELECT ?2, game, weapon, kills, bounced FROM weapon_totals WHERE player = ?1` + addWeaponKills,
	`INSERT INTO rivalries SELECT ?2, game, rival, public, wins, losses, draws, kills, deaths, ended FROM rivalries WHERE player = ?1 AND rival <> ?2` + addToRivalry,
	`INSERT INTO rivalries SELECT player, game, ?2, public, wins, losses, draws, kills, deaths, ended FROM rivalries WHERE rival = ?1 AND player <> ?2` + addToRivalry,
}
