-- +goose Up

-- player is told when other comes online.
CREATE TABLE follows (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    other  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (player, other)
) WITHOUT ROWID;
CREATE INDEX follows_by_other ON follows (other);
