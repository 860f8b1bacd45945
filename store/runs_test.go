package store

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/migrations"
	"github.com/hovershell/hovershell/sim"
)

// run records a round of a daily mode, each a second later than the last, and returns what its players are told.
func (f *fixture) run(id int64, day time.Time, points int, players ...Party) []string {
	return f.runUnder(1, id, day, points, players...)
}

func (f *fixture) runUnder(rules round.Rules, id int64, day time.Time, points int, players ...Party) []string {
	result := &round.Result{
		ID: id, Room: spec.Room{Options: spec.Options{Game: "tanks", Mode: "survival"}}, Ended: day.Add(time.Duration(id) * time.Second),
		Finished: true, Cooperative: true, Daily: true, Day: round.DayOf(day), Rules: rules,
	}
	for _, p := range players {
		result.Standings = append(result.Standings, round.Standing{
			Player: round.Player(p), Place: 1, Points: points, Figures: []sim.Figure{{Name: "wave", Value: fmt.Sprint(id)}},
		})
	}
	return f.tell(result)
}

func (f *fixture) tell(result *round.Result) (notes []string) {
	told := make(chan []rating.Stake, 1)
	f.RecordResult(result, func(stakes []rating.Stake) { told <- stakes })
	for _, stake := range <-told {
		notes = append(notes, stake.Daily.Explain())
	}
	f.settle()
	return notes
}

func (f *fixture) expectDaily(day time.Time, q RunQuery, want string) {
	f.t.Helper()
	q.Game, q.Mode, q.Board.Day = "tanks", "survival", round.DayOf(day)
	board, err := f.Runs(f.t.Context(), q)
	check(f.t, err)
	got := fmt.Sprint(board.Players, " players")
	for _, run := range board.Runs {
		got += fmt.Sprintf(", %d %s %d %s of %d", run.Rank, run.Name, run.Points, run.Detail, run.Company)
	}
	if board.Own != nil {
		got += fmt.Sprintf("; own %d %s", board.Own.Rank, board.Own.Name)
	}
	if got != want {
		f.t.Errorf("the board has %s, want %s", got, want)
	}
}

func TestTheDailyBoardKeepsEachAccountsBestRun(t *testing.T) {
	t.Parallel()
	f, day := newFixture(t), time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)
	ada, bob, cy, robot := f.person("ada"), f.person("bob"), f.person("cy"), f.account("robot", true)
	for i, c := range []struct {
		points  int
		players []Party
		told    string
	}{
		{20, []Party{ada}, "Your best today! Daily board: #1 of 1."},
		{30, []Party{bob, cy}, "Your best today! Daily board: #1 of 3. Your best today! Daily board: #2 of 3."},
		{10, []Party{ada}, "Your best today is 20. Daily board: #3 of 3."},
		{30, []Party{ada}, "Your best today! Daily board: #3 of 3.\nA personal best! It was 20 points."},
		{30, []Party{bob}, "Your best today is 30. Daily board: #1 of 3."},
		{99, []Party{robot, {ID: -5}}, "Your best today! Daily board: #1 of 1. With a name, you would be #1 on the daily board."},
		{0, []Party{f.person("dee")}, "Score a point to get on the daily board."},
	} {
		if got := strings.Join(f.run(int64(i+1), day, c.points, c.players...), " "); got != c.told {
			t.Errorf("run %d: told %q, want %q", i+1, got, c.told)
		}
	}
	f.run(8, day.AddDate(0, 0, 1), 5, cy)
	f.expectDaily(day, RunQuery{Limit: 2, Player: "ADA"}, "3 players, 1 bob 30 wave 2 of 2, 2 cy 30 wave 2 of 2; own 3 ada")
	f.expectDaily(day, RunQuery{BoardKey: BoardKey{Bots: true}, Limit: 9, Player: "nobody"}, "1 players, 1 robot 99 wave 6 of 2")
	f.expect(`SELECT day, name, points, detail, company FROM daily_scores WHERE name = 'cy' ORDER BY day`, "2026-03-02|cy|30|wave 2|2", "2026-03-03|cy|5|wave 8|1")

	profile, err := f.Profile(t.Context(), "cy", 0)
	check(t, err)
	if profile.Recent[1].Draw || !profile.Recent[1].Cooperative {
		t.Errorf("equal points on one side are listed as %+v", profile.Recent[1])
	}
}

