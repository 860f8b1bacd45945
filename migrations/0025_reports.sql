-- +goose Up

-- An admin removes a line by its ID.
ALTER TABLE lobby_chat ADD COLUMN line TEXT NOT NULL DEFAULT '';
UPDATE lobby_chat SET line = lower(hex(randomblob(3)));
ALTER TABLE inbox ADD COLUMN line TEXT NOT NULL DEFAULT '';
UPDATE inbox SET line = lower(hex(randomblob(3))) WHERE kind = '';

-- What was lately said in the lobby and in public rooms. Here and in reports, a person is an account, or
-- else a guest's ID and name. Unless it is a cluster's, a guest's ID is void after a restart.
CREATE TABLE chat_log (
    line       TEXT NOT NULL,
    sent       INTEGER NOT NULL, -- in microseconds
    speaker    INTEGER REFERENCES players ON DELETE CASCADE,
    guest      INTEGER NOT NULL,
    said_as    TEXT NOT NULL,    -- the name then, by which someone who has since taken another is reported
    room       TEXT NOT NULL,    -- empty for the lobby
    text       TEXT NOT NULL,
    hidden     INTEGER NOT NULL DEFAULT 0 -- by a ban of the speaker's address
);
CREATE INDEX chat_log_by_speaker ON chat_log (speaker, guest);
CREATE INDEX chat_log_by_time ON chat_log (sent);
INSERT INTO chat_log SELECT line, sent, sender, 0, guest, '', text, 0 FROM lobby_chat;

CREATE TABLE reports (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    sent           INTEGER NOT NULL, -- in microseconds
    reporter       INTEGER REFERENCES players ON DELETE CASCADE,
    reporter_guest INTEGER NOT NULL,
    reporter_name  TEXT NOT NULL,
    reported       INTEGER REFERENCES players ON DELETE CASCADE,
    reported_guest INTEGER NOT NULL,
    reported_name  TEXT NOT NULL,
    reason         TEXT NOT NULL,
    match_id       INTEGER,          -- of a round that may still be in play
    closed         INTEGER
);
CREATE INDEX reports_by_reporter ON reports (reporter, reporter_guest);
CREATE INDEX reports_by_reported ON reports (reported, reported_guest);
CREATE INDEX reports_by_state ON reports (closed, match_id);

-- Copies of what the reported player said, which outlast the chat's own limits.
CREATE TABLE report_lines (
    report  INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
    line    TEXT NOT NULL,
    sent    INTEGER NOT NULL, -- in microseconds
    channel TEXT NOT NULL,
    room    TEXT NOT NULL,
    text    TEXT NOT NULL
);
CREATE INDEX report_lines_by_report ON report_lines (report);

-- At most one row: an admin's message of the day, and what --motd said when they set it.
CREATE TABLE motd (
    text TEXT NOT NULL,
    flag TEXT NOT NULL
);
