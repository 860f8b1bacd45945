package store

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/rating"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
)

const stats = `SELECT name, game, games_played, wins, kills, deaths, bot_kills, rating FROM player_stats ORDER BY name, game`

var guest, builtIn = Party{}, Party{Bot: true}

func TestKillsAndMatchesAddUp(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob := f.person("Ann"), f.person("bob")
	for range 2 { // the second time changes nothing
		f.RecordKill(kill(1, 1, ann, bob))
		f.RecordKill(kill(1, 2, ann, builtIn))
		f.RecordKill(kill(1, 3, ann, guest))
		f.RecordKill(kill(1, 4, builtIn, ann))
		f.RecordKill(kill(1, 5, bob, bob))
		f.RecordKill(Kill{Match: 1, Seq: 6, Time: time.Now(), Game: "tanks", Victim: bob})
		f.RecordResult(match(1, ann, builtIn, bob, guest), nil)
	}
	f.expect(stats, "Ann|tanks|1|1|3|1|1|1004", "bob|tanks|1|0|0|3|0|984")
	f.expect(`SELECT killer, killer_bot, victim, victim_bot FROM kill_log ORDER BY seq`,
		"Ann|0|bob|0", "Ann|0||1", "Ann|0||0", "|1|Ann|0", "bob|0|bob|0", "||bob|0")
	f.expect(`SELECT name, bot, place, won, rating_change FROM match_results ORDER BY place`,
		"Ann|0|1|1|4", "|1|2|0|0", "bob|0|3|0|-16", "|0|4|0|0")
}

func TestARoundCutShortMovesNoRatingAndALeaverForfeits(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob := f.person("ann"), f.person("bob")
	cutShort := match(1, ann, bob)
	cutShort.Finished, cutShort.Standings[0].Won = false, false
	f.RecordResult(cutShort, nil)
	f.expect(stats, "ann|tanks|1|0|0|0|0|1000", "bob|tanks|1|0|0|0|0|1000")
	walkedOut := match(2, ann, bob)
	walkedOut.Standings[0] = round.Standing{Player: round.Player(ann), Place: 1, Left: true, LeftAt: 2 * time.Minute, Losing: true}
	f.RecordResult(walkedOut, nil)
	f.expect(stats, "ann|tanks|2|0|0|0|0|984", "bob|tanks|2|0|0|0|0|1004")
}

func TestLeaderboards(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob, cat := f.person("ann"), f.person("bob"), f.person("cat")
	hal, eve := f.account("hal", true), f.account("eve", true)
	old := match(1, ann, bob)
	old.Ended = old.Ended.AddDate(0, 0, -8)
	f.RecordResult(old, nil)
	f.RecordResult(match(2, hal, cat, eve), nil)
	for seq, victim := range []Party{builtIn, hal, guest} {
		f.RecordKill(kill(2, seq, cat, victim))
	}
	f.RecordKill(kill(3, 0, bob, builtIn))
	f.RecordKill(kill(3, 1, hal, eve))
	f.RecordKill(kill(3, 2, hal, builtIn))
	f.settle()
	for board, want := range map[Board][]LeaderboardRow{
		{Game: "tanks"}:             {{1, "ann", 1004, 1, 1, 0, 0, true}, {2, "bob", 984, 1, 0, 0, 0, true}, {3, "cat", 1000, 1, 0, 1, 0, false}},
		{Game: "tanks", Limit: 1}:   {{1, "ann", 1004, 1, 1, 0, 0, true}},
		{Game: "tanks", Week: true}: {{1, "cat", 1000, 1, 0, 1, 0, false}, {2, "bob", 1000, 0, 0, 0, 0, false}},
		{Game: "tanks", Bots: true}: {{1, "hal", 1004, 1, 1, 1, 1, true}, {2, "eve", 984, 1, 0, 0, 1, true}},
		{Game: "snakes"}:            {},
	} {
		got, err := f.Leaderboard(t.Context(), board)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%+v: got %v, %v; want %v", board, got, err, want)
		}
	}
}

