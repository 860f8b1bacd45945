-- +goose Up

-- What names look like, so that no new one passes for another. The server fills it
-- in for earlier accounts. until is NULL for a present name, and otherwise the end
-- of the time for which a former one is held.
CREATE TABLE name_looks (
    look   TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    until  INTEGER,
    PRIMARY KEY (look, player)
) WITHOUT ROWID;
CREATE INDEX name_looks_by_player ON name_looks (player);

-- device made the code or last used it. Removing that device voids the code, which it knows.
CREATE TABLE recovery_codes (
    player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    device INTEGER NOT NULL UNIQUE REFERENCES devices ON DELETE CASCADE,
    hash   TEXT NOT NULL UNIQUE
);
