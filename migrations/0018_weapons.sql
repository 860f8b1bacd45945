-- +goose Up

-- Both stay NULL in the kills that were stored before.
ALTER TABLE kills ADD COLUMN weapon TEXT;
ALTER TABLE kills ADD COLUMN bounced INTEGER;

DROP VIEW kill_log;
CREATE VIEW kill_log AS
SELECT k.match_id, k.seq, datetime(k.time, 'unixepoch') AS time, k.game, k.public,
       killer.name AS killer, k.killer_bot, victim.name AS victim, k.victim_bot, k.weapon, k.bounced
FROM kills k
LEFT JOIN players killer ON killer.id = k.killer
LEFT JOIN players victim ON victim.id = k.victim;
