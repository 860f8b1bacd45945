package store

import "context"

// InListedTournament reports whether a replay is of a round of a tournament that anyone can find.
func (s *Store) InListedTournament(ctx context.Context, replay string) (listed bool, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT EXISTS (
		SELECT 1 FROM replays r JOIN matches m ON m.id = r.match_id JOIN tournaments t ON t.id = m.room_id AND t.name = m.tournament
		WHERE r.id = ? AND NOT t.unlisted)`, replay).Scan(&listed)
	return listed, err
}
