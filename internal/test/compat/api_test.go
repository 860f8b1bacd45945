package compat

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/need"
)

const apidiff = "golang.org/x/exp/cmd/apidiff@v0.0.0-20261109185158-a52e3aef5920"

// promised are the top folders whose packages the docs show to users.
var promised = []string{"sim", "server", "client", "protocol"}

// topFolder finds the folder that a line of apidiff's report is about.
var topFolder = regexp.MustCompile(`^- (?:\./|package ` + regexp.QuoteMeta(module) + `/)(\w+)`)

// incompatible returns what apidiff holds against the change to the promised packages
// from one copy of the module to another. It exits with 0 whatever it finds.
func incompatible(t *testing.T, before, after string) (report string) {
	t.Helper()
	need.FullRun(t, need.Compiler)
	exported := filepath.Join(t.TempDir(), "api")
	run(t, before, "go", "run", apidiff, "-m", "-w", exported, module)
	for line := range strings.Lines(run(t, after, "go", "run", apidiff, "-m", "-incompatible", exported, module)) {
		// A line in a form that is not known here is kept, so that no break is hidden.
		if folder := topFolder.FindStringSubmatch(line); folder == nil || slices.Contains(promised, folder[1]) {
			report += line
		}
	}
	return report
}

func TestNoPromisedPackageHasChangedIncompatibly(t *testing.T) {
	t.Parallel()
	eachRelease(t, func(t *testing.T, release string) {
		if report := incompatible(t, release, today); report != "" {
			t.Errorf("code written for this release may no longer compile:\n%s", report)
		}
	})
}

// Silence is the pass above, so this shows that a break is not silent.
func TestOnlyABreakInAPromisedPackageIsReported(t *testing.T) {
	t.Parallel()
	moduleOf := func(packages map[string]string) string {
		dir := t.TempDir()
		check(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module "+module+"\ngo 1.26\n"), 0o644))
		for path, source := range packages {
			check(t, os.MkdirAll(filepath.Join(dir, path), 0o755))
			check(t, os.WriteFile(filepath.Join(dir, path, "source.go"), []byte("package "+filepath.Base(path)+"\n"+source), 0o644))
		}
		return dir
	}
	const withMethod = "type T struct{}\nfunc (*T) Old() {}"
	report := incompatible(t,
		moduleOf(map[string]string{"sim": "type Match interface{ Step() }", "sim/tanks": withMethod, "client": "", "store": withMethod, "room": ""}),
		moduleOf(map[string]string{"sim": "type Match interface{ Step(); Undo() }\ntype Extra int", "sim/tanks": "type T struct{}", "store": "type T struct{}"}))
	for _, broken := range []string{"Match.Undo: added", "sim/tanks", "client: removed"} {
		if !strings.Contains(report, broken) {
			t.Errorf("the report lacks %q:\n%s", broken, report)
		}
	}
	for _, free := range []string{"Extra", "store", "room"} {
		if strings.Contains(report, free) {
			t.Errorf("the report has %q:\n%s", free, report)
		}
	}
}
