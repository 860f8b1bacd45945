package store

import (
	"errors"
	"io"
	"io/fs"
	"os"
)

const walSuffix = "-wal"

// copyWithLog copies a database that nobody is writing, with any write-ahead log beside it.
func copyWithLog(from, to string) error {
	if err := copyFile(from, to); err != nil {
		return err
	}
	return unlessMissing(copyFile(from+walSuffix, to+walSuffix))
}

func copyFile(from, to string) error {
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	return errors.Join(writeSynced(to, file), file.Close())
}

func writeSynced(path string, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Sync(), file.Close())
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
