-- +goose Up

-- Deaths are split as kills are. Those whose rows of kills have been pruned stay as they were counted.
ALTER TABLE totals ADD COLUMN bot_deaths INTEGER NOT NULL DEFAULT 0;

-- In a cooperative round, a death with no killer was to the game's own enemies.
UPDATE kills SET killer_bot = 1 WHERE killer_bot IS NULL AND match_id IN (SELECT id FROM matches WHERE cooperative);

UPDATE totals SET (bot_deaths, board_deaths) = (
    SELECT min(totals.deaths, count(*)),
           max(0, totals.board_deaths - count(*) FILTER (WHERE k.public AND (NOT k.victim_bot OR k.killer IS NULL)))
    FROM kills k
    WHERE k.victim = totals.player AND k.game = totals.game AND k.killer_bot AND k.killer IS NOT k.victim
        AND k.time >= totals.week AND k.time < iif(totals.week = 0, 1 << 62, totals.week + 7 * 86400))
WHERE deaths > 0;

DROP VIEW player_stats;
CREATE VIEW player_stats AS
SELECT p.name, t.game, t.games_played, t.wins, t.kills, t.deaths, t.bot_kills, t.rating,
       datetime(p.last_seen, 'unixepoch') AS last_seen, t.bot_deaths
FROM totals t JOIN players p ON p.id = t.player
WHERE t.week = 0;
