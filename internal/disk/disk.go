// Package disk writes files so that a crash or a power cut leaves them whole.
package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const draftMark = ".partial-"

// WriteFile makes or replaces a private file. It is on the disk when this returns.
func WriteFile(path string, data []byte) error {
	return Create(path, func(draft *os.File) error {
		_, err := draft.Write(data)
		return err
	})
}

// Create is [WriteFile] with a function that fills a hidden draft, which then takes the file's name.
func Create(path string, fill func(draft *os.File) error) error {
	dir := filepath.Dir(path)
	draft, err := os.CreateTemp(dir, "."+filepath.Base(path)+draftMark)
	if err != nil {
		return err
	}
	err = errors.Join(fill(draft), draft.Sync(), draft.Close())
	if err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return SyncDir(dir)
}

// RemoveDrafts removes what a crash left of the files in dir, but for those whose names have a spared prefix.
func RemoveDrafts(dir string, spared ...string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		name := entry.Name()
		isSpared := slices.ContainsFunc(spared, func(prefix string) bool { return strings.HasPrefix(name, "."+prefix) })
		if strings.HasPrefix(name, ".") && strings.Contains(name, draftMark) && !isSpared {
			err = errors.Join(err, os.Remove(filepath.Join(dir, name)))
		}
	}
	return err
}

// MakeDir makes a private folder and its parents, if they are missing.
func MakeDir(dir string) error {
	parent := filepath.Dir(dir)
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || parent == dir {
		return os.MkdirAll(dir, 0o700) // which says what is wrong, if it is no folder
	}
	if err := MakeDir(parent); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return SyncDir(parent)
}

// SyncDir puts a folder's list of files on the disk.
func SyncDir(dir string) error {
	if runtime.GOOS == "windows" {
		return nil // it cannot sync a folder
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
