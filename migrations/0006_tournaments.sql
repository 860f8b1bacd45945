-- +goose Up

-- A name may be used again once its tournament is done. bracket is the matches, as JSON.
CREATE TABLE tournaments (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    name          TEXT NOT NULL,
    organiser     INTEGER REFERENCES players ON DELETE SET NULL,
    game          TEXT NOT NULL,
    mode          TEXT NOT NULL,
    map           TEXT NOT NULL,
    seats         INTEGER NOT NULL,
    round_ms      INTEGER NOT NULL,
    format        TEXT NOT NULL,
    best_of       INTEGER NOT NULL,
    unlisted      INTEGER NOT NULL,
    rated         INTEGER NOT NULL,
    created       INTEGER NOT NULL,
    changed       INTEGER NOT NULL,
    version       INTEGER NOT NULL DEFAULT 0,
    state         TEXT NOT NULL DEFAULT 'open',
    paused        INTEGER NOT NULL DEFAULT 0,
    cancelled     INTEGER NOT NULL DEFAULT 0,
    bracket       TEXT NOT NULL DEFAULT 'null'
);
CREATE INDEX tournaments_by_name ON tournaments (name);
CREATE INDEX tournaments_by_state ON tournaments (state);
CREATE INDEX tournaments_by_organiser ON tournaments (organiser) WHERE organiser IS NOT NULL;

-- number is the order of entry. seed, place, wins and losses follow from the bracket,
-- and are NULL until the start.
CREATE TABLE entrants (
    tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number     INTEGER NOT NULL,
    player     INTEGER REFERENCES players ON DELETE SET NULL,
    bot        INTEGER NOT NULL,
    dropped    INTEGER NOT NULL,
    seed       INTEGER,
    place      INTEGER,
    wins       INTEGER,
    losses     INTEGER,
    PRIMARY KEY (tournament, number),
    UNIQUE (player, tournament)
) WITHOUT ROWID;

ALTER TABLE matches ADD COLUMN tournament TEXT;
CREATE INDEX matches_by_tournament ON matches (tournament) WHERE tournament IS NOT NULL;

DROP VIEW match_results;
CREATE VIEW match_results AS
SELECT m.id AS match_id, m.game, m.mode, m.map, m.public, m.finished,
       datetime(m.started, 'unixepoch') AS started, datetime(m.ended, 'unixepoch') AS ended,
       p.name, e.bot, e.team, e.place, e.points, e.kills, e.deaths, e.won, e.left_early, e.rating_change,
       m.room, e.rated, m.tournament
FROM matches m
JOIN entries e ON e.match_id = m.id
LEFT JOIN players p ON p.id = e.player;

CREATE VIEW tournament_results AS
SELECT t.id AS tournament_id, t.name AS tournament, t.game, t.format, t.state, t.cancelled,
       datetime(t.created, 'unixepoch') AS created,
       p.name, e.bot, e.seed, e.place, e.wins, e.losses, e.dropped
FROM tournaments t
JOIN entrants e ON e.tournament = t.id
LEFT JOIN players p ON p.id = e.player;

CREATE VIEW tournament_matches AS
SELECT t.id AS tournament_id, t.name AS tournament, m.key + 1 AS number, json_extract(m.value, '$.stage') AS stage,
       t.name || '.' || (m.key + 1) AS room, json_extract(m.value, '$.decision') AS decision,
       p.name, e.seed, coalesce(json_extract(part.value, '$.score'), 0) AS score,
       coalesce(json_extract(part.value, '$.tie_break'), 0) AS tie_break,
       coalesce(json_extract(part.value, '$.won'), 0) AS won, coalesce(json_extract(part.value, '$.out'), 0) AS forfeited
FROM tournaments t, json_each(t.bracket) m, json_each(m.value, '$.players') part
JOIN entrants e ON e.tournament = t.id AND e.seed = json_extract(part.value, '$.seed')
LEFT JOIN players p ON p.id = e.player;
