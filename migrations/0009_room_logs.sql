-- +goose Up

-- Each open room of a single server has a log, from which it goes on after a restart or a crash.
-- An entry's format is 'entry', except for what was saved before this table: a 'room', or only its 'result'.
CREATE TABLE room_logs (
    id     INTEGER PRIMARY KEY,
    log    INTEGER NOT NULL,
    format TEXT NOT NULL DEFAULT 'entry',
    entry  BLOB NOT NULL
);
CREATE INDEX room_logs_by_log ON room_logs (log);

INSERT INTO room_logs (log, format, entry)
SELECT rowid, iif(room IS NULL, 'result', 'room'), coalesce(room, cut_short) FROM saved_rooms WHERE coalesce(room, cut_short) IS NOT NULL;

DROP TABLE saved_rooms;
