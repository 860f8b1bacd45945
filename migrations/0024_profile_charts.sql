-- +goose Up

-- A JSON object of a round's figures, such as {"accuracy":"42%"}. One that is about another player has
-- the position of their entry, and not their name. It is NULL in the entries that were stored before.
ALTER TABLE entries ADD COLUMN figures TEXT;

CREATE VIEW match_figures AS
SELECT m.id AS match_id, m.game, m.mode, m.map, m.public, datetime(m.ended, 'unixepoch') AS ended, p.name, e.bot, f.key AS figure,
       iif(f.type = 'integer', (
           SELECT other.name FROM entries about JOIN players other ON other.id = about.player
           WHERE about.match_id = e.match_id AND about.position = f.value), f.value) AS value,
       iif(f.type = 'text' AND f.value GLOB '[0-9]*' AND rtrim(f.value, '%') NOT GLOB '*[^0-9.]*', CAST(f.value AS NUMERIC), NULL) AS number
FROM matches m
JOIN entries e ON e.match_id = m.id
LEFT JOIN players p ON p.id = e.player
LEFT JOIN json_each(e.figures) f
WHERE f.key IS NOT NULL OR e.figures IS NULL;

-- The next three tables are kept up as results come, so that a profile reads no more for many rounds than for few.

-- A point is one round at first. Neighbours are joined once a series has too many.
CREATE TABLE chart_points (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game   TEXT NOT NULL,
    series TEXT NOT NULL,
    ended  INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    value  REAL NOT NULL
);
CREATE INDEX chart_points_by_series ON chart_points (player, game, series, ended);

-- An earlier rating is today's, less all the changes since.
INSERT INTO chart_points
SELECT player, game, 'rating', ended, rounds, rating FROM (
    SELECT player, game, ended, count(*) AS rounds, rating, max(number) AS number FROM (
        SELECT e.player, m.game, e.ended, row_number() OVER played AS number, ntile(100) OVER played AS point,
               t.rating - coalesce(sum(e.rating_change) OVER (played ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING), 0) AS rating
        FROM entries e JOIN matches m ON m.id = e.match_id JOIN totals t ON t.player = e.player AND t.week = 0 AND t.game = m.game
        WHERE e.rated
        WINDOW played AS (PARTITION BY e.player, m.game ORDER BY e.ended, e.match_id))
    GROUP BY player, game, point)
ORDER BY player, game, number;

CREATE TABLE weapon_totals (
    player  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game    TEXT NOT NULL,
    weapon  TEXT NOT NULL,
    kills   INTEGER NOT NULL,
    bounced INTEGER NOT NULL,
    PRIMARY KEY (player, game, weapon)
) WITHOUT ROWID;

INSERT INTO weapon_totals
SELECT killer, game, weapon, count(*), sum(bounced) FROM kills WHERE killer IS NOT NULL AND weapon IS NOT NULL AND killer IS NOT victim GROUP BY 1, 2, 3;

-- Each pair has a row for either player. Rounds in private rooms are counted apart, since strangers are not told of them.
CREATE TABLE rivalries (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game   TEXT NOT NULL,
    rival  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    public INTEGER NOT NULL,
    wins   INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws  INTEGER NOT NULL,
    kills  INTEGER NOT NULL,
    deaths INTEGER NOT NULL,
    ended  INTEGER NOT NULL,
    PRIMARY KEY (player, game, rival, public)
) WITHOUT ROWID;
CREATE INDEX rivalries_by_rival ON rivalries (rival);

-- When someone came or left was not kept. So a round counts if both finished it, or if one forfeited a rated round.
INSERT INTO rivalries
SELECT player, game, rival, public, sum(lead > 0), sum(lead < 0), sum(lead = 0), sum(kills), sum(deaths), max(ended) FROM (
    SELECT a.player, m.game, b.player AS rival, m.public, m.ended,
           coalesce(nullif(b.left_early - a.left_early, 0), nullif(a.won - b.won, 0), b.place - a.place) AS lead,
           (SELECT count(*) FROM kills WHERE match_id = m.id AND +killer = a.player AND +victim = b.player) AS kills,
           (SELECT count(*) FROM kills WHERE match_id = m.id AND +killer = b.player AND +victim = a.player) AS deaths
    FROM matches m JOIN entries a ON a.match_id = m.id JOIN entries b ON b.match_id = m.id
    WHERE NOT m.cooperative AND a.player <> b.player AND a.bot = b.bot AND (a.team = 0 OR a.team <> b.team)
        AND iif(a.left_early OR b.left_early, a.left_early <> b.left_early AND a.rated AND b.rated, m.finished))
GROUP BY player, game, rival, public;

CREATE VIEW head_to_head AS
SELECT p.name, other.name AS rival, r.game, sum(r.wins + r.losses + r.draws) AS rounds, sum(r.wins) AS wins, sum(r.losses) AS losses, sum(r.draws) AS draws,
       sum(r.kills) AS kills, sum(r.deaths) AS deaths, datetime(max(r.ended), 'unixepoch') AS last_played
FROM rivalries r JOIN players p ON p.id = r.player JOIN players other ON other.id = r.rival
GROUP BY r.player, r.game, r.rival;
