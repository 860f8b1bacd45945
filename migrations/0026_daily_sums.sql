-- +goose Up

-- Sums for the host's charts, which would otherwise read every kill. day is a UTC date, as text.

-- A visit counts in the hour in which it began. first_today is the part of players that had not come earlier that day.
CREATE TABLE visit_sums (
    day         TEXT NOT NULL,
    hour        INTEGER NOT NULL,
    client      TEXT NOT NULL,
    visits      INTEGER NOT NULL,
    returned    INTEGER NOT NULL,
    not_alone   INTEGER NOT NULL,
    met         INTEGER NOT NULL,
    guests      INTEGER NOT NULL,
    players     INTEGER NOT NULL,
    first_today INTEGER NOT NULL,
    new_players INTEGER NOT NULL,
    UNIQUE (day, hour, client)
);

-- hours has a bit for each hour of the day in which the account came or played.
CREATE TABLE player_days (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day    TEXT NOT NULL,
    hours  INTEGER NOT NULL,
    UNIQUE (player, day)
);

CREATE VIEW visits_by_day AS
SELECT day, client, sum(visits) AS visits, sum(visits - returned) AS new_visits, sum(returned) AS returning_visits,
       sum(not_alone) AS not_alone, sum(met) AS met, sum(first_today) AS players, sum(new_players) AS new_players, sum(guests) AS guests
FROM visit_sums GROUP BY day, client;

CREATE VIEW visits_by_hour AS
SELECT day, (strftime('%w', day) + 6) % 7 AS weekday, hour, client, visits, players, guests FROM visit_sums;

CREATE VIEW account_days AS
SELECT p.name, d.day FROM player_days d JOIN players p ON p.id = d.player;

-- These two are for admins' queries, which know only the views' names and times.
CREATE INDEX players_by_name ON players (name);
CREATE INDEX players_by_joining ON players (datetime(joined, 'unixepoch'));

-- Only a round counts as coming back, since a page that is left open is seen again with nobody there.
CREATE VIEW accounts AS
SELECT p.id, p.name, p.bot, datetime(p.joined, 'unixepoch') AS joined, datetime(p.last_seen, 'unixepoch') AS last_seen,
       EXISTS (SELECT 1 FROM entries WHERE player = p.id AND ended >= p.joined + 12 * 3600) AS came_back,
       (SELECT nullif(count(*), 0) FROM player_days WHERE player = p.id) AS days_visited,
       (SELECT coalesce(sum(games_played), 0) FROM totals WHERE player = p.id AND week = 0) AS games_played,
       EXISTS (SELECT 1 FROM bans WHERE player = p.id AND (until IS NULL OR until > CAST(strftime('%s') AS INTEGER))) AS banned,
       EXISTS (SELECT 1 FROM settings WHERE player = p.id AND name = 'presence' AND value = 'offline') AS appears_offline
FROM players p;

-- The seconds of play, without pauses. It is NULL in the matches that were stored before.
ALTER TABLE matches ADD COLUMN played INTEGER;

-- Triggers keep the next two tables, so they agree with the rows however those are written.

-- weapon is empty where the kill's is NULL. bounced is NULL if no kill of the sum has kept that.
CREATE TABLE kill_sums (
    day       TEXT NOT NULL,
    game      TEXT NOT NULL,
    weapon    TEXT NOT NULL,
    kills     INTEGER NOT NULL,
    bounced   INTEGER,
    by_people INTEGER NOT NULL,
    UNIQUE (day, game, weapon)
);

INSERT INTO kill_sums
SELECT date(time, 'unixepoch'), game, coalesce(weapon, ''), count(*), sum(bounced), sum(killer_bot IS 0) FROM kills GROUP BY 1, 2, 3;

-- +goose StatementBegin
CREATE TRIGGER sum_kill AFTER INSERT ON kills
BEGIN
    INSERT INTO kill_sums VALUES (date(NEW.time, 'unixepoch'), NEW.game, coalesce(NEW.weapon, ''), 1, NEW.bounced, NEW.killer_bot IS 0)
    ON CONFLICT (day, game, weapon) DO UPDATE SET
        kills = kills + 1, bounced = coalesce(bounced + excluded.bounced, bounced, excluded.bounced), by_people = by_people + excluded.by_people;
