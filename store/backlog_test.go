package store

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/pressly/goose/v3"

	"github.com/hovershell/hovershell/migrations"
)

func TestSettingsCannotCrowdOutResults(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann := f.person("ann")
	unlock := f.lock()
	most := maxMinorBytes / (&write{Seen: &lastSeen{}}).size()
	for i := range 2 * most {
		f.SaveSetting(ann.ID, "view", fmt.Sprint(i))
		f.Seen(ann.ID)
	}
	if waiting, _ := f.queue.counts(); waiting != 2 {
		t.Errorf("%d writes wait for two values", waiting)
	}
	for i := range 2 * most {
		f.SaveSetting(ann.ID, fmt.Sprint(i), "")
	}
	f.SaveSetting(ann.ID, "view", "last")
	f.RecordKill(kill(1, 1, ann, guest))
	if waiting, _ := f.queue.counts(); waiting > most+1 {
		t.Errorf("%d writes wait", waiting)
	}
	unlock()
	f.expect(`SELECT kills, (SELECT value FROM settings) FROM player_stats`, "1|last")
	expectError(t, f.Close(), nil, "writes lost while the server ran")
}

func TestAnUpgradeTrimsSettingsThatWerePastTheLimit(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	db := adminConnection(t, filepath.Join(dir, databaseFile))
	schema, err := goose.NewProvider(goose.DialectSQLite3, db, migrations.Files)
	check(t, err)
	_, err = schema.UpTo(t.Context(), 2)
	check(t, err)
	_, err = db.Exec(`
		INSERT INTO players (id, name, name_key, joined, last_seen) VALUES (1, 'ann', 'ann', 0, 0), (2, 'bob', 'bob', 0, 0);
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100)
		INSERT INTO settings SELECT 1, i, 'filler' FROM n UNION ALL VALUES (1, 'view', '2d'), (2, 'view', '3d')`)
	check(t, err)
	openFixture(t, dir).expect(`SELECT count(*), min(value) FROM settings GROUP BY player`, "64|2d", "1|3d")
}

func TestAResultWaitsWhereAKillIsDroppedAndSavedSaysSo(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann := f.person("ann")
	unlock := f.lock()
	f.AppendToRoomLog(1, make([]byte, maxBytes), true)
	f.RecordResult(match(1, ann), nil)
	check(t, f.Saved(t.Context()))
	f.RecordKill(kill(2, 1, ann, guest))
	expectError(t, f.Saved(t.Context()), ErrUnavailable, "some were lost")

	f.EraseRoomLog(1)
	unlock()
	f.expect(`SELECT count(*), (SELECT count(*) FROM kills) FROM matches`, "1|0")
	eventually(t, "writes are saved again", func() bool { return f.Saved(t.Context()) == nil })
}