func TestPrivateRoomsCountOnProfilesAndNotOnBoards(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob, farmer := f.person("ann"), f.person("bob"), f.person("farmer")
	f.RecordResult(match(1, ann, bob), nil)
	for seq, killer := range []Party{farmer, bob} {
		private, idle := match(int64(2+seq), killer, guest), kill(2, seq, killer, guest)
		private.Room.Listed, private.Room.Rated, idle.Public = false, false, false
		f.RecordKill(idle)
		f.RecordResult(private, nil)
	}
	f.expect(stats, "ann|tanks|1|1|0|0|0|1004", "bob|tanks|2|1|1|0|0|984", "farmer|tanks|1|1|1|0|0|1000")
	got, err := f.Leaderboard(t.Context(), Board{Game: "tanks"})
	if want := []LeaderboardRow{{1, "ann", 1004, 1, 1, 0, 0, true}, {2, "bob", 984, 1, 0, 0, 0, true}}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestALeaderboardIsReadInTheOrderOfItsIndex(t *testing.T) {
	t.Parallel()
	plan, err := list(t.Context(), newFixture(t).admin, func(step *string) []any { return []any{new(int), new(int), new(int), step} },
		"EXPLAIN QUERY PLAN "+leaderboardQuery, sql.Named("week", allTime), sql.Named("game", "tanks"), sql.Named("bot", false),
		sql.Named("now", 0), sql.Named("banned", "[]"), sql.Named("limit", 10))
	if steps := fmt.Sprint(plan); err != nil || !strings.Contains(steps, "totals_by_rank") || strings.Contains(steps, "TEMP B-TREE") {
		t.Errorf("the plan is %s, %v", steps, err)
	}
}

func TestRepeatedWinsGainLessForADay(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob := f.person("ann"), f.person("bob")
	start := time.Now().AddDate(0, 0, -3)
	play := func(id int64, after time.Duration, draw bool) {
		m := match(id, ann, bob)
		m.Ended = start.Add(after)
		if draw {
			m.Standings[0].Won, m.Standings[1].Place = false, 1
		}
		f.RecordResult(m, nil)
	}
	for id := range int64(5) { // so that neither is new
		play(id, 0, true)
	}
	for i, hours := range []time.Duration{1, 2, 24, 49} {
		play(int64(10+i), hours*time.Hour, false)
	}
	f.expect(`SELECT group_concat(rating_change, ' ' ORDER BY name) FROM match_results WHERE match_id >= 10 GROUP BY match_id`,
		"16 -16", "7 -7", "3 -3", "14 -14")
	f.expect(`SELECT count(*) FROM recent_wins`, "1")
}

func TestAResultKeepsItsRoomAndSaysHowRatingsMoved(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob, cat := f.person("ann"), f.person("bob"), f.person("cat")
	started := time.Now().Add(time.Hour).Truncate(time.Minute)
	result := &round.Result{
		ID: 1, Started: started, Ended: started.Add(time.Minute), Finished: true, FullTime: time.Minute,
		Room: spec.Room{Name: "tanks-1", Listed: true, Rated: true, Options: spec.Options{Game: "tanks", Bots: "normal", Seats: 8, RoundTime: time.Minute}},
		Standings: []round.Standing{
			{Player: round.Player(ann), Place: 1, Won: true},
			{Player: round.Player(cat), Place: 2, Arrived: 53 * time.Second},
			{Player: round.Player(bob), Place: 3, Left: true, Played: 25 * time.Second, LeftAt: 25 * time.Second},
		},
	}
	told := make(chan []rating.Stake, 1)
	f.RecordResult(result, func(stakes []rating.Stake) { told <- stakes })
	if stakes := <-told; stakes[0].Label() != "+4" || stakes[1].Label() != "late" || stakes[2].Label() != "-16" {
		t.Errorf("told %+v", stakes)
	}
	f.expect(`SELECT name, room, rated, rating_change FROM match_results`, "ann|tanks-1|1|4", "cat|tanks-1|0|0", "bob|tanks-1|1|-16")
	f.expect(`SELECT bots, seats, round_seconds FROM matches`, "normal|8|60")
	f.expect(fmt.Sprintf(`SELECT last_seen - %d FROM players ORDER BY name`, started.Unix()), "60", "25", "60")
}

func TestAProfileTellsADrawFromALoneRoundAndOneCutShort(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob := f.person("ann"), f.person("bob")
	draw, alone, stopped := match(3, ann, bob), match(2, ann), match(1, ann, bob)
	draw.Standings[0].Won, draw.Standings[1].Place, alone.Standings[0].Won = false, 1, false
	stopped.Finished, stopped.Standings[0].Won, stopped.Standings[1].Place = false, false, 1
	for _, m := range []*round.Result{draw, alone, stopped} {
		m.Ended = draw.Ended
		f.RecordResult(m, nil)
	}
	f.settle()
	p, err := f.Profile(t.Context(), "ann", 0)
	check(t, err)
	var got []string
	for _, m := range p.Recent {
		got = append(got, fmt.Sprint(m.Draw, m.Rated, m.CutShort))
	}
	expectJSON(t, got, `["true true false","false false false","false false true"]`)
}

func TestAPlayerWasLastSeenNoEarlierThanTheirLastRound(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	m := match(1, f.person("ann"), f.person("bob"))
	m.Ended = m.Ended.Add(time.Hour)
	f.RecordResult(m, nil)
	f.settle()
	p, err := f.Profile(t.Context(), "ann", 0)
	check(t, err)
	if p.LastSeen.Unix() != m.Ended.Unix() {
		t.Errorf("last seen %v, and played until %v", p.LastSeen, m.Ended)
	}
}

func TestAWeekStartsOnMondayInUTC(t *testing.T) {
	monday := time.Date(2026, time.March, 2, 0, 0, 0, 0, time.UTC)
	auckland := time.FixedZone("", 13*3600)
	for offset, weeks := range map[time.Duration]int{-time.Second: -1, 0: 0, 7*24*time.Hour - time.Second: 0, 7 * 24 * time.Hour: 1} {
		if got, want := weekOf(monday.Add(offset).In(auckland)), monday.AddDate(0, 0, 7*weeks).Unix(); got != want {
			t.Errorf("%v after Monday: week %d, want %d", offset, got, want)
		}
	}
}

func TestProfileShowsTotalsAndTheNewestMatches(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann := f.person("Ann")
	start := time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC)
	for i := range 12 {
		m := match(int64(100-i), ann, builtIn)
		m.Ended = start.Add(time.Duration(i) * time.Minute)
		m.Standings[0].Points, m.Standings[0].Kills, m.Standings[0].Deaths = i, 3, 2
		f.RecordResult(m, nil)
	}
	f.RecordKill(kill(100, 0, ann, builtIn))
	f.settle()
	p, err := f.Profile(t.Context(), "ANN", 0)
	check(t, err)
	if p.Name != "Ann" || len(p.Recent) != 10 || time.Since(p.Joined) > time.Hour {
		t.Fatalf("got %+v", p)
	}
	expectJSON(t, p.Games, `[{"game":"tanks","games_played":12,"wins":12,"kills":1,"deaths":0,"bot_kills":1,"bot_deaths":0,"rating":1000,`+
		`"rating_history":[],"accuracy_history":[],"weapons":[],"rivals":[]}]`)
	expectJSON(t, p.Recent[0], `{"game":"tanks","mode":"ffa","map":"yard","ended":"2026-03-02T12:11:00Z","place":1,"players":2,`+
		`"team":0,"points":11,"kills":3,"deaths":2,"won":true,"left":false,"rating_change":0,"rated":false,"draw":false,"cut_short":false,"cooperative":false,"replay":""}`)
}

func TestProfileOfANewcomerAndOfNobody(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.person("ann")
	p, err := f.Profile(t.Context(), "ann", 0)
	check(t, err)
	joined := p.Joined.Format(time.RFC3339)
	expectJSON(t, p, fmt.Sprintf(`{"name":"ann","bot":false,"joined":%q,"last_seen":%q,"games":[],"recent":[]}`, joined, joined))
	_, err = f.Profile(t.Context(), "\x1b[2J' OR 1=1", 0)
	expectError(t, err, ErrNotFound, `no player is named "\x1b[2J' OR 1=1"`)
}

func expectJSON(t *testing.T, value any, want string) {
	t.Helper()
	got, err := json.Marshal(value)
	if err != nil || string(got) != want {
		t.Errorf("got  %s, %v\nwant %s", got, err, want)
	}
}
