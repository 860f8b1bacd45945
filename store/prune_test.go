package store

import (
	"cmp"
	"database/sql"
	"strconv"
	"syscall"
	"testing"
	"time"
)

func TestPruningKeepsTotalsAndWhatIsRecent(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob, banned, back := f.person("ann"), f.person("bob"), f.person("banned"), f.person("back")
	f.person("unused")
	f.impose(Sanction{Player: banned.ID})
	longAgo := time.Now().AddDate(0, 0, -100)
	f.expiredBan(bob, longAgo)
	_, err := f.admin.Exec(`UPDATE players SET last_seen = ?`, longAgo.Unix())
	check(t, err)
	f.Seen(back.ID)
	for seq := range 2*pruneBatch + 1 {
		old := kill(1, seq, ann, bob)
		old.Time = longAgo
		f.RecordKill(old)
	}
	old := match(1, ann, bob)
	old.Ended = longAgo
	f.RecordResult(old, nil)
	f.RecordKill(kill(2, 0, ann, guest))
	f.RecordResult(match(2, ann), nil)
	f.settle()

	check(t, f.Prune(t.Context(), time.Hour))
	f.expect(stats, "ann|tanks|2|2|402|0|0|1004", "bob|tanks|1|0|0|401|0|984")
	f.expect(`SELECT match_id FROM kills UNION ALL SELECT id FROM matches UNION ALL SELECT match_id FROM entries`, "2", "2", "2")
	f.expect(`SELECT name FROM players ORDER BY id`, "ann", "bob", "banned", "back")
	f.expect(`SELECT kills FROM totals WHERE week > 0`, "1")
	f.expect(`SELECT count(*) FROM bans`, "1")
	for _, line := range []string{`kills" count=401`, `matches" count=1`, `ended bans" count=1`, `unused accounts" count=1`} {
		if f.log.count(`msg="deleted `+line+` cause="older than --keep"`) != 1 {
			t.Errorf("the log lacks the deleted %s", line)
		}
	}
	expectError(t, f.Prune(t.Context(), 0), nil, "above zero")
}

// addAccounts makes accounts that were last seen long ago. Every other one has
// played, in a week that is past, and every tenth is banned.
func (f *fixture) addAccounts(count int) {
	_, err := f.admin.Exec(`
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < :count)
		INSERT INTO players (id, name, name_key, joined, last_seen) SELECT i, 'p' || i, 'p' || i, 1, 1 FROM n;
		INSERT INTO totals (player, week, game, bot, games_played, wins, kills, deaths, bot_kills, rating)
		SELECT id, week, 'tanks', 0, 1, 0, 0, 0, 0, 1000 FROM players, (SELECT 0 AS week UNION SELECT 1) WHERE id % 2 = 0;
		INSERT INTO bans (player, until, reason) SELECT id, iif(id % 20 = 1, 1, NULL), '' FROM players WHERE id % 10 = 1`,
		sql.Named("count", count))
	check(f.t, err)
}

func TestPruningMissesNothingBetweenBatches(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.addAccounts(5 * pruneBatch)
	check(t, f.Prune(t.Context(), time.Hour))
	f.expect(`SELECT (SELECT count(*) FROM players), (SELECT count(*) FROM bans), count(*), max(week) FROM totals`, "550|50|500|0")
}

// BenchmarkPrune reports the CPU time of an account as a ratio to that in the
// smallest database, which stays near 1 if pruning is linear.
func BenchmarkPrune(b *testing.B) {
	var baseline float64
	for _, count := range []int{25_000, 50_000, 100_000, 200_000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			var spent time.Duration
			for b.Loop() {
				b.StopTimer()
				f := newFixture(b)
				f.addAccounts(count)
				b.StartTimer()
				before := cpuTime(b)
				check(b, f.Prune(b.Context(), time.Hour))
				spent += cpuTime(b) - before
			}
			each := spent.Seconds() / float64(b.N*count)
			baseline = cmp.Or(baseline, each)
			b.ReportMetric(spent.Seconds()/float64(b.N), "cpu-s/op")
			b.ReportMetric(each/baseline, "x-cost/account")
		})
	}
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	check(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
