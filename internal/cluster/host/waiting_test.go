package host

import (
	"path/filepath"
	"testing"
	"testing/synctest"

	"github.com/hovershell/hovershell/internal/cluster/router"
	"github.com/hovershell/hovershell/internal/disk"
)

func TestTheFileIsEmptiedIfNATSComesBackDuringAWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "results")
		spool, err := disk.OpenSpool(path, func() string { return "ours" }, func([]byte) {})
		if err != nil {
			t.Fatal(err)
		}
		defer spool.Close()
		h := &Host{node: &router.Router{Life: t.Context()}, waiting: waitingFile{spool: spool, needed: map[any]bool{}}}
		l := &roomLease{host: h}

		h.waiting.mu.Lock()
		if err := h.waiting.add(waitingRounds{Room: "den"}, nil); err != nil {
			t.Fatal(err)
		}
		l.logged = 1
		l.releaseFile()
		l.noteOffered(1, true)
		h.waiting.mu.Unlock()

		synctest.Wait()
		if records, _, err := disk.ReadSpool(path, "ours"); err != nil || len(records) > 0 {
			t.Errorf("the file has %q: %v", records, err)
		}
	})
}
