-- Tables hold times as Unix seconds. The views show them as UTC text.

-- +goose Up

-- AUTOINCREMENT, so that a result still queued for a deleted account can never
-- land on a new one.
CREATE TABLE players (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    name        TEXT NOT NULL,
    name_key    TEXT NOT NULL UNIQUE,
    bot         INTEGER NOT NULL DEFAULT 0,
    joined      INTEGER NOT NULL,
    last_seen   INTEGER NOT NULL,
    muted_until INTEGER
);

CREATE TABLE devices (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    player      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    kind        TEXT NOT NULL CHECK (kind IN ('key', 'token')),
    fingerprint TEXT NOT NULL,
    label       TEXT NOT NULL,
    added       INTEGER NOT NULL,
    UNIQUE (kind, fingerprint)
);
CREATE INDEX devices_by_player ON devices (player);

CREATE TABLE settings (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name   TEXT NOT NULL,
    value  TEXT NOT NULL,
    PRIMARY KEY (player, name)
) WITHOUT ROWID;

CREATE TABLE ignores (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    other  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (player, other)
) WITHOUT ROWID;
CREATE INDEX ignores_by_other ON ignores (other);

-- Running sums, so that a leaderboard reads a few index entries and pruning
-- changes nobody's record. week is the start of a UTC week, or 0 for all time.
CREATE TABLE totals (
    player       INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    week         INTEGER NOT NULL,
    game         TEXT NOT NULL,
    bot          INTEGER NOT NULL,
    games_played INTEGER NOT NULL,
    wins         INTEGER NOT NULL,
    kills        INTEGER NOT NULL,
    deaths       INTEGER NOT NULL,
    bot_kills    INTEGER NOT NULL,
    rating       INTEGER NOT NULL,
    PRIMARY KEY (player, week, game)
) WITHOUT ROWID;
CREATE INDEX totals_by_rank ON totals (week, game, bot, rating DESC, (kills - bot_kills) DESC, wins DESC, player);

CREATE TABLE matches (
    id       INTEGER PRIMARY KEY,
    game     TEXT NOT NULL,
    mode     TEXT NOT NULL,
    map      TEXT NOT NULL,
    public   INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    started  INTEGER NOT NULL,
    ended    INTEGER NOT NULL,
    players  INTEGER NOT NULL
);
CREATE INDEX matches_by_end ON matches (ended);

-- ended repeats the match's, so that a profile reads only its newest entries.
CREATE TABLE entries (
    match_id      INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    position      INTEGER NOT NULL,
    player        INTEGER REFERENCES players ON DELETE SET NULL,
    bot           INTEGER NOT NULL,
    ended         INTEGER NOT NULL,
    team          INTEGER NOT NULL,
    place         INTEGER NOT NULL,
    points        INTEGER NOT NULL,
    kills         INTEGER NOT NULL,
    deaths        INTEGER NOT NULL,
    won           INTEGER NOT NULL,
    left_early    INTEGER NOT NULL,
    rating_change INTEGER NOT NULL,
    PRIMARY KEY (match_id, position)
) WITHOUT ROWID;
CREATE INDEX entries_by_player ON entries (player, ended) WHERE player IS NOT NULL;

-- match_id is no foreign key: a kill is stored at once, its match at the end.
-- killer_bot is NULL when nobody made the kill.
CREATE TABLE kills (
    match_id   INTEGER NOT NULL,
    seq        INTEGER NOT NULL,
    time       INTEGER NOT NULL,
    game       TEXT NOT NULL,
    public     INTEGER NOT NULL,
    killer     INTEGER REFERENCES players ON DELETE SET NULL,
    killer_bot INTEGER,
    victim     INTEGER REFERENCES players ON DELETE SET NULL,
    victim_bot INTEGER NOT NULL,
    PRIMARY KEY (match_id, seq)
) WITHOUT ROWID;
CREATE INDEX kills_by_time ON kills (time);
CREATE INDEX kills_by_killer ON kills (killer) WHERE killer IS NOT NULL;
CREATE INDEX kills_by_victim ON kills (victim) WHERE victim IS NOT NULL;

-- low and high are the ends of address, as 4 or 16 bytes.
CREATE TABLE bans (
    player  INTEGER UNIQUE REFERENCES players ON DELETE CASCADE,
    address TEXT UNIQUE,
    low     BLOB,
    high    BLOB,
    until   INTEGER,
    reason  TEXT NOT NULL,
    CHECK ((player IS NULL) <> (address IS NULL))
);
CREATE INDEX bans_by_range ON bans (low) WHERE low IS NOT NULL;

CREATE TABLE admin_log (
    id     INTEGER PRIMARY KEY,
    time   INTEGER NOT NULL,
    admin  TEXT NOT NULL,
    action TEXT NOT NULL,
    target TEXT NOT NULL,
    detail TEXT NOT NULL
);

CREATE VIEW player_stats AS
SELECT p.name, t.game, t.games_played, t.wins, t.kills, t.deaths, t.bot_kills, t.rating,
       datetime(p.last_seen, 'unixepoch') AS last_seen
FROM totals t JOIN players p ON p.id = t.player
WHERE t.week = 0;

CREATE VIEW match_results AS
SELECT m.id AS match_id, m.game, m.mode, m.map, m.public, m.finished,
       datetime(m.started, 'unixepoch') AS started, datetime(m.ended, 'unixepoch') AS ended,
       p.name, e.bot, e.team, e.place, e.points, e.kills, e.deaths, e.won, e.left_early, e.rating_change
FROM matches m
JOIN entries e ON e.match_id = m.id
LEFT JOIN players p ON p.id = e.player;

CREATE VIEW kill_log AS
SELECT k.match_id, k.seq, datetime(k.time, 'unixepoch') AS time, k.game, k.public,
       killer.name AS killer, k.killer_bot, victim.name AS victim, k.victim_bot
FROM kills k
LEFT JOIN players killer ON killer.id = k.killer
LEFT JOIN players victim ON victim.id = k.victim;

CREATE VIEW active_bans AS
SELECT p.name, b.address, datetime(b.until, 'unixepoch') AS until, b.reason
FROM bans b LEFT JOIN players p ON p.id = b.player
WHERE b.until IS NULL OR b.until > CAST(strftime('%s') AS INTEGER);

CREATE VIEW admin_actions AS
SELECT datetime(time, 'unixepoch') AS time, admin, action, target, detail
FROM admin_log
ORDER BY id;
