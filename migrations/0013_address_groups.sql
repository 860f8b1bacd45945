-- +goose Up

-- One of 4,096 groups into which all addresses fall, so that one address cannot make
-- every tournament. It is 0 where there is no such limit, and once the tournament is done.
ALTER TABLE tournaments ADD COLUMN address_group INTEGER NOT NULL DEFAULT 0;
