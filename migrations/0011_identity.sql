-- +goose Up

-- One row. id tells this database, and its copies, from any other. version tells a copy from
-- what has become of it since: a cluster's home raises it, to the time in microseconds.
CREATE TABLE identity (
    id      TEXT NOT NULL,
    version INTEGER NOT NULL
);

-- A database that has had accounts may have backups, which must get the same id when they
-- are migrated. So its id is the time at which it was made.
INSERT INTO identity VALUES (
    iif(EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'players'),
        (SELECT strftime('%Y%m%d%H%M%S', tstamp) FROM goose_db_version ORDER BY id LIMIT 1),
        lower(hex(randomblob(7)))),
    0);

-- Where each merged account has gone, for the results that still name it.
CREATE TABLE merges (
    player   INTEGER PRIMARY KEY,
    survivor INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
);
CREATE INDEX merges_by_survivor ON merges (survivor);
