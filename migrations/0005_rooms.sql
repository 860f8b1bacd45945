-- +goose Up

-- A named room. id tells it from earlier rooms of that name. maker, which is 0 for
-- a guest, and address are whom it is counted against. admitted and barred are JSON.
CREATE TABLE rooms (
    name        TEXT PRIMARY KEY,
    id          INTEGER NOT NULL,
    game        TEXT NOT NULL,
    mode        TEXT NOT NULL,
    map         TEXT NOT NULL,
    bots        TEXT NOT NULL,
    bot_count   INTEGER NOT NULL,
    seats       INTEGER NOT NULL,
    round_ms    INTEGER NOT NULL,
    listed      INTEGER NOT NULL,
    owner       INTEGER REFERENCES players ON DELETE SET NULL,
    maker       INTEGER NOT NULL,
    address     TEXT NOT NULL,
    used        INTEGER NOT NULL,
    locked      INTEGER NOT NULL,
    admitted    TEXT NOT NULL,
    barred      TEXT NOT NULL,
    score_since INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX rooms_by_owner ON rooms (owner) WHERE owner IS NOT NULL;

ALTER TABLE matches ADD COLUMN room_id INTEGER;
CREATE INDEX matches_by_room ON matches (room, room_id) WHERE room IS NOT NULL;

-- What a guest or a built-in bot was called.
ALTER TABLE entries ADD COLUMN alias TEXT;

-- A room as the server left it when it stopped. The next start takes room out. If a
-- round was in play, cut_short stays until that round has a result.
CREATE TABLE saved_rooms (
    match_id  INTEGER UNIQUE,
    room      BLOB,
    cut_short BLOB
);

CREATE VIEW named_rooms AS
SELECT r.name, r.game, r.mode, r.map, r.bots, r.seats, r.round_ms / 1000 AS round_seconds, r.listed, r.locked,
       p.name AS owner, datetime(r.used, 'unixepoch') AS used
FROM rooms r LEFT JOIN players p ON p.id = r.owner;
