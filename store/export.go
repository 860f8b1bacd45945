package store

import (
	"bytes"
	"context"
	"database/sql"
	"errors"

	"github.com/hovershell/hovershell/internal/text/plaintext"
)

// maxExported bounds each long list of an export.
const maxExported = 20_000

const exportQuery = `
	SELECT json_object(
		'name', name, 'bot', json(iif(bot, 'true', 'false')),
		'joined', datetime(joined, 'unixepoch'), 'last_seen', datetime(last_seen, 'unixepoch'), 'muted_until', datetime(muted_until, 'unixepoch'),
		'devices', json((SELECT json_group_array(json_object(
			'kind', kind, 'label', label, 'fingerprint', iif(kind = 'key', fingerprint, NULL), 'added', datetime(added, 'unixepoch')))
			FROM devices WHERE player = ?1)),
		'settings', json((SELECT json_group_object(s.name, value) FROM settings s WHERE player = ?1)),
		'ignored', json((SELECT json_group_array(o.name) FROM ignores JOIN players o ON o.id = other WHERE player = ?1)),
		'inbox', json((SELECT json_group_array(json_object(
			'from', coalesce(o.name, nullif(guest, '')), 'kind', iif(kind = '', 'message', kind), 'text', text, 'sent', datetime(sent / 1000000, 'unixepoch')))
			FROM inbox LEFT JOIN players o ON o.id = sender WHERE player = ?1
			AND NOT EXISTS (SELECT 1 FROM bans b WHERE b.player = sender AND (until IS NULL OR until > unixepoch())))),
		'lobby_chat', json((SELECT json_group_array(json_object('text', text, 'sent', datetime(sent / 1000000, 'unixepoch'))) FROM lobby_chat WHERE sender = ?1)),
		'public_chat', json((SELECT json_group_array(json_object('room', nullif(room, ''), 'text', text, 'sent', datetime(sent / 1000000, 'unixepoch'))) FROM chat_log WHERE speaker = ?1)),
		'reports', json((SELECT json_group_array(json_object('reason', reason, 'sent', datetime(sent / 1000000, 'unixepoch'), 'closed', datetime(closed, 'unixepoch')))
			FROM reports WHERE reporter = ?1)),
		'following', json((SELECT json_group_array(o.name ORDER BY o.name) FROM follows JOIN players o ON o.id = other WHERE player = ?1)),
		'rooms', json((SELECT json_group_array(r.name) FROM rooms r WHERE owner = ?1)),
		'games', json((SELECT json_group_array(json_object(
			'game', game, 'games_played', games_played, 'wins', wins, 'kills', kills, 'deaths', deaths, 'bot_kills', bot_kills, 'bot_deaths', bot_deaths,
			'rating', rating))
			FROM totals WHERE player = ?1 AND week = 0)),
		'tournaments', json((SELECT json_group_array(json_object(
			'name', t.name, 'game', game, 'created', datetime(created, 'unixepoch'),
			'organised', organiser IS ?1, 'entered', e.player IS NOT NULL, 'place', place) ORDER BY t.id DESC)
			FROM tournaments t LEFT JOIN entrants e ON e.tournament = t.id AND e.player = ?1
			WHERE t.id IN (SELECT id FROM tournaments WHERE organiser = ?1 UNION SELECT tournament FROM entrants WHERE player = ?1))),
		'weapons', json((SELECT json_group_array(json_object('game', game, 'weapon', weapon, 'kills', kills, 'bounced', bounced)) FROM weapon_totals WHERE player = ?1)),
		'charts', json((SELECT json_group_array(json_object(
			'game', game, 'series', series, 'ended', datetime(ended, 'unixepoch'), 'rounds', rounds, 'value', value))
			FROM chart_points WHERE player = ?1)),
		'visits', json((SELECT json_group_array(json_object('day', day, 'hours', json((
			WITH RECURSIVE clock (hour) AS (SELECT 0 UNION ALL SELECT hour + 1 FROM clock WHERE hour < 23)
			SELECT json_group_array(hour) FROM clock WHERE hours >> hour & 1))) ORDER BY day) FROM player_days WHERE player = ?1)),
		'progress', json((SELECT record FROM progress WHERE player = ?1)),
		'daily', json((SELECT json_group_array(json_object(
			'day', date(day * 86400, 'unixepoch'), 'game', game, 'mode', mode, 'points', points, 'detail', detail, 'company', company,
			'milliseconds', milliseconds, 'ghost', nullif(hex(track), '')))
			FROM bests WHERE player = ?1 AND day > 0)),
		'bests', json((SELECT json_group_array(json_object(
			'game', game, 'mode', mode, 'map', map, 'rules', rules, 'points', points, 'milliseconds', milliseconds, 'medal', medal,
			'ended', datetime(ended, 'unixepoch'), 'ghost', nullif(hex(track), '')))
			FROM bests WHERE player = ?1 AND day = 0)))
	FROM players WHERE id = ?1`

