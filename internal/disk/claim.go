package disk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// A Claim is a spool with the records that it had. The zero one has no file.
type Claim struct {
	Spool   *Spool
	Records [][]byte
	// SetAside are the files that had another owner's records.
	SetAside []string
}

// ClaimSpool is [OpenSpool] in a folder that other processes may share. It takes the first file NAME.N.waiting
// that none of them has open, and moves to it the records of any others that they have left.
func ClaimSpool(dir, name string, owner func() string) (Claim, error) {
	if err := MakeDir(dir); err != nil {
		return Claim{}, err
	}
	var own *Spool
	var records [][]byte
	var aside []string
	for n := 0; ; n++ {
		path := filepath.Join(dir, fmt.Sprintf("%s.%d.waiting", name, n))
		if _, err := os.Stat(path); err != nil && own != nil {
			return Claim{own, records, aside}, nil
		}
		spool, found, err := openUnlessLocked(path, owner)
		if spool != nil && spool.SetAside != "" {
			aside = append(aside, spool.SetAside)
		}
		switch {
		case spool != nil && own == nil:
			own = spool
		case spool != nil:
			if _, err = own.Append(found...); err == nil {
				err = spool.Clear()
			}
			err = errors.Join(err, spool.Close())
		}
		if err != nil {
			if own != nil {
				err = errors.Join(err, own.Close())
			}
			return Claim{}, err
		}
		records = append(records, found...)
	}
}

func openUnlessLocked(path string, owner func() string) (spool *Spool, records [][]byte, err error) {
	lock := flock.New(path + ".lock")
	if locked, err := lock.TryLock(); !locked {
		return nil, nil, err
	}
	if spool, err = OpenSpool(path, owner, func(record []byte) { records = append(records, record) }); err != nil {
		return nil, nil, errors.Join(err, lock.Unlock())
	}
	spool.unlock = lock.Unlock
	return spool, records, nil
}
