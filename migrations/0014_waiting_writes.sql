-- +goose Up

-- The number of the last queued write that was committed. Those that also waited in a file are not stored again.
CREATE TABLE queue_position (stored INTEGER NOT NULL);
INSERT INTO queue_position VALUES (0);

-- A line from another node of a cluster may come twice, with the same token.
ALTER TABLE admin_log ADD COLUMN token INTEGER;
CREATE UNIQUE INDEX admin_log_by_token ON admin_log (token) WHERE token IS NOT NULL;
