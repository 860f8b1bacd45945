-- +goose Up

-- Each account's best runs. A row with a day is on that day's board, and one with only rules is on
-- the lasting board of its map. One with neither is the best of all days in a daily mode.
-- rules is a fingerprint of how the mode played, or 0. milliseconds is 0 unless the mode is timed.
-- medal is 0 for none, and 1 to 3 for bronze to gold. record says that the run led its board when it was made.
-- track is the run's ghost.
CREATE TABLE bests (
    player       INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day          INTEGER NOT NULL,
    game         TEXT NOT NULL,
    mode         TEXT NOT NULL,
    map          TEXT NOT NULL DEFAULT '',
    rules        INTEGER NOT NULL DEFAULT 0,
    bot          INTEGER NOT NULL,
    points       INTEGER NOT NULL,
    milliseconds INTEGER NOT NULL DEFAULT 0,
    medal        INTEGER NOT NULL DEFAULT 0,
    detail       TEXT NOT NULL,
    company      INTEGER NOT NULL,
    ended        INTEGER NOT NULL,
    record       INTEGER NOT NULL DEFAULT 0,
    track        BLOB,
    UNIQUE (player, day, game, mode, map, rules)
);

-- A guest's best run on each board, until they take a name. result is a round.Result with no name in it,
-- and saved is in microseconds.
CREATE TABLE guest_runs (
    guest        INTEGER NOT NULL,
    board        TEXT NOT NULL,
    points       INTEGER NOT NULL,
    milliseconds INTEGER NOT NULL,
    saved        INTEGER NOT NULL,
    result       TEXT NOT NULL,
    UNIQUE (guest, board)
);
CREATE INDEX guest_runs_by_time ON guest_runs (saved);

INSERT INTO bests (player, day, game, mode, bot, points, detail, company, ended)
SELECT player, day, game, mode, bot, points, detail, company, ended FROM daily_bests;

INSERT INTO bests (player, day, game, mode, bot, points, detail, company, ended)
SELECT player, 0, game, mode, bot, max(points), detail, company, ended FROM daily_bests GROUP BY player, game, mode;

DROP VIEW daily_scores;
DROP TABLE daily_bests;

CREATE INDEX bests_by_rank ON bests (day, game, mode, map, rules, bot, milliseconds, points DESC, ended, player);
CREATE INDEX records_by_time ON bests (ended) WHERE record;

CREATE VIEW daily_scores AS
SELECT date(d.day * 86400, 'unixepoch') AS day, d.game, d.mode, p.name, d.bot, d.points, d.detail, d.company,
       datetime(d.ended, 'unixepoch') AS ended
FROM bests d JOIN players p ON p.id = d.player WHERE d.day > 0;

CREATE VIEW personal_bests AS
SELECT p.name, b.bot, b.game, b.mode AS best, iif(b.milliseconds, b.milliseconds / 1000.0, b.points) AS value,
       b.mode, nullif(b.map, '') AS map, b.points, nullif(b.milliseconds, 0) / 1000.0 AS seconds,
       CASE b.medal WHEN 1 THEN 'bronze' WHEN 2 THEN 'silver' WHEN 3 THEN 'gold' END AS medal,
       nullif(b.rules, 0) AS rules, datetime(b.ended, 'unixepoch') AS ended
FROM bests b JOIN players p ON p.id = b.player WHERE b.day = 0
UNION ALL
SELECT p.name, p.bot, game.key, best.value ->> 'name', best.value ->> 'value', NULL, NULL, NULL, NULL, NULL, NULL, NULL
FROM progress JOIN players p ON p.id = account, json_each(progress.record, '$.games') game, json_each(game.value, '$.bests') best;
