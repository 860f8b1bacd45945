package host

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/need"
)

const hovershell = "github.com/hovershell/hovershell/cmd/hovershell"

// Programs is a folder with the programs of a cluster.
type Programs string

// BuildPrograms compiles hovershell and nats-server into a folder.
func BuildPrograms(dir string) (Programs, error) {
	return Programs(dir), build(dir, hovershell, "github.com/nats-io/nats-server/v2")
}

// Hovershell returns the path of the server.
func (p Programs) Hovershell() string { return filepath.Join(string(p), "hovershell") }

// NATS returns the path of nats-server.
func (p Programs) NATS() string { return filepath.Join(string(p), "nats-server") }

// BuildRetuned compiles hovershell with other numbers in the tuning of tanks, and returns its path.
func BuildRetuned(t testing.TB, numbers map[string]string) string {
	t.Helper()
	need.FullRun(t, need.Compiler)
	tanks, err := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/hovershell/hovershell/sim/tanks").Output()
	must(t, err)
	tuning := filepath.Join(strings.TrimSpace(string(tanks)), "tuning.go")
	text, err := os.ReadFile(tuning)
	must(t, err)
	for name, value := range numbers {
		text = regexp.MustCompile(`(?m)^(\t`+name+` += )\d+`).ReplaceAll(text, []byte("${1}"+value))
	}
	dir := t.TempDir()
	changed, overlay := filepath.Join(dir, "tuning.go"), filepath.Join(dir, "overlay.json")
	must(t, os.WriteFile(changed, text, 0o600))
	must(t, os.WriteFile(overlay, fmt.Appendf(nil, `{"Replace": {%q: %q}}`, tuning, changed), 0o600))
	must(t, build(dir, "-overlay", overlay, hovershell))
	return Programs(dir).Hovershell()
}

func build(dir string, args ...string) error {
	if out, err := exec.Command("go", append([]string{"build", "-o", dir + "/"}, args...)...).CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	return nil
}
