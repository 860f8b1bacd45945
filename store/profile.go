package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

const recentMatches = 10

// SettingPresence is saved as Offline by a player who hides when they are here.
const (
	SettingPresence = "presence"
	Offline         = "offline"
)

// Profile is what anyone may know of a player.
type Profile struct {
	Name     string        `json:"name"`
	Bot      bool          `json:"bot"`
	Joined   time.Time     `json:"joined"`
	LastSeen time.Time     `json:"last_seen,omitzero"` // zero for someone who appears offline
	Games    []GameStats   `json:"games"`              // most played first
	Recent   []RecentMatch `json:"recent"`             // the last ten, newest first; none of someone else who appears offline
}

// GameStats is a player's record in one game, over all time.
type GameStats struct {
	Game        string `json:"game"`
	GamesPlayed int    `json:"games_played"`
	Wins        int    `json:"wins"`
	Kills       int    `json:"kills"`
	Deaths      int    `json:"deaths"`
	BotKills    int    `json:"bot_kills"`  // the part of Kills scored on bots
	BotDeaths   int    `json:"bot_deaths"` // the part of Deaths that bots caused
	Rating      int    `json:"rating"`
	Charts
}

// RecentMatch is how one match went for a player.
type RecentMatch struct {
	Game         string    `json:"game"`
	Mode         string    `json:"mode"`
	Map          string    `json:"map"`
	Ended        time.Time `json:"ended"`
	Place        int       `json:"place"`
	Players      int       `json:"players"`
	Team         int       `json:"team"` // 1 is blue, 2 is red, and 0 is none
	Points       int       `json:"points"`
	Kills        int       `json:"kills"`
	Deaths       int       `json:"deaths"`
	Won          bool      `json:"won"`
	Left         bool      `json:"left"`
	RatingChange int       `json:"rating_change"`
	Rated        bool      `json:"rated"`
	Draw         bool      `json:"draw"` // a rival shared the player's first place
	CutShort     bool      `json:"cut_short"`
	Cooperative  bool      `json:"cooperative"` // all played on one side
	// Replay is empty if there is none, or it is of a private room in which the viewer did not play.
	Replay string `json:"replay"`
}

// Profile returns the record of the player with this name, or [ErrNotFound], as for one who is banned. A viewer
// with an account is also told the replays of their own rounds, and how their own private rounds with rivals went.
func (s *Store) Profile(ctx context.Context, name string, viewer int64) (p Profile, err error) {
	err = s.read(ctx, func(tx *sql.Tx) error {
		id, err := idOf(tx, name)
		if err != nil {
			return err
		}
		var hidden bool
		err = tx.QueryRow(`
			SELECT name, bot, joined, last_seen, EXISTS (SELECT 1 FROM settings s WHERE s.player = p.id AND s.name = ? AND s.value = ?)
			FROM players p WHERE id = ? AND (id = ? OR NOT `+isBanned("p")+`)`, SettingPresence, Offline, id, viewer).
			Scan(&p.Name, &p.Bot, unixTime{&p.Joined}, unixTime{&p.LastSeen}, &hidden)
		if errors.Is(err, sql.ErrNoRows) {
			return errNotNamed(name)
		}
		if err != nil {
			return err
		}
		if p.Games, err = gamesOf(ctx, tx, id); err != nil {
			return err
		}
		for i := range p.Games {
			if p.Games[i].Charts, err = chartsOf(ctx, tx, id, p.Games[i].Game, viewer); err != nil {
				return err
			}
		}
		p.Recent, err = matchesOf(ctx, tx, id, viewer, "", recentMatches)
		if hidden {
			p.hideTimes(id == viewer)
		}
		return err
	})
	return p, err
}

// hideTimes takes out what would tell others when the player was here.
func (p *Profile) hideTimes(own bool) {
	p.LastSeen = time.Time{}
	if own {
		return
	}
	p.Recent = p.Recent[:0]
	for i := range p.Games {
		c := &p.Games[i].Charts
		c.RatingHistory, c.AccuracyHistory = c.RatingHistory[:0], c.AccuracyHistory[:0]
	}
}

func gamesOf(ctx context.Context, tx *sql.Tx, id int64) ([]GameStats, error) {
	fields := func(g *GameStats) []any {
		return []any{&g.Game, &g.GamesPlayed, &g.Wins, &g.Kills, &g.Deaths, &g.BotKills, &g.BotDeaths, &g.Rating}
	}
	return list(ctx, tx, fields, `
		SELECT game, games_played, wins, kills, deaths, bot_kills, bot_deaths, rating
		FROM totals WHERE player = ? AND week = ? ORDER BY games_played DESC, game`, id, allTime)
}

func matchesOf(ctx context.Context, db querier, id, viewer int64, condition string, limit int) ([]RecentMatch, error) {
	fields := func(m *RecentMatch) []any {
		return []any{
			&m.Game, &m.Mode, &m.Map, unixTime{&m.Ended}, &m.Place, &m.Players, &m.Team, &m.Points, &m.Kills, &m.Deaths,
			&m.Won, &m.Left, &m.RatingChange, &m.Rated, &m.CutShort, &m.Cooperative, &m.Replay, &m.Draw,
		}
	}
	return list(ctx, db, fields, matchesQuery(condition), id, viewer, limit)
}

// matchesQuery has a + that keeps SQLite from going through the viewer's whole history for each match.
func matchesQuery(condition string) string {
	return `
		SELECT game, mode, map, e.ended, place, players, e.team, points, kills, deaths, won, left_early, rating_change, rated, NOT finished, cooperative,
			iif(public OR EXISTS (SELECT 1 FROM entries own WHERE own.match_id = m.id AND +own.player = ?2)
				OR EXISTS (SELECT 1 FROM tournaments t WHERE t.id = room_id AND t.name = m.tournament AND NOT unlisted), coalesce(r.id, ''), ''),
			finished AND NOT cooperative AND place = 1 AND NOT won AND NOT left_early AND EXISTS (
				SELECT 1 FROM entries rival WHERE rival.match_id = e.match_id AND rival.position <> e.position
				AND rival.place = 1 AND (e.team = 0 OR rival.team <> e.team))
		FROM entries e JOIN matches m ON m.id = e.match_id LEFT JOIN replays r ON r.match_id = m.id
		WHERE player = ?1 ` + condition + ` ORDER BY e.ended DESC, e.match_id DESC LIMIT ?3`
}
