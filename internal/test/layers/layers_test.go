package layers

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

const module = "github.com/hovershell/hovershell/"

// A rule forbids the packages that match from to depend on any that matches to, even through
// others. Each pattern is of a whole path, and covers the packages under it.
type rule struct{ why, from, except, to string }

const (
	nats      = `github\.com/nats-io`
	frontEnds = `sshapp|wsbridge`
	tools     = `internal/tools|internal/test|docs`
)

var rules = []rule{
	{"only the server chooses between one process and a cluster", `.*`, `cmd|server$|internal/cluster|` + tools, `internal/cluster|` + nats},
	{"tests are no part of a server", `.*`, `internal/test`, `internal/test`},
	{"only the server has subcommands", `.*`, `cmd|server$|` + tools, `internal/tools`},
	{"a front end knows nothing of the other", `sshapp`, ``, `wsbridge`},
	{"a front end knows nothing of the other", `wsbridge`, ``, `sshapp`},
	{"what the front ends share knows neither", `internal`, tools, frontEnds + `|server`},
	{"only the server and the cluster know which registry a hub has", frontEnds + `|internal/(request|arcade|people|play/(hub|tournament))`, ``, `internal/play/(engine|checkpoint|snapshot)`},
	{"an edge runs no room", `internal/cluster/edge`, ``, `internal/cluster/host|internal/play/engine`},
	{"a host knows edges only by an interface", `internal/cluster/host`, ``, `internal/cluster/edge`},
	{"a room knows nothing of connections", `internal/play/engine`, ``, `internal/play/hub`},
	{"playing knows nothing of accounts, requests or storage", `internal/play`, `internal/play/(tournament|checkpoint)`, `internal/(people|arcade|request)|store|modernc\.org`},
	{"the store knows rounds, and not the rooms that play them", `store`, ``, `internal/(people|arcade|request|play/(room|hub|engine|tournament))`},
	{"people are below the visit and its requests", `internal/people`, ``, `internal/(arcade|request)`},
	{"rules need only the standard library", `sim`, `sim/simtest`, `internal|protocol|[^/]*\.[^/]*`},
	{"a bot needs nothing of the server", `client|protocol`, ``, `store|server|internal/(arcade|people|play/(room|hub|engine))`},
}

func matches(pattern, path string) bool {
	return pattern != "" && regexp.MustCompile(`^(`+pattern+`)(/|$)`).MatchString(path)
}

// broken returns a line for each package that breaks a rule.
func broken(dependencies map[string][]string) (lines []string) {
	for _, r := range rules {
		for path, needs := range dependencies {
			if !matches(r.from, path) || matches(r.except, path) {
				continue
			}
			for _, needed := range needs {
				if matches(r.to, needed) {
					lines = append(lines, path+" depends on "+needed+", but "+r.why)
					break
				}
			}
		}
	}
	return lines
}

func TestNoPackageHasAForbiddenImport(t *testing.T) {
	listed, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	dependencies := map[string][]string{}
	for line := range strings.Lines(string(listed)) {
		var paths []string
		for path := range strings.FieldsSeq(line) {
			if first, _, _ := strings.Cut(path, "/"); strings.Contains(first, ".") { // or it is the standard library's
				paths = append(paths, strings.TrimPrefix(path, module))
			}
		}
		dependencies[paths[0]] = paths[1:]
	}
	for _, line := range broken(dependencies) {
		t.Error(line)
	}
	// A rule that matches nothing has outlived a rename.
	for _, r := range rules {
		from, to := false, false
		for path := range dependencies {
			from, to = from || matches(r.from, path), to || matches(r.to, path)
		}
		if !from || !to {
			t.Errorf("this rule is about no package: %s", r.why)
		}
	}
}

func TestAForbiddenImportIsFound(t *testing.T) {
	for path, needed := range map[string]string{
		"internal/play/engine":    "internal/cluster/wire",
		"internal/people/stats":   "github.com/nats-io/nats.go",
		"server/internal/metrics": "internal/cluster",
		"sshapp/internal/tui":     "wsbridge",
		"sim/tanks":               "golang.org/x/sync",
	} {
		if lines := broken(map[string][]string{path: {"fmt", needed}}); len(lines) == 0 {
			t.Errorf("%s may import %s", path, needed)
		}
	}
}
