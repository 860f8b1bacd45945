package store

import (
	"database/sql"
	"time"
)

// Party is someone in a match.
type Party struct {
	ID  int64 `json:"id,omitzero"`  // of the account; 0 for guests and built-in bots
	Bot bool  `json:"bot,omitzero"` // built in, or a bot's account
}

// ranksAgainst reports whether kills of another, and deaths to them, count on p's leaderboard.
// People always do, and for a bot so do bots with accounts.
func (p Party) ranksAgainst(other Party) bool { return !other.Bot || p.Bot && other.ID != 0 }

// Kill is one death. Match and Seq identify it.
type Kill struct {
	Match  int64     `json:"match,omitzero"`
	Seq    int       `json:"seq,omitzero"`
	Time   time.Time `json:"time,omitzero"`
	Game   string    `json:"game,omitzero"`
	Public bool      `json:"public,omitzero"`
	Killer *Party    `json:"killer,omitzero"` // nil if nobody
	Victim Party     `json:"victim,omitzero"`
	// Weapon is empty if the game names none. Bounced is about its shot.
	Weapon  string `json:"weapon,omitzero"`
	Bounced bool   `json:"bounced,omitzero"`
}

// RecordKill queues a kill, and never blocks. Recording it again does nothing.
func (s *Store) RecordKill(k Kill) {
	if k.Killer != nil {
		k.Killer = new(*k.Killer)
	}
	s.queue.add(&write{Kill: &k})
}

const insertKill = `
	INSERT INTO kills (match_id, seq, time, game, public, killer, killer_bot, victim, victim_bot, weapon, bounced)
	VALUES (?, ?, ?, ?, ?, (SELECT id FROM players WHERE id = ?), ?, (SELECT id FROM players WHERE id = ?), ?, nullif(?, ''), ?)
	ON CONFLICT DO NOTHING`

func (l *ledger) saveKill(tx *sql.Tx, k Kill) error {
	var killer int64
	var killerBot sql.NullBool
	k.Victim.ID = l.merges.follow(k.Victim.ID)
	if k.Killer != nil {
		killer, killerBot = l.merges.follow(k.Killer.ID), sql.NullBool{Bool: k.Killer.Bot, Valid: true}
	}
	added, err := affected(tx.Stmt(l.insertKill).Exec(
		k.Match, k.Seq, k.Time.Unix(), k.Game, k.Public, killer, killerBot, k.Victim.ID, k.Victim.Bot, k.Weapon, k.Bounced))
	if err != nil || added == 0 {
		return err
	}
	died := tally{public: k.Public, deaths: 1, boardDeaths: 1}
	killed := tally{public: k.Public, kills: 1, botKills: count(k.Victim.Bot)}
	if by := (Party{killer, killerBot.Bool}); by != k.Victim {
		died.botDeaths, died.boardDeaths, killed.boardKills = count(by.Bot), count(k.Victim.ranksAgainst(by)), count(by.ranksAgainst(k.Victim))
	}
	for _, week := range periods(k.Time) {
		if err := l.add(tx, k.Victim.ID, week, k.Game, died); err != nil {
			return err
		}
		if killer == k.Victim.ID {
			continue // your own shell earns you nothing
		}
		if err := l.add(tx, killer, week, k.Game, killed); err != nil {
			return err
		}
	}
	if killer > 0 && killer != k.Victim.ID && k.Weapon != "" {
		_, err = tx.Stmt(l.addWeaponKill).Exec(killer, k.Game, k.Weapon, k.Bounced)
	}
	return err
}
