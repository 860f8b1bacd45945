package disk

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func claim(t *testing.T, dir, want string, add ...[]byte) *Spool {
	t.Helper()
	claimed, err := ClaimSpool(dir, "test", ownedBy("ours"))
	must(t, err)
	if got := fmt.Sprintf("%s %s", filepath.Base(claimed.Spool.Path()), claimed.Records); got != want {
		t.Errorf("claimed %s, want %s", got, want)
	}
	_, err = claimed.Spool.Append(add...)
	must(t, err)
	return claimed.Spool
}

func TestProcessesThatShareAFolderLeaveNoRecordBehind(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "folder")
	first, second := claim(t, dir, "test.0.waiting []", []byte("a")), claim(t, dir, "test.1.waiting []", []byte("b"))
	must(t, errors.Join(first.Close(), second.Close()))
	must(t, claim(t, dir, "test.0.waiting [a b]").Close())
	first, second = claim(t, dir, "test.0.waiting [a b]"), claim(t, dir, "test.1.waiting []")
	must(t, errors.Join(first.Clear(), first.Close(), second.Close()))
	must(t, claim(t, dir, "test.0.waiting []").Close())
}

func ownedBy(id string) func() string { return func() string { return id } }

func TestRecordsWaitAsideForTheirOwnDatabase(t *testing.T) {
	dir := t.TempDir()
	must(t, claim(t, dir, "test.0.waiting []", []byte("a")).Close())
	for _, owner := range []string{"theirs", ""} {
		other, err := ClaimSpool(dir, "test", ownedBy(owner))
		must(t, err)
		if len(other.Records) != 0 || len(other.SetAside) != 1 {
			t.Errorf("%q got %+v", owner, other)
		}
		must(t, errors.Join(other.Spool.Clear(), other.Spool.Close()))
		must(t, claim(t, dir, "test.0.waiting [a]").Close())
		must(t, claim(t, dir, "test.0.waiting [a]").Close())
	}
}

// FuzzSpool starts from any file, as a crash may leave.
func FuzzSpool(f *testing.F) {
	for _, seed := range []string{"", "a\nb\n", "a\nhalf", "a\n\x00\x00tail\n\x00", "\x00\x00half"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		path := filepath.Join(t.TempDir(), "spool")
		must(t, os.WriteFile(path, content, 0o600))
		var before, after []string
		spool, err := OpenSpool(path, ownedBy("ours"), func(record []byte) { before = append(before, string(record)) })
		must(t, err)
		_, err = spool.Append([]byte("x"))
		must(t, errors.Join(err, spool.Close()))
		spool, err = OpenSpool(path, ownedBy("ours"), func(record []byte) { after = append(after, string(record)) })
		must(t, err)
		if !slices.Equal(after, append(before, "x")) {
			t.Errorf("%q and x became %q", before, after)
		}
		must(t, errors.Join(spool.Clear(), spool.Close()))
		if left, err := os.ReadFile(path); err != nil || !bytes.Equal(left, make([]byte, SpoolReserve)) {
			t.Errorf("the file is not the reserve of zeros: %v", err)
		}
	})
}
