package round_test

import (
	"go/build"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestThePackageHasNoClockLockGoroutineOrIO(t *testing.T) {
	pkg, err := build.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, imported := range pkg.Imports {
		if !slices.Contains(strings.Fields("binary cmp crc32 errors fmt ghost math sim slices spec time"), path.Base(imported)) {
			t.Errorf("it imports %s", imported)
		}
	}
	for _, file := range pkg.GoFiles {
		source, err := os.ReadFile(file)
		if found := regexp.MustCompile(`(?m)^\s*go \w|\bchan\b|fmt\.F?[Pp]rint|time\.(Now|Since|Until|Sleep|After|Tick|New)`).Find(source); err != nil || found != nil {
			t.Errorf("%s has %q, %v", file, found, err)
		}
	}
}
