//go:build unix

package store

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/hovershell/hovershell/internal/test/need"
)

func TestARestoreByRootLeavesTheFilesToTheServersUser(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		need.Missing(t, "changing a file's owner needs root")
	}
	const user = 65532
	f := newFixture(t)
	dir := t.TempDir()
	check(t, os.Chown(dir, user, user))
	for range 2 {
		_, err := Restore(t.Context(), dir, f.backup(), quiet)
		check(t, err)
	}
	for _, name := range namesIn(t, dir) {
		file, err := os.Stat(filepath.Join(dir, name))
		check(t, err)
		if owner := file.Sys().(*syscall.Stat_t); owner.Uid != user || owner.Gid != user {
			t.Errorf("%s belongs to %d:%d", name, owner.Uid, owner.Gid)
		}
	}
}
