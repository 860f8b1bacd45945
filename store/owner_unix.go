//go:build unix

package store

import (
	"os"
	"path/filepath"
	"syscall"
)

// giveToOwner hands a file that root has made, as under sudo, to the server's user. That is
// whoever owns the data folder, or the database if the folder is root's.
func giveToOwner(dir, path string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	for _, model := range []string{dir, filepath.Join(dir, databaseFile)} {
		info, err := os.Stat(model)
		if err != nil {
			return unlessMissing(err)
		}
		if owner := info.Sys().(*syscall.Stat_t); owner.Uid != 0 {
			return os.Lchown(path, int(owner.Uid), int(owner.Gid))
		}
	}
	return nil
}
