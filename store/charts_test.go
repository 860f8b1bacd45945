package store

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/sim"
)

func (f *fixture) charts(name string, viewer Party) Charts {
	f.t.Helper()
	f.settle()
	p, err := f.Profile(f.t.Context(), name, viewer.ID)
	check(f.t, err)
	return p.Games[0].Charts
}

// records words rivalries as "name wins-losses-draws kills/deaths".
func records(c Charts) string {
	var all []string
	for _, r := range c.Rivals {
		all = append(all, fmt.Sprintf("%s %d-%d-%d %d/%d", r.Name, r.Wins, r.Losses, r.Draws, r.Kills, r.Deaths))
	}
	return strings.Join(all, ", ")
}

func withAccuracy(m *round.Result, percent int) *round.Result {
	m.Standings[0].Figures = []sim.Figure{{Name: "accuracy", Value: fmt.Sprint(percent, "%")}}
	return m
}

func withWeapon(k Kill, weapon string, bounced bool) Kill {
	k.Weapon, k.Bounced = weapon, bounced
	return k
}

func TestARoundsFiguresAreKeptWithoutNames(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob := f.person("ann"), f.person("bob")
	m := match(1, ann, bob, builtIn)
	m.Standings[0].Name, m.Standings[1].Name = "ann", "bob"
	m.Standings[0].Figures = []sim.Figure{{Name: "accuracy", Value: "42%"}, {Name: "lap", Value: "1:02"}, {Name: round.Nemesis, Value: "bob"}, {Name: "wave", Value: "7"}}
	f.RecordResult(m, nil)
	const query = `SELECT name, figure, value, number FROM match_figures ORDER BY figure`
	f.expect(query, "ann|accuracy|42%|42", "ann|lap|1:02|", "ann|nemesis|bob|", "ann|wave|7|7")
	f.expect(`SELECT count(*) FROM entries WHERE figures LIKE '%bob%'`, "0")
	check(t, f.Delete(t.Context(), bob.ID))
	f.expect(query, "ann|accuracy|42%|42", "ann|lap|1:02|", "ann|nemesis||", "ann|wave|7|7")
}

func TestChartsFollowRoundsAndKills(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob, cy := f.person("ann"), f.person("bob"), f.person("cy")
	for seq, k := range []Kill{
		withWeapon(kill(1, 0, ann, bob), "shell", true), withWeapon(kill(1, 0, ann, builtIn), "shell", false), withWeapon(kill(1, 0, ann, cy), "mine", false),
		withWeapon(kill(1, 0, ann, ann), "mine", false), withWeapon(kill(1, 0, bob, ann), "beam", false), kill(1, 0, ann, builtIn),
	} {
		k.Seq = seq
		f.RecordKill(k)
		f.RecordKill(k)
	}
	first, private, drawn, together := withAccuracy(match(1, ann, bob, cy), 40), withAccuracy(match(2, ann, cy), 60), match(3, ann, bob), match(4, ann, bob)
	private.Room.Listed, private.Room.Rated = false, false
	drawn.Standings[0].Won, drawn.Standings[1].Place = false, 1
	together.Cooperative = true
	for _, m := range []*round.Result{first, first, private, drawn, together, match(5, bob, ann)} {
		f.RecordResult(m, nil)
	}

	own := f.charts("ann", ann)
	expectJSON(t, own.Weapons, `[{"weapon":"shell","kills":2,"bounced":1},{"weapon":"mine","kills":1,"bounced":0}]`)
	if got := own.AccuracyHistory; len(got) != 2 || got[0].Value != 40 || got[1].Value != 60 || len(own.RatingHistory) != 3 {
		t.Fatalf("got %+v", own)
	}
	f.expect(`SELECT rating FROM player_stats WHERE name = 'ann'`, fmt.Sprint(own.RatingHistory[2].Value))
	for viewer, want := range map[Party]string{
		ann: "bob 1-1-1 1/1, cy 2-0-0 1/0", cy: "cy 2-0-0 1/0, bob 1-1-1 1/1", bob: "bob 1-1-1 1/1, cy 1-0-0 1/0", {}: "bob 1-1-1 1/1, cy 1-0-0 1/0",
	} {
		if got := records(f.charts("ann", viewer)); got != want {
			t.Errorf("to account %d, her rivals are %s, want %s", viewer.ID, got, want)
		}
	}
	f.expect(`SELECT rival, rounds, wins, losses, draws, kills, deaths FROM head_to_head WHERE name = 'cy' ORDER BY rival`, "ann|2|0|2|0|0|1", "bob|1|0|1|0|0|0")

	f.impose(Sanction{Player: bob.ID, Reason: "rude"})
	check(t, f.Delete(t.Context(), cy.ID))
	if got := records(f.charts("ann", ann)); got != "" {
		t.Errorf("after a ban and a deletion, her rivals are %s", got)
	}
	exported, err := f.Export(t.Context(), ann.ID)
	check(t, err)
	for _, part := range []string{`"figures":{"accuracy":"40%"}`, `"series":"accuracy"`, `"weapon":"shell","kills":2`, `"rival":"(banned)"`} {
		if !strings.Contains(string(exported), part) {
			t.Errorf("the export lacks %s: %s", part, exported)
		}
	}
	check(t, f.Delete(t.Context(), ann.ID))
	f.expect(`SELECT (SELECT count(*) FROM rivalries), (SELECT count(DISTINCT player) FROM chart_points), (SELECT count(*) FROM weapon_totals)`, "0|1|1")
}

