package store

import (
	"fmt"
	"testing"
)

func TestSettingsCannotCrowdOutResults(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ann := f.person("ann")
	unlock := f.lock()
	for i := range maxQueued {
		f.SaveSetting(ann.ID, "view", fmt.Sprint(i))
		f.Seen(ann.ID)
	}
	if waiting, _ := f.queue.counts(); waiting != 2 {
		t.Errorf("%d writes wait for two values", waiting)
	}
	for i := range maxQueued {
		f.SaveSetting(ann.ID, fmt.Sprint(i), "")
	}
	f.SaveSetting(ann.ID, "view", "last")
	f.RecordKill(kill(1, 1, ann, guest))
	if waiting, _ := f.queue.counts(); waiting != maxNotes+1 {
		t.Errorf("%d writes wait", waiting)
	}
	unlock()
	f.expect(`SELECT kills, (SELECT value FROM settings) FROM player_stats`, "1|last")
	expectError(t, f.Close(), nil, "writes lost while the server ran")
}
