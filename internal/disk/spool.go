package disk

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
)

const (
	// SpoolReserve is how much room a [Spool] keeps for when the disk is full.
	SpoolReserve = 2 << 20
	// crowdedSize is the length past which a spool is crowded on a disk with room, too.
	crowdedSize = 64 << 20
)

var zeros [64 << 10]byte

// A Spool is a file of records that wait to be stored elsewhere. Each is a line of text. Zeros follow the
// last one, so that the disk has given the room for more before it is full. It is safe for concurrent use.
type Spool struct {
	crowded atomic.Bool
	unlock  func() error
	owner   func() string
	// SetAside is where the file is now, if it had another owner's records when it was opened.
	SetAside string

	mu   sync.Mutex
	file *os.File
	// The records stop at end, what is not zero at used, and the file at size.
	end, used, size int64
}

// OpenSpool makes the file if need be, and calls each with the records that it has. One that a crash cut short
// is left out. Owner gives the ID of the database that the records are for, or nothing while that is unknown.
// A file of another's records is set aside, and comes back when the spool is opened for that one.
func OpenSpool(path string, owner func() string, each func(record []byte)) (*Spool, error) {
	id := owner()
	aside, err := setAside(path, id)
	if err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	s := &Spool{file: file, unlock: func() error { return nil }, owner: owner, SetAside: aside}
	if err := s.read(each); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	if s.size < s.end+SpoolReserve {
		_ = s.grow(SpoolReserve) // a full disk has given what it could
		if err := errors.Join(file.Sync(), SyncDir(filepath.Dir(path))); err != nil {
			return nil, errors.Join(err, file.Close())
		}
	}
	if err := s.takeBack(id, each); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	s.noteCrowding()
	return s, nil
}

func (s *Spool) read(each func([]byte)) error {
	for lines := bufio.NewReaderSize(s.file, len(zeros)); ; {
		line, err := lines.ReadBytes('\n')
		if bytes.Count(line, []byte{0}) < len(line) {
			s.used = s.size + int64(len(line))
		}
		s.size += int64(len(line))
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		s.end = s.size
		if isRecord(line) {
			each(line[:len(line)-1])
		}
	}
}

func isRecord(line []byte) bool {
	return bytes.HasSuffix(line, []byte("\n")) && bytes.IndexByte(line, 0) < 0 && !bytes.HasPrefix(line, []byte(ownerMark))
}

// Path is the file's.
func (s *Spool) Path() string { return s.file.Name() }

// Append adds records, which must have no newline or NUL. It returns how many of them are on the disk.
func (s *Spool) Append(records ...[]byte) (int, error) {
	if len(records) == 0 {
		return 0, nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.noteCrowding()
	text := append(bytes.Join(records, []byte("\n")), '\n')
	headers := 0
	if owner := s.owner(); s.end == 0 && owner != "" {
		text, headers = append([]byte(ownerMark+owner+"\n"), text...), 1
	}
	_ = s.grow(int64(len(text)) + SpoolReserve) // or the reserve is used
	n, err := s.writeAt(text, s.end)
	s.used = max(s.used, s.end+int64(len(text)))
	s.size = max(s.size, s.end+int64(n))
	s.end += int64(bytes.LastIndexByte(text[:n], '\n') + 1)
	if err := s.file.Sync(); err != nil {
		return 0, err
	}
	return max(0, bytes.Count(text[:n], []byte("\n"))-headers), err
}

// Crowded reports whether the room that is left should be kept for what matters most. It never blocks.
func (s *Spool) Crowded() bool { return s.crowded.Load() }

func (s *Spool) noteCrowding() {
	s.crowded.Store(s.size-s.end < SpoolReserve*3/4 || s.end > crowdedSize)
}

// Clear overwrites the records, since they may hold names, and renews the reserve.
func (s *Spool) Clear() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.used == 0 && s.size >= SpoolReserve {
		return nil
	}
	defer s.noteCrowding()
	if s.size > SpoolReserve {
		if err := s.file.Truncate(SpoolReserve); err != nil {
			return err
		}
		s.size = SpoolReserve
	}
	s.end = 0
	if _, err := s.zero(0, min(s.used, s.size)); err != nil {
		return err
	}
	s.used = 0
	_ = s.grow(SpoolReserve) // the next call tries again
	return s.file.Sync()
}

// grow makes room for some bytes after the last record.
func (s *Spool) grow(room int64) (err error) {
	s.size, err = s.zero(s.size, s.end+room)
	return err
}

func (s *Spool) zero(from, to int64) (reached int64, err error) {
	for from < to && err == nil {
		var n int
		n, err = s.writeAt(zeros[:min(to-from, int64(len(zeros)))], from)
		from += int64(n)
	}
	return from, err
}

// writeAt counts what it wrote before an error, which [os.File.WriteAt] does not.
func (s *Spool) writeAt(data []byte, offset int64) (int, error) {
	if _, err := s.file.Seek(offset, io.SeekStart); err != nil {
		return 0, err
	}
	return s.file.Write(data)
}

// Close leaves the records in the file.
func (s *Spool) Close() error { return errors.Join(s.file.Close(), s.unlock()) }