func TestALongHistoryKeepsItsWholeSpanInFewPoints(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob := f.person("ann"), f.person("bob")
	const rounds = 300
	start, total := time.Now().Add(-rounds*time.Hour), 0
	for i := range rounds {
		m := withAccuracy(match(int64(1+i), ann, bob), i/3)
		m.Ended, total = start.Add(time.Duration(i)*time.Hour), total+i/3
		f.RecordResult(m, nil)
	}
	c := f.charts("ann", Party{})
	counted, sum := 0, 0.0
	for i, p := range c.AccuracyHistory {
		counted, sum = counted+p.Rounds, sum+p.Value*float64(p.Rounds)
		if p.Rounds > 6 || i >= len(c.AccuracyHistory)-keptPoints && p.Rounds != 1 || p.Ended.Unix() != start.Add(time.Duration(counted-1)*time.Hour).Unix() {
			t.Errorf("point %d is %+v", i, p)
		}
	}
	if len(c.AccuracyHistory) > maxPoints || len(c.RatingHistory) > maxPoints || counted != rounds || math.Abs(sum-float64(total)) > 0.05*rounds {
		t.Errorf("%d points stand for %d rounds that add up to %.0f, want %d", len(c.AccuracyHistory), counted, sum, total)
	}
	f.expect(`SELECT rating FROM player_stats WHERE name = 'ann'`, fmt.Sprint(c.RatingHistory[len(c.RatingHistory)-1].Value))

	check(t, f.Prune(t.Context(), 90*time.Minute))
	if c := f.charts("ann", Party{}); len(c.AccuracyHistory) != 1 || records(c) != "bob 300-0-0 0/0" {
		t.Errorf("after pruning: %+v", c)
	}
}

func TestMergedAccountsShareTheirCharts(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, spare, bob := f.person("ann"), f.person("spare"), f.person("bob")
	f.RecordKill(withWeapon(kill(1, 1, ann, bob), "shell", true))
	f.RecordKill(withWeapon(kill(2, 1, spare, bob), "shell", false))
	for _, m := range []*round.Result{withAccuracy(match(1, ann, bob), 10), withAccuracy(match(2, spare, bob), 20), match(3, bob, spare), match(4, spare, ann)} {
		f.RecordResult(m, nil)
	}
	f.settle()
	check(t, f.Merge(t.Context(), spare.ID, ann.ID))
	c := f.charts("ann", Party{})
	expectJSON(t, c.Weapons, `[{"weapon":"shell","kills":2,"bounced":1}]`)
	if records(c) != "bob 2-1-0 2/0" || records(f.charts("bob", Party{})) != "ann 1-2-0 0/2" || len(c.AccuracyHistory) != 2 || len(c.RatingHistory) != 3 {
		t.Fatalf("got %+v", c)
	}
	f.expect(`SELECT rating FROM player_stats WHERE name = 'ann'`, fmt.Sprint(c.RatingHistory[2].Value))
}

func TestRivalsAreReadWithoutAScanOfAnyTable(t *testing.T) {
	t.Parallel()
	plan, err := list(t.Context(), newFixture(t).admin, func(step *string) []any { return []any{new(int), new(int), new(int), step} },
		"EXPLAIN QUERY PLAN "+rivalsQuery, 1, "tanks", 2, maxRivals, 0)
	if steps := fmt.Sprint(plan); err != nil || !strings.Contains(steps, "SEARCH rivalries USING PRIMARY KEY (player=? AND game=?)") || strings.Contains(steps, "SCAN p") {
		t.Errorf("the plan is %s, %v", steps, err)
	}
}

func TestAnUpgradeDrawsEarlierRoundsAsFarAsTheyWereKept(t *testing.T) {
	t.Parallel()
	// Ann wins 250 rounds, and gains a point in each. Bob forfeits the last.
	dir := olderFolder(t, `
		INSERT INTO players (id, name, name_key, joined, last_seen) VALUES (1, 'ann', 'ann', 0, 0), (2, 'bob', 'bob', 0, 0);
		INSERT INTO totals (player, week, game, bot, games_played, wins, kills, deaths, bot_kills, rating) VALUES (1, 0, 'tanks', 0, 250, 250, 1, 0, 0, 1250);
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 250)
		INSERT INTO matches (id, game, mode, map, public, finished, started, ended, players) SELECT i, 'tanks', 'ffa', 'yard', 1, 1, i, i, 2 FROM n;
		INSERT INTO entries (match_id, position, player, bot, ended, team, place, points, kills, deaths, won, left_early, rating_change, rated)
		SELECT m.id, p.id, p.id, 0, ended, 0, p.id, 0, 0, 0, p.id = 1, p.id = 2 AND m.id = 250, 3 - 2 * p.id, 1 FROM matches m, players p;
		INSERT INTO kills VALUES (7, 1, 7, 'tanks', 1, 1, 0, 2, 0)`)
	f := openFixture(t, dir)
	c, rounds := f.charts("ann", Party{}), 0
	for _, p := range c.RatingHistory {
		rounds += p.Rounds
		if p.Value != float64(1000+rounds) || p.Ended.Unix() != int64(rounds) {
			t.Fatalf("after %d rounds, the point is %+v", rounds, p)
		}
	}
	if rounds != 250 || len(c.RatingHistory) != thinnedPoints || len(c.AccuracyHistory)+len(c.Weapons) > 0 || records(c) != "bob 250-0-0 1/0" {
		t.Errorf("got %+v", c)
	}
	f.expect(`SELECT count(*), count(figure), count(value) FROM match_figures`, "500|0|0")
}
