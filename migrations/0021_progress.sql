-- +goose Up

-- A guest's row has a negative player and no account. The record is a progress.Record, and saved is in microseconds.
CREATE TABLE progress (
    player  INTEGER PRIMARY KEY,
    account INTEGER UNIQUE REFERENCES players ON DELETE CASCADE,
    saved   INTEGER NOT NULL,
    record  TEXT NOT NULL
);
CREATE INDEX progress_of_guests ON progress (saved) WHERE player < 0;

-- Whoever has won a round keeps the normal bots that they are used to.
INSERT INTO progress (player, account, saved, record)
SELECT player, player, 0, json_object('games', json_group_object(game, json_object('skill', iif(wins > 0, 3, 0))))
FROM totals WHERE week = 0 AND NOT bot GROUP BY player;

-- Days in a row have the same difference from their position in a player's list of days.
WITH days AS (SELECT DISTINCT player, ended / 86400 AS day FROM entries WHERE player IS NOT NULL),
numbered AS (SELECT player, day, day - row_number() OVER (PARTITION BY player ORDER BY day) AS run FROM days),
runs AS (SELECT player, min(day) AS since, max(day) AS until FROM numbered GROUP BY player, run),
streaks AS (SELECT player, max(since) AS since, max(until) AS until, max(until - since + 1) AS longest FROM runs GROUP BY player)
UPDATE progress SET record = json_set(record, '$.days', json_object('first', since, 'last', until, 'longest', longest))
FROM streaks WHERE streaks.player = progress.player;
