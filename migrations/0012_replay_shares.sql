-- +goose Up

-- Whose share of the space a replay takes: ten bits of a hash of an address, from 1. Zero is nobody's.
ALTER TABLE replays ADD COLUMN address_group INTEGER NOT NULL DEFAULT 0;
CREATE INDEX replays_by_group ON replays (address_group, tournament, ended, match_id);
