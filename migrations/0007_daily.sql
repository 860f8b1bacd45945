-- +goose Up

ALTER TABLE matches ADD COLUMN cooperative INTEGER NOT NULL DEFAULT 0;

-- Each account's best run of a day in a daily mode. day counts from 1970 in UTC,
-- company is how many played the round, and detail is its first figure, such as "wave 7".
CREATE TABLE daily_bests (
    player  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day     INTEGER NOT NULL,
    game    TEXT NOT NULL,
    mode    TEXT NOT NULL,
    bot     INTEGER NOT NULL,
    points  INTEGER NOT NULL,
    detail  TEXT NOT NULL,
    company INTEGER NOT NULL,
    ended   INTEGER NOT NULL,
    PRIMARY KEY (player, day, game, mode)
) WITHOUT ROWID;
CREATE INDEX daily_bests_by_rank ON daily_bests (day, game, mode, bot, points DESC, ended, player);

CREATE VIEW daily_scores AS
SELECT date(d.day * 86400, 'unixepoch') AS day, d.game, d.mode, p.name, d.bot, d.points, d.detail, d.company,
       datetime(d.ended, 'unixepoch') AS ended
FROM daily_bests d JOIN players p ON p.id = d.player;
