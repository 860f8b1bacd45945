package store

import (
	"testing"
	"time"
)

func TestPruningKeepsTotalsAndWhatIsRecent(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann, bob, banned, back := f.person("ann"), f.person("bob"), f.person("banned"), f.person("back")
	f.person("unused")
	check(t, f.AddBan(t.Context(), Ban{Player: banned.ID}))
	longAgo := time.Now().AddDate(0, 0, -100)
	check(t, f.AddBan(t.Context(), Ban{Player: bob.ID, Until: longAgo}))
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
	f.RecordMatch(old)
	f.RecordKill(kill(2, 0, ann, guest))
	f.RecordMatch(match(2, ann))
	f.settle()

	check(t, f.Prune(t.Context(), time.Hour))
	f.expect(stats, "ann|tanks|2|2|402|0|0|1004", "bob|tanks|1|0|0|401|0|984")
	f.expect(`SELECT match_id FROM kills UNION ALL SELECT id FROM matches UNION ALL SELECT match_id FROM entries`, "2", "2", "2")
	f.expect(`SELECT name FROM players ORDER BY id`, "ann", "bob", "banned", "back")
	f.expect(`SELECT kills FROM totals WHERE week > 0`, "1")
	f.expect(`SELECT count(*) FROM bans`, "1")
	expectError(t, f.Prune(t.Context(), 0), nil, "above zero")
}
