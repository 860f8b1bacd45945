-- +goose Up

-- When each setting was chosen, and when the account last removed one, in Unix microseconds.
-- A setting that waited on a stopped node of a cluster gives way to these.
ALTER TABLE settings ADD COLUMN chosen INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN setting_removed INTEGER NOT NULL DEFAULT 0;
