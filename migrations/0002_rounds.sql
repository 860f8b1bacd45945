-- +goose Up

-- The room and its options are NULL in earlier matches, which did not keep them.
ALTER TABLE matches ADD COLUMN room TEXT;
ALTER TABLE matches ADD COLUMN bots TEXT;
ALTER TABLE matches ADD COLUMN seats INTEGER;
ALTER TABLE matches ADD COLUMN round_seconds INTEGER;

-- An earlier entry was rated if it met the rule of its day.
ALTER TABLE entries ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;
UPDATE entries AS e SET rated = 1
WHERE rating_change <> 0 OR player IS NOT NULL
    AND (SELECT public AND (finished OR e.left_early) FROM matches WHERE id = e.match_id)
    AND EXISTS (
        SELECT 1 FROM entries rival
        WHERE rival.match_id = e.match_id AND rival.player <> e.player AND rival.bot = e.bot
            AND (e.team = 0 OR rival.team <> e.team) AND NOT (e.left_early AND rival.left_early));

-- The board_ columns are what a leaderboard shows: public rooms only. They start
-- from what it showed before, so that nobody's figures drop.
ALTER TABLE totals ADD COLUMN rated_rounds INTEGER NOT NULL DEFAULT 0;
ALTER TABLE totals ADD COLUMN on_board INTEGER NOT NULL DEFAULT 0;
ALTER TABLE totals ADD COLUMN board_games INTEGER NOT NULL DEFAULT 0;
ALTER TABLE totals ADD COLUMN board_wins INTEGER NOT NULL DEFAULT 0;
ALTER TABLE totals ADD COLUMN board_kills INTEGER NOT NULL DEFAULT 0;
ALTER TABLE totals ADD COLUMN board_deaths INTEGER NOT NULL DEFAULT 0;
DROP INDEX totals_by_rank;
UPDATE totals AS t SET
    on_board = 1, board_games = games_played, board_wins = wins, board_kills = kills - bot_kills, board_deaths = deaths,
    -- Pruning may have taken the rounds that moved a rating.
    rated_rounds = max(rating <> 1000, (
        SELECT count(*) FROM entries e JOIN matches m ON m.id = e.match_id
        WHERE e.player = t.player AND e.rated AND m.game = t.game
            AND e.ended >= t.week AND e.ended < iif(t.week = 0, 1 << 62, t.week + 7 * 86400)));
CREATE INDEX totals_by_rank ON totals (week, game, bot, rated_rounds > 0 DESC, rating DESC, board_kills DESC, board_wins DESC, player)
WHERE on_board;

-- The duels won in about the last day, since a repeated win gains less.
CREATE TABLE recent_wins (
    winner INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    loser  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game   TEXT NOT NULL,
    time   INTEGER NOT NULL
);
CREATE INDEX recent_wins_by_pair ON recent_wins (winner, loser, game);
CREATE INDEX recent_wins_by_loser ON recent_wins (loser);
CREATE INDEX recent_wins_by_time ON recent_wins (time);

DROP VIEW match_results;
CREATE VIEW match_results AS
SELECT m.id AS match_id, m.game, m.mode, m.map, m.public, m.finished,
       datetime(m.started, 'unixepoch') AS started, datetime(m.ended, 'unixepoch') AS ended,
       p.name, e.bot, e.team, e.place, e.points, e.kills, e.deaths, e.won, e.left_early, e.rating_change,
       m.room, e.rated
FROM matches m
JOIN entries e ON e.match_id = m.id
LEFT JOIN players p ON p.id = e.player;
