-- +goose Up

-- The accounts that were deleted, with those that had been merged into them. A row goes once the files
-- are wiped, unless it is own: a restore must not undo what the player asked for themselves.
-- Player 0 stands for all that was deleted before this table, which is still in the file's free space.
CREATE TABLE erasures (
    player INTEGER PRIMARY KEY,
    own    INTEGER NOT NULL DEFAULT 0,
    wiped  INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX erasures_to_wipe ON erasures (player) WHERE NOT wiped;
INSERT INTO erasures (player) SELECT 0 FROM sqlite_sequence WHERE name = 'players';

-- The bans of accounts that their players have deleted, by the hash of each device and of the name.
CREATE TABLE kept_bans (
    hash   TEXT NOT NULL,
    player INTEGER NOT NULL,
    until  INTEGER,
    PRIMARY KEY (hash, player)
) WITHOUT ROWID;

DROP VIEW active_bans;
CREATE VIEW active_bans AS
SELECT name, address, datetime(until, 'unixepoch') AS until, reason, newcomers
FROM (
    SELECT p.name, b.address, b.until, b.reason, b.spares > 0 AS newcomers FROM bans b LEFT JOIN players p ON p.id = b.player
    UNION ALL SELECT NULL, NULL, until, '', 0 FROM kept_bans GROUP BY player
) b
WHERE b.until IS NULL OR b.until > CAST(strftime('%s') AS INTEGER);

-- The accounts that each line of the admins' log names: the one that acted, and those that it is about.
CREATE TABLE admin_log_players (
    line   INTEGER NOT NULL REFERENCES admin_log ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    acted  INTEGER NOT NULL
);
CREATE INDEX admin_log_players_by_player ON admin_log_players (player);

-- Earlier lines have only names. Those that are no account's now cannot be told apart, unless an admin deleted it.
UPDATE admin_log AS l SET target = '(deleted)', detail = ''
FROM (SELECT target, max(id) AS id FROM admin_log WHERE action = 'delete' GROUP BY target) deleted
WHERE l.target = deleted.target AND l.id <= deleted.id AND l.action IN ('kick', 'ban', 'unban', 'mute', 'unmute', 'rename', 'delete');
INSERT INTO admin_log_players
SELECT l.id, p.id, 1 FROM admin_log l JOIN players p ON p.name = substr(l.admin, 1, instr(l.admin || ' ', ' ') - 1)
UNION ALL SELECT l.id, p.id, 0 FROM admin_log l JOIN players p ON p.name = l.target
WHERE l.action IN ('kick', 'ban', 'unban', 'mute', 'unmute')
UNION ALL SELECT l.id, p.id, 0 FROM admin_log l JOIN players p ON instr(l.detail || ' ', ' to ' || p.name || '. ') WHERE l.action = 'rename'
UNION ALL SELECT l.id, p.id, 0 FROM admin_log l JOIN players p ON instr(' ' || l.detail, ' ' || p.name || ' ')
WHERE l.action IN ('tournament drop', 'tournament award');

-- An admin's key stays in the log, since deleting an account must not hide what was done with it.
-- +goose StatementBegin
CREATE TRIGGER erase_player BEFORE DELETE ON players WHEN OLD.id NOT IN (SELECT player FROM merges)
BEGIN
    INSERT OR IGNORE INTO erasures (player) SELECT OLD.id UNION SELECT player FROM merges WHERE survivor = OLD.id;
    UPDATE admin_log SET admin = '(deleted)' || substr(admin, instr(admin || ' ', ' '))
    WHERE id IN (SELECT line FROM admin_log_players WHERE player = OLD.id AND acted);
    UPDATE admin_log SET target = iif(action LIKE 'tournament %', target, '(deleted)'), detail = ''
    WHERE id IN (SELECT line FROM admin_log_players WHERE player = OLD.id AND NOT acted);
END;
-- +goose StatementEnd

-- A file that the database did not know may have the name of anyone.
INSERT OR IGNORE INTO replay_players (replay, number) SELECT id, 0 FROM replays WHERE match_id IS NULL;
