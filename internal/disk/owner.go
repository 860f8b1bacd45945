package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// ownerMark starts a spool's first line, which names the database that the records are for.
const ownerMark = "#database "

var ownerLine = regexp.MustCompile(`^` + ownerMark + `(\w+)\n`)

// ownerOf returns nothing for a file that is missing or names no owner.
func ownerOf(path string) (string, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	start, err := io.ReadAll(io.LimitReader(file, 128))
	err = errors.Join(err, file.Close())
	if match := ownerLine.FindSubmatch(start); match != nil {
		return string(match[1]), err
	}
	return "", err
}

// setAside renames a file of another owner's to PATH.OWNER.TIME.
func setAside(path, owner string) (aside string, err error) {
	found, err := ownerOf(path)
	if err != nil || found == "" || found == owner {
		return "", err
	}
	aside = fmt.Sprintf("%s.%s.%d", path, found, time.Now().UnixMicro())
	return aside, os.Rename(path, aside)
}

func filesSetAside(path, owner string) (paths []string, err error) {
	entries, err := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), filepath.Base(path)+"."+owner+".") {
			paths = append(paths, filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
	return paths, err
}

func (s *Spool) takeBack(owner string, each func([]byte)) error {
	paths, err := filesSetAside(s.Path(), owner)
	if err != nil {
		return err
	}
	records, err := readRecords(paths)
	if err != nil {
		return err
	}
	if _, err := s.Append(records...); err != nil {
		return err
	}
	for _, record := range records {
		each(record)
	}
	for _, path := range paths {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}

// ReadSpool returns the records that [OpenSpool] would find, with the files that they are in, and changes nothing.
func ReadSpool(path, owner string) (records [][]byte, paths []string, err error) {
	if paths, err = filesSetAside(path, owner); err != nil {
		return nil, nil, err
	}
	found, err := ownerOf(path)
	if err != nil {
		return nil, nil, err
	}
	if found == "" || found == owner {
		paths = append(paths, path)
	}
	records, err = readRecords(paths)
	return records, paths, err
}

func readRecords(paths []string) (records [][]byte, err error) {
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for line := range bytes.Lines(text) {
			if isRecord(line) {
				records = append(records, line[:len(line)-1])
			}
		}
	}
	return records, nil
}
