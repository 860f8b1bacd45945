-- +goose Up

-- The options that have no column, such as a game's own, where they are not at their
-- defaults: 'apples=5 walls=off'.
ALTER TABLE rooms ADD COLUMN options TEXT NOT NULL DEFAULT '';
ALTER TABLE tournaments ADD COLUMN options TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD COLUMN options TEXT NOT NULL DEFAULT '';

DROP VIEW named_rooms;
CREATE VIEW named_rooms AS
SELECT r.name, r.game, r.mode, r.map, r.bots, r.seats, r.round_ms / 1000 AS round_seconds, r.listed, r.locked,
       p.name AS owner, datetime(r.used, 'unixepoch') AS used, r.options
FROM rooms r LEFT JOIN players p ON p.id = r.owner;

DROP VIEW match_results;
CREATE VIEW match_results AS
SELECT m.id AS match_id, m.game, m.mode, m.map, m.public, m.finished,
       datetime(m.started, 'unixepoch') AS started, datetime(m.ended, 'unixepoch') AS ended,
       p.name, e.bot, e.team, e.place, e.points, e.kills, e.deaths, e.won, e.left_early, e.rating_change,
       m.room, e.rated, m.tournament, r.id AS replay, m.options
FROM matches m
JOIN entries e ON e.match_id = m.id
LEFT JOIN players p ON p.id = e.player
LEFT JOIN replays r ON r.match_id = m.id;
