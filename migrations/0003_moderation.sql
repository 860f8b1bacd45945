-- +goose Up

ALTER TABLE players ADD COLUMN mute_reason TEXT NOT NULL DEFAULT '';

-- A ban or a mute of an address spares the accounts whose id is at most spares.
-- That leaves guests, and the accounts made since.
ALTER TABLE bans ADD COLUMN spares INTEGER NOT NULL DEFAULT 0;

CREATE TABLE muted_addresses (
    address TEXT PRIMARY KEY,
    low     BLOB NOT NULL,
    high    BLOB NOT NULL,
    until   INTEGER,
    reason  TEXT NOT NULL,
    spares  INTEGER NOT NULL
);

DROP VIEW active_bans;
CREATE VIEW active_bans AS
SELECT p.name, b.address, datetime(b.until, 'unixepoch') AS until, b.reason, b.spares > 0 AS newcomers
FROM bans b LEFT JOIN players p ON p.id = b.player
WHERE b.until IS NULL OR b.until > CAST(strftime('%s') AS INTEGER);

-- A mute for good ends in the year 2200.
CREATE VIEW active_mutes AS
SELECT name, address, iif(until < 7258118400, datetime(until, 'unixepoch'), NULL) AS until, reason, newcomers
FROM (
    SELECT name, NULL AS address, muted_until AS until, mute_reason AS reason, 0 AS newcomers FROM players
    UNION ALL SELECT NULL, address, until, reason, spares > 0 FROM muted_addresses
) m
WHERE m.until > CAST(strftime('%s') AS INTEGER);

-- The limit of 64 settings used to hold only for each connection.
DELETE FROM settings WHERE (player, name) IN (
    SELECT player, name FROM (SELECT player, name, row_number() OVER (PARTITION BY player ORDER BY length(value), name) AS n FROM settings)
    WHERE n > 64);
