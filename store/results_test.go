package store

import (
	"encoding/json"
	"fmt"
	"reflect"
	"testing"
	"time"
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
		f.RecordMatch(match(1, ann, builtIn, bob, guest))
	}
	f.expect(stats, "Ann|tanks|1|1|3|1|1|1016", "bob|tanks|1|0|0|3|0|984")
	f.expect(`SELECT killer, killer_bot, victim, victim_bot FROM kill_log ORDER BY seq`,
		"Ann|0|bob|0", "Ann|0||1", "Ann|0||0", "|1|Ann|0", "bob|0|bob|0", "||bob|0")
	f.expect(`SELECT name, bot, place, won, rating_change FROM match_results ORDER BY place`,
		"Ann|0|1|1|16", "|1|2|0|0", "bob|0|3|0|-16", "|0|4|0|0")
}

func TestOnlyAFinishedMatchIsWonAndNeverByALeaver(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob := f.person("ann"), f.person("bob")
	cutShort := match(1, ann, bob)
	cutShort.Finished = false
	f.RecordMatch(cutShort)
	f.expect(stats, "ann|tanks|1|0|0|0|0|1000", "bob|tanks|1|0|0|0|0|1000")
	walkedOut := match(2, ann, bob)
	walkedOut.Players[0].Left = true
	f.RecordMatch(walkedOut)
	f.expect(stats, "ann|tanks|2|0|0|0|0|984", "bob|tanks|2|0|0|0|0|1016")
}

func TestLeaderboards(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob, cat := f.person("ann"), f.person("bob"), f.person("cat")
	hal, eve := f.account("hal", true), f.account("eve", true)
	old := match(1, ann, bob)
	old.Ended = old.Ended.AddDate(0, 0, -8)
	f.RecordMatch(old)
	f.RecordMatch(match(2, hal, cat, eve))
	for seq, victim := range []Party{builtIn, hal, guest} {
		f.RecordKill(kill(2, seq, cat, victim))
	}
	f.RecordKill(kill(3, 0, bob, builtIn))
	f.settle()
	for board, want := range map[Board][]Standing{
		{Game: "tanks"}:             {{1, "ann", 1016, 1, 1, 0, 0}, {2, "cat", 1000, 1, 0, 1, 0}, {3, "bob", 984, 1, 0, 0, 0}},
		{Game: "tanks", Limit: 1}:   {{1, "ann", 1016, 1, 1, 0, 0}},
		{Game: "tanks", Week: true}: {{1, "cat", 1000, 1, 0, 1, 0}, {2, "bob", 1000, 0, 0, 0, 0}},
		{Game: "tanks", Bots: true}: {{1, "hal", 1016, 1, 1, 0, 1}, {2, "eve", 984, 1, 0, 0, 0}},
		{Game: "snakes"}:            {},
	} {
		got, err := f.Leaderboard(t.Context(), board)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%+v: got %v, %v; want %v", board, got, err, want)
		}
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
		m.Players[0].Points, m.Players[0].Kills, m.Players[0].Deaths = i, 3, 2
		f.RecordMatch(m)
	}
	f.RecordKill(kill(100, 0, ann, builtIn))
	f.settle()
	p, err := f.Profile(t.Context(), "ANN")
	check(t, err)
	if p.Name != "Ann" || len(p.Recent) != 10 || time.Since(p.Joined) > time.Hour {
		t.Fatalf("got %+v", p)
	}
	expectJSON(t, p.Games, `[{"game":"tanks","games_played":12,"wins":12,"kills":1,"deaths":0,"bot_kills":1,"rating":1000}]`)
	expectJSON(t, p.Recent[0], `{"game":"tanks","mode":"ffa","map":"yard","ended":"2026-03-02T12:11:00Z","place":1,"players":2,`+
		`"points":11,"kills":3,"deaths":2,"won":true,"left":false,"rating_change":0}`)
}

func TestProfileOfANewcomerAndOfNobody(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.person("ann")
	p, err := f.Profile(t.Context(), "ann")
	check(t, err)
	joined := p.Joined.Format(time.RFC3339)
	expectJSON(t, p, fmt.Sprintf(`{"name":"ann","bot":false,"joined":%q,"last_seen":%q,"games":[],"recent":[]}`, joined, joined))
	_, err = f.Profile(t.Context(), "\x1b[2J' OR 1=1")
	expectError(t, err, ErrNotFound, `no player is named "\x1b[2J' OR 1=1"`)
}

func expectJSON(t *testing.T, value any, want string) {
	t.Helper()
	got, err := json.Marshal(value)
	if err != nil || string(got) != want {
		t.Errorf("got  %s, %v\nwant %s", got, err, want)
	}
}
