-- +goose Up

-- What waits for an account: direct messages, whose kind is empty, and notices. A notice's text
-- follows its sender's name. A guest has no ID that lasts, so theirs is kept as a name.
CREATE TABLE inbox (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    sender INTEGER REFERENCES players ON DELETE CASCADE,
    guest  TEXT NOT NULL,
    kind   TEXT NOT NULL,
    text   TEXT NOT NULL,
    action TEXT NOT NULL,
    sent   INTEGER NOT NULL, -- in microseconds
    seen   INTEGER           -- when a notice was first shown
);
CREATE INDEX inbox_by_player ON inbox (player);
CREATE INDEX inbox_by_sender ON inbox (sender);

-- The lines that a newcomer to the lobby is shown.
CREATE TABLE lobby_chat (
    sender INTEGER REFERENCES players ON DELETE CASCADE,
    guest  TEXT NOT NULL,
    bot    INTEGER NOT NULL,
    text   TEXT NOT NULL,
    sent   INTEGER NOT NULL -- in microseconds
);
