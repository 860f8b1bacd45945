package store

import (
	"context"
	"database/sql"
	"errors"
)

// maxExported bounds the matches in an export, and the kills.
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
		'daily', json((SELECT json_group_array(json_object(
			'day', date(day * 86400, 'unixepoch'), 'game', game, 'mode', mode, 'points', points, 'detail', detail, 'company', company))
			FROM daily_bests WHERE player = ?1)),
		'matches', json((SELECT json_group_array(json_object(
			'match_id', match_id, 'game', game, 'mode', mode, 'map', map, 'room', room, 'ended', datetime(e.ended, 'unixepoch'),
			'place', place, 'players', m.players, 'points', points, 'kills', kills, 'deaths', deaths,
			'won', won, 'left_early', left_early, 'rated', rated, 'rating_change', rating_change) ORDER BY e.ended DESC)
			FROM (SELECT * FROM entries WHERE player = ?1 ORDER BY ended DESC LIMIT ?2) e JOIN matches m ON m.id = match_id)),
		'kills', json((SELECT json_group_array(json_object(
			'match_id', match_id, 'time', datetime(time, 'unixepoch'), 'killer', killer.name, 'victim', victim.name) ORDER BY time DESC)
			FROM (SELECT * FROM kills WHERE killer = ?1 OR victim = ?1 ORDER BY time DESC LIMIT ?2) k
			LEFT JOIN players killer ON killer.id = k.killer LEFT JOIN players victim ON victim.id = k.victim)))
	FROM players WHERE id = ?1`

// Export returns what is stored of an account, as JSON with no secrets. It has the
// newest 20,000 matches, and as many kills and deaths.
func (s *Store) Export(ctx context.Context, id int64) (data []byte, err error) {
	if err = s.readers.QueryRowContext(ctx, exportQuery, id, maxExported).Scan(&data); errors.Is(err, sql.ErrNoRows) {
		err = errNoAccount
	}
	return data, err
}
