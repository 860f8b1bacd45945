-- +goose Up

-- Each row is a file in the folder replays. match_id is NULL for one that was found there.
CREATE TABLE replays (
    id         TEXT PRIMARY KEY,
    match_id   INTEGER UNIQUE,
    ended      INTEGER NOT NULL,
    bytes      INTEGER NOT NULL,
    tournament INTEGER NOT NULL
);
CREATE INDEX replays_by_turn ON replays (tournament, ended, match_id);

-- Whose name stands at each number in a file. With no player, it is still to be erased.
CREATE TABLE replay_players (
    replay TEXT NOT NULL REFERENCES replays ON DELETE CASCADE,
    number INTEGER NOT NULL,
    player INTEGER REFERENCES players ON DELETE SET NULL,
    PRIMARY KEY (replay, number)
) WITHOUT ROWID;
CREATE INDEX replay_players_by_player ON replay_players (player);

DROP VIEW match_results;
CREATE VIEW match_results AS
SELECT m.id AS match_id, m.game, m.mode, m.map, m.public, m.finished,
       datetime(m.started, 'unixepoch') AS started, datetime(m.ended, 'unixepoch') AS ended,
       p.name, e.bot, e.team, e.place, e.points, e.kills, e.deaths, e.won, e.left_early, e.rating_change,
       m.room, e.rated, m.tournament, r.id AS replay
FROM matches m
JOIN entries e ON e.match_id = m.id
LEFT JOIN players p ON p.id = e.player
LEFT JOIN replays r ON r.match_id = m.id;
