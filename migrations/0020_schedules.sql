-- +goose Up

-- schedule says when a tournament starts and repeats, and timing what has been done about that, both as JSON.
-- pending is set on one that is done, while it has yet to be repeated or its open room to be closed.
ALTER TABLE tournaments ADD COLUMN schedule TEXT NOT NULL DEFAULT '{}';
ALTER TABLE tournaments ADD COLUMN timing TEXT NOT NULL DEFAULT '{}';
ALTER TABLE tournaments ADD COLUMN pending INTEGER NOT NULL DEFAULT 0;
UPDATE tournaments SET timing = '{"announced":true}' WHERE state = 'done';
