package compat

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/need"
)

const apidiff = "golang.org/x/exp/cmd/apidiff@v0.0.0-20261109185158-a52e3aef5920"

// incompatible returns what apidiff holds against the change from one copy of
// the module to another. It exits with 0 whatever it finds.
func incompatible(t *testing.T, before, after string) string {
	t.Helper()
	need.FullRun(t, need.Compiler)
	exported := filepath.Join(t.TempDir(), "api")
	run(t, before, "go", "run", apidiff, "-m", "-w", exported, module)
	return run(t, after, "go", "run", apidiff, "-m", "-incompatible", exported, module)
}

func TestNothingExportedHasChangedIncompatibly(t *testing.T) {
	t.Parallel()
	eachRelease(t, func(t *testing.T, release string) {
		if report := incompatible(t, release, today); report != "" {
			t.Errorf("code written for this release may no longer compile:\n%s", report)
		}
	})
}

// Silence is the pass above, so this shows that a break is not silent.
func TestABreakIsReportedAndAnAdditionIsNot(t *testing.T) {
	t.Parallel()
	moduleOf := func(source string) string {
		dir := t.TempDir()
		check(t, os.Mkdir(filepath.Join(dir, "sim"), 0o755))
		check(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module "+module+"\ngo 1.26\n"), 0o644))
		check(t, os.WriteFile(filepath.Join(dir, "sim/sim.go"), []byte("package sim\n"+source), 0o644))
		return dir
	}
	report := incompatible(t, moduleOf("type Match interface{ Step() }"), moduleOf("type Match interface{ Step(); Undo() }\ntype Extra int"))
	if !strings.Contains(report, "Match.Undo: added") || strings.Contains(report, "Extra") {
		t.Errorf("the report is %q", report)
	}
}
