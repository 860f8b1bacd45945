package compat

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/need"
)

const (
	firstRelease = "8b9ced2a5b5fffb5adc5a39b252b3199986dd290"
	// clusterRelease added named rooms, tournaments, replays, paused rounds and clusters.
	clusterRelease = "6b2292f0f8a64ec2d2927d283c38cefe5965f93f"
)

// releases are the commits that people run. Add each new one.
var releases = []string{firstRelease, clusterRelease}

const (
	module = "github.com/hovershell/hovershell"
	today  = "../../.."
)

// eachRelease runs a subtest for each release, with the folder of its source.
func eachRelease(t *testing.T, test func(t *testing.T, release string)) {
	for _, commit := range releases {
		t.Run(commit[:7], func(t *testing.T) {
			t.Parallel()
			test(t, unpack(t, commit))
		})
	}
}

// unpack keeps the source in the user's cache, because Go compiles a package
// again whenever its folder changes.
func unpack(t *testing.T, commit string) string {
	t.Helper()
	git := need.Program(t, "git")
	if exec.Command(git, "-C", today, "cat-file", "-e", commit).Run() != nil {
		need.Missing(t, "the git history does not reach the release "+commit[:7])
	}
	cache, err := os.UserCacheDir()
	check(t, err)
	cache = filepath.Join(cache, "hovershell-releases")
	source := filepath.Join(cache, commit)
	if _, err := os.Stat(source); err == nil {
		return source
	}
	check(t, os.MkdirAll(cache, 0o755))
	draft, err := os.MkdirTemp(cache, "draft-")
	check(t, err)
	defer os.RemoveAll(draft)
	archive := filepath.Join(t.TempDir(), "source.tar")
	run(t, today, git, "archive", "--output", archive, commit)
	run(t, draft, need.Program(t, "tar"), "-xf", archive)
	// Another run may have got there first.
	if err := os.Rename(draft, source); !os.IsExist(err) {
		check(t, err)
	}
	return source
}

// build compiles a package, or files from anywhere, against the module in dir.
func build(t *testing.T, dir string, target ...string) string {
	t.Helper()
	need.FullRun(t, need.Compiler)
	binary := filepath.Join(t.TempDir(), "program")
	run(t, dir, "go", append([]string{"build", "-buildvcs=false", "-ldflags=-s -w", "-o", binary}, target...)...)
	return binary
}

// run runs a program in dir to its end, and returns its standard output.
func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Stderr = dir, &stderr
	printed, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", command, err, printed, &stderr)
	}
	return string(printed)
}

func absolute(t *testing.T, path string) string {
	t.Helper()
	path, err := filepath.Abs(path)
	check(t, err)
	return path
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(text)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
