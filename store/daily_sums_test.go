package store

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/sim"
)

func TestAnAccountCountsOnceADayAndOnceAnHour(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, old, bob := f.person("ann"), f.person("old"), f.person("bob")
	monday := time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)
	_, err := f.admin.Exec(`UPDATE players SET joined = ?`, monday.Unix())
	check(t, err)
	visit := func(who Party, client string, hour int) {
		began := monday.Add(time.Duration(hour) * time.Hour).In(time.FixedZone("", -5*3600))
		f.CountVisit(VisitCount{Began: began, Client: client, Arrived: true, Returning: hour > 1, Player: who.ID})
	}
	visit(ann, "ssh", 1)
	visit(ann, "web", 24) // a node that was cut off tells of earlier visits later
	visit(ann, "web", 1)
	visit(ann, "web", 23)
	visit(old, "ssh", 23)
	visit(old, "ssh", 48)
	visit(bob, "ssh", 48)
	const days = `SELECT day, client, visits, new_visits, returning_visits, players, new_players FROM visits_by_day`
	counted := []string{"2024-01-01|ssh|2|1|1|2|2", "2024-01-01|web|2|1|1|0|0", "2024-01-02|web|1|0|1|1|0", "2024-01-03|ssh|2|0|2|2|0"}
	f.expect(days, counted...)
	f.expect(`SELECT weekday, hour, sum(players) FROM visits_by_hour GROUP BY 1, 2`, "0|1|1", "0|23|2", "1|0|1", "2|0|2")

	check(t, f.Merge(t.Context(), old.ID, ann.ID))
	check(t, f.Delete(t.Context(), bob.ID))
	f.expect(days, counted...)
	f.expect(`SELECT name, days_visited, came_back, games_played, banned FROM accounts`, "ann|3|0|0|0")
	exported, err := f.Export(t.Context(), ann.ID)
	if want := `"visits":[{"day":"2024-01-01","hours":[1,23]},{"day":"2024-01-02","hours":[0]},`; err != nil || !strings.Contains(string(exported), want) {
		t.Errorf("the export is %s, %v", exported, err)
	}

	long := match(1, ann)
	long.Ended = monday
	f.RecordResult(long, nil)
	f.RecordKill(Kill{Time: monday})
	f.settle()
	check(t, f.Prune(t.Context(), 24*time.Hour))
	f.expect(`SELECT day FROM visit_sums UNION SELECT day FROM player_days UNION SELECT day FROM kill_sums UNION SELECT day FROM round_sums`)
}

func TestAnAccountIsNewOnOneDay(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob := f.person("ann"), f.person("bob")
	midnight := time.Date(2024, 1, 2, 0, 0, 0, 0, time.UTC)
	_, err := f.admin.Exec(`UPDATE players SET joined = ?`, midnight.Unix()-1)
	check(t, err)
	f.CountVisit(VisitCount{Began: midnight.Add(-time.Second), Player: ann.ID})
	f.CountVisit(VisitCount{Began: midnight, Player: ann.ID})
	f.CountVisit(VisitCount{Began: midnight, Player: bob.ID})
	f.expect(`SELECT day, players, new_players FROM visits_by_day`, "2024-01-01|1|1", "2024-01-02|2|1")
}

func TestARoundsSecondsLeaveOutItsPauses(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for id, played := range []time.Duration{3 * time.Minute, 20 * time.Second} { // to its end, and cut short
		r := match(int64(1+id), guest)
		r.Started, r.Ended, r.FullTime, r.Standings[0].Played = time.Unix(100, 0), time.Unix(4000, 0), 3*time.Minute, played
		f.RecordResult(r, nil)
	}
	f.expect(`SELECT rounds, seconds FROM rounds_by_day`, "2|200")
}

func TestARestoreKeepsTheLastSummary(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	backup := f.backup()
	check(t, f.SetLastSummary(t.Context(), time.Unix(345600, 0)))
	f.stop()
	_, err := Restore(t.Context(), f.dir, backup, quiet)
	check(t, err)
	openFixture(t, f.dir).expect(`SELECT week FROM last_summary`, "345600")
}

