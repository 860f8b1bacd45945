package store

import (
	"context"
	"testing"
)

func TestFlushWaitsOutAnOutage(t *testing.T) {
	f := newFixture(t)
	ada, bob := f.person("ada"), f.person("bob")
	unlock := f.lock()
	for seq := range 3 * batchSize {
		f.RecordKill(kill(1, seq, ada, bob))
	}
	f.SaveSetting(ada.ID, "sound", "off")
	short, cancel := context.WithTimeout(t.Context(), 2*batchInterval)
	defer cancel()
	if f.Flush(short) == nil {
		t.Fatal("a locked database was flushed")
	}
	unlock()
	check(t, f.Flush(t.Context()))
	expectRows(t, f.admin, `SELECT count(*) FROM kills UNION ALL SELECT count(*) FROM settings`, "600", "1")
	check(t, f.Close())
	expectError(t, f.Flush(t.Context()), ErrUnavailable, "closed")
}