END;
-- +goose StatementEnd

CREATE VIEW weapons_by_day AS
SELECT day, game, nullif(weapon, '') AS weapon, kills, bounced, by_people FROM kill_sums;

CREATE TABLE round_sums (
    day         TEXT NOT NULL,
    game        TEXT NOT NULL,
    mode        TEXT NOT NULL,
    map         TEXT NOT NULL,
    rounds      INTEGER NOT NULL,
    seconds     INTEGER NOT NULL,
    people      INTEGER NOT NULL DEFAULT 0,
    left_early  INTEGER NOT NULL DEFAULT 0,
    people_wins INTEGER NOT NULL DEFAULT 0,
    bot_wins    INTEGER NOT NULL DEFAULT 0,
    blue_wins   INTEGER NOT NULL DEFAULT 0,
    red_wins    INTEGER NOT NULL DEFAULT 0,
    UNIQUE (day, game, mode, map)
);

INSERT INTO round_sums
SELECT date(ended, 'unixepoch'), game, mode, map, count(*), sum(ended - started), total(people), total(left_early),
       total(people_wins), total(bot_wins), total(blue AND NOT cooperative), total(red AND NOT cooperative)
FROM matches LEFT JOIN (
    SELECT match_id, sum(NOT bot) AS people, sum(left_early AND NOT bot) AS left_early, max(won AND NOT bot) AS people_wins,
           max(won) - max(won AND NOT bot) AS bot_wins, max(won AND team = 1) AS blue, max(won AND team = 2) AS red
    FROM entries GROUP BY match_id) ON match_id = id
GROUP BY 1, 2, 3, 4;

-- +goose StatementBegin
CREATE TRIGGER sum_match AFTER INSERT ON matches
BEGIN
    INSERT INTO round_sums (day, game, mode, map, rounds, seconds)
    VALUES (date(NEW.ended, 'unixepoch'), NEW.game, NEW.mode, NEW.map, 1, coalesce(NEW.played, NEW.ended - NEW.started))
    ON CONFLICT (day, game, mode, map) DO UPDATE SET rounds = rounds + 1, seconds = seconds + excluded.seconds;
END;
-- +goose StatementEnd

-- A team's win is counted with its first winner. A round is the bots' until a person is among its winners.
-- +goose StatementBegin
CREATE TRIGGER sum_entry AFTER INSERT ON entries WHEN NEW.won OR NOT NEW.bot
BEGIN
    UPDATE round_sums SET
        people = people + (NOT NEW.bot), left_early = left_early + (NEW.left_early AND NOT NEW.bot),
        (people_wins, bot_wins) = (
            SELECT people_wins + (NOT NEW.bot AND total(NOT e.bot) = 1), bot_wins + (count(*) = 1) - (NOT NEW.bot AND total(NOT e.bot) = 1)
            FROM entries e WHERE NEW.won AND e.match_id = NEW.match_id AND e.won),
        (blue_wins, red_wins) = (
            SELECT blue_wins + (count(*) = 1 AND NEW.team = 1), red_wins + (count(*) = 1 AND NEW.team = 2)
            FROM matches m JOIN entries e ON e.match_id = m.id
            WHERE NEW.won AND m.id = NEW.match_id AND NOT m.cooperative AND e.won AND e.team = NEW.team)
    WHERE (day, game, mode, map) = (SELECT date(ended, 'unixepoch'), game, mode, map FROM matches WHERE id = NEW.match_id);
END;
-- +goose StatementEnd

CREATE VIEW rounds_by_day AS
SELECT day, game, mode, map, rounds, seconds, people, left_early, people_wins, bot_wins, blue_wins, red_wins FROM round_sums;

-- One row: the start of the last week whose summary has gone to the webhooks.
CREATE TABLE last_summary (week INTEGER NOT NULL);
INSERT INTO last_summary VALUES (0);