func TestTheDailyBoardFollowsBansMergesAndPruning(t *testing.T) {
	t.Parallel()
	f, today := newFixture(t), time.Now().Truncate(24*time.Hour)
	ada, old, troll := f.person("ada"), f.person("old"), f.person("troll")
	f.run(1, today, 10, ada)
	f.run(2, today, 20, old)
	f.run(3, today, 30, troll)
	f.run(4, today.AddDate(0, 0, -9), 40, old)
	f.impose(Sanction{Player: troll.ID})
	check(t, f.Merge(t.Context(), old.ID, ada.ID))
	f.expectDaily(today, RunQuery{Limit: 9, Player: "troll"}, "1 players, 1 ada 20 wave 2 of 1")
	if data, err := f.Export(t.Context(), ada.ID); err != nil || !strings.Contains(string(data), `"points":40,"detail":"wave 4"`) {
		t.Errorf("the export is %s, %v", data, err)
	}
	check(t, f.Prune(t.Context(), 7*24*time.Hour))
	f.expect(`SELECT name, points FROM daily_scores ORDER BY name`, "ada|20", "troll|30")
	f.expect(`SELECT name, points FROM personal_bests ORDER BY name`, "ada|40", "troll|30")
}

func TestAnUpgradeKeepsTheDailyBoardAndLaterRulesStartAnother(t *testing.T) {
	t.Parallel()
	dir, day := t.TempDir(), time.Unix(20000*86400, 0)
	db := adminConnection(t, filepath.Join(dir, databaseFile))
	schema, err := goose.NewProvider(goose.DialectSQLite3, db, migrations.Files)
	check(t, err)
	_, err = schema.UpTo(t.Context(), 8)
	check(t, err)
	_, err = db.Exec(`
		INSERT INTO players (id, name, name_key, joined, last_seen) VALUES (1, 'ann', 'ann', 0, 0);
		INSERT INTO daily_bests VALUES (1, 20000, 'tanks', 'survival', 0, 30, 'wave 3', 1, 5), (1, 19999, 'tanks', 'survival', 0, 50, 'wave 5', 1, 4)`)
	check(t, err)
	f := openFixture(t, dir)
	f.expect(`SELECT name, mode, points FROM personal_bests`, "ann|survival|50")
	bob := f.person("bob")
	under := func(rules round.Rules) RunQuery {
		return RunQuery{BoardKey: BoardKey{Board: round.Board{Rules: rules}}, Limit: 9}
	}
	f.expectDaily(day, under(7), "1 players, 1 ann 30 wave 3 of 1")
	f.runUnder(7, 1, day, 20, bob)
	f.expectDaily(day, under(7), "2 players, 1 ann 30 wave 3 of 1, 2 bob 20 wave 1 of 1")
	f.expectDaily(day, under(8), "0 players")
	f.runUnder(8, 2, day, 10, bob)
	f.expectDaily(day, under(0), "1 players, 1 bob 10 wave 2 of 1")
	f.expect(`SELECT count(*) FROM daily_scores`, "4")
}

func TestANewBestNamesThoseItHasPassed(t *testing.T) {
	t.Parallel()
	f, day := newFixture(t), time.Now().Truncate(24*time.Hour)
	var told []NewBest
	f.OnNewBest(func(best NewBest) { told = append(told, best) })
	ada, bob, cy, dee := f.person("ada"), f.person("bob"), f.person("cy"), f.person("dee")
	for i, c := range []struct {
		points  int
		players []Party
		passed  [][]int64
	}{
		{30, []Party{ada}, [][]int64{nil}},
		{10, []Party{bob}, [][]int64{nil}},
		{20, []Party{cy}, [][]int64{{bob.ID}}},
		{15, []Party{cy}, nil},
		{30, []Party{cy}, [][]int64{nil}},
		{40, []Party{cy, dee}, [][]int64{{ada.ID}, {ada.ID, bob.ID}}},
	} {
		told = nil
		f.run(int64(i+1), day, c.points, c.players...)
		if !slices.EqualFunc(told, c.passed, func(best NewBest, passed []int64) bool { return slices.Equal(best.Overtaken, passed) }) {
			t.Errorf("run %d: %+v, want %v", i+1, told, c.passed)
		}
	}
	f.expect(`SELECT name FROM bests JOIN players ON id = player WHERE record ORDER BY ended`, "ada", "cy")
}

func TestTheViewOfPersonalBestsHasAGamesOwnToo(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	result := match(1, f.person("ada"))
	result.Standings[0].Marks = []round.Mark{{Name: "kills", Value: 5}}
	f.tell(result)
	f.expect(`SELECT name, game, best, value FROM personal_bests`, "ada|tanks|kills|5")
}