// The sums are made in two ways, by the upgrade and by triggers. Both must agree with the rows.
func TestTheDailySumsAreThoseOfTheRows(t *testing.T) {
	t.Parallel()
	dir := olderFolder(t, `
		INSERT INTO players (id, name, name_key, joined, last_seen) VALUES (1, 'ann', 'ann', 0, 0);
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 60)
		INSERT INTO matches (id, game, mode, map, public, finished, started, ended, players, cooperative)
		SELECT i, 'tanks', iif(i % 5, 'teams', 'survival'), 'yard', 1, 1, i * 5000 - i, i * 5000, 4, i % 5 = 0 FROM n;
		INSERT INTO entries (match_id, position, bot, ended, team, place, points, kills, deaths, won, left_early, rating_change)
		SELECT m.id, value, value > m.id % 4, ended, 1 + value % 2, 1, 0, 0, 0, value % 2 = m.id % 3, m.id % 7 = 0, 0 FROM matches m, json_each('[0, 1, 2, 3]');
		INSERT INTO kills SELECT id, 1, ended, game, 1, NULL, nullif(id % 3, 2), NULL, 0 FROM matches`)
	f, random := openFixture(t, dir), rand.New(rand.NewPCG(1, 2))
	f.expect(`SELECT DISTINCT weapon IS NULL, bounced IS NULL FROM weapons_by_day`, "1|1")
	f.expect(`SELECT days_visited IS NULL FROM accounts`, "1")
	for id := range int64(60) {
		r := match(100+id, guest, builtIn, guest, builtIn)
		r.Ended, r.Map, r.Cooperative = time.Unix(100_000+id*5000, 0), fmt.Sprint("map", id%2), id%5 == 0
		r.Started = r.Ended.Add(-time.Duration(30+id) * time.Second)
		r.Room.Mode = map[bool]string{false: "teams", true: "survival"}[r.Cooperative]
		winner := sim.Team(random.IntN(3))
		for i := range r.Standings {
			s := &r.Standings[i]
			s.Team = sim.Team(1 + random.IntN(2))
			s.Won, s.Left = s.Team == winner, i > 0 && random.IntN(4) == 0
		}
		k := kill(r.ID, 1, []Party{guest, builtIn}[id%2], guest)
		k.Time, k.Weapon, k.Bounced = r.Ended, []string{"", "shell", "mine"}[random.IntN(3)], random.IntN(2) == 0
		for range 2 { // a repeat adds nothing
			f.RecordResult(r, nil)
			f.RecordKill(k)
		}
	}
	for view, fromRows := range map[string]string{
		"weapons_by_day": `SELECT date(time), game, weapon, count(*), sum(bounced), count(*) FILTER (WHERE NOT killer_bot) FROM kill_log GROUP BY 1, 2, 3`,
		"rounds_by_day": `SELECT date(ended), game, mode, map, count(DISTINCT match_id), sum(unixepoch(ended) - unixepoch(started)) / 4,
			sum(NOT bot), sum(left_early AND NOT bot), count(DISTINCT iif(won AND NOT bot, match_id, NULL)),
			count(DISTINCT iif(won, match_id, NULL)) - count(DISTINCT iif(won AND NOT bot, match_id, NULL)),
			count(DISTINCT iif(won AND team = 1 AND mode = 'teams', match_id, NULL)), count(DISTINCT iif(won AND team = 2 AND mode = 'teams', match_id, NULL))
			FROM match_results GROUP BY 1, 2, 3, 4`,
	} {
		f.expect(`SELECT * FROM ` + view + ` EXCEPT ` + fromRows)
		f.expect(fromRows + ` EXCEPT SELECT * FROM ` + view)
	}
	f.expect(`SELECT sum(rounds), min(sum(blue_wins), sum(red_wins), sum(left_early)) > 0 FROM rounds_by_day`, "120|1")
}

func TestAnAdminsQueryCanReadEveryViewAndNoTable(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	everything, err := list(t.Context(), f.admin, func(e *[2]string) []any { return []any{&e[0], &e[1]} },
		`SELECT type, name FROM sqlite_schema WHERE type IN ('table', 'view')`)
	check(t, err)
	for _, entry := range everything {
		if _, err := f.Query(t.Context(), `SELECT * FROM `+entry[1]); (err == nil) != (entry[0] == "view") {
			t.Errorf("the %s %s: %v", entry[0], entry[1], err)
		}
	}
}