// The long lists are read a row at a time. Inside one value, SQLite would hold several copies of them.
var exportLists = []struct{ name, query string }{
	{"matches", `SELECT json_object(
		'match_id', match_id, 'game', game, 'mode', mode, 'map', map, 'room', room, 'ended', datetime(e.ended, 'unixepoch'),
		'place', place, 'players', m.players, 'points', points, 'kills', kills, 'deaths', deaths,
		'won', won, 'left_early', left_early, 'rated', rated, 'rating_change', rating_change, 'figures', json_remove(figures, '$.nemesis'))
		FROM (SELECT * FROM entries WHERE player = ?1 ORDER BY ended DESC LIMIT ?2) e JOIN matches m ON m.id = match_id ORDER BY e.ended DESC`},
	{"rivals", `SELECT json_object(
		'game', game, 'rival', iif(EXISTS (SELECT 1 FROM bans b WHERE b.player = rival AND (until IS NULL OR until > unixepoch())), '` + plaintext.BannedName + `', name),
		'public', public, 'wins', wins, 'losses', losses, 'draws', draws, 'kills', kills, 'deaths', deaths, 'last_played', datetime(ended, 'unixepoch'))
		FROM rivalries JOIN players ON id = rival WHERE player = ?1 ORDER BY ended DESC LIMIT ?2`},
	{"kills", `SELECT json_object(
		'match_id', match_id, 'time', datetime(time, 'unixepoch'), 'killer', killer.name, 'victim', victim.name, 'weapon', weapon, 'bounced', bounced)
		FROM (SELECT * FROM kills WHERE killer = ?1 OR victim = ?1 ORDER BY time DESC LIMIT ?2) k
		LEFT JOIN players killer ON killer.id = k.killer LEFT JOIN players victim ON victim.id = k.victim ORDER BY time DESC`},
}

// Export returns what is stored of an account, as JSON with no secrets. It has the
// newest 20,000 matches, and as many kills and deaths.
func (s *Store) Export(ctx context.Context, id int64) (data []byte, err error) {
	err = s.read(ctx, func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, exportQuery, id).Scan(&data)
		data = bytes.TrimSuffix(data, []byte("}"))
		for _, l := range exportLists {
			if err == nil {
				data, err = appendList(ctx, tx, append(data, `,"`+l.name+`":`...), l.query, id, maxExported)
			}
		}
		return err
	})
	if errors.Is(err, sql.ErrNoRows) {
		err = errNoAccount
	}
	if err != nil {
		return nil, err
	}
	return append(data, '}'), nil
}

// appendList appends a JSON array of a query's rows, each of which is JSON.
func appendList(ctx context.Context, tx *sql.Tx, data []byte, query string, args ...any) ([]byte, error) {
	rows, err := tx.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	data = append(data, '[')
	for separator := ""; rows.Next(); separator = "," {
		var row string
		if err := rows.Scan(&row); err != nil {
			return nil, err
		}
		data = append(append(data, separator...), row...)
	}
	return append(data, ']'), rows.Err()
}
