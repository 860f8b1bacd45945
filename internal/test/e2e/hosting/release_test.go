package hosting

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/need"
)

// taggedClone commits the project's files, as they are now, to a new repository
// with the tag v0.4.2, and clones that by its URL.
func taggedClone(t *testing.T) string {
	need.FullRun(t, need.Compiler)
	git := need.Program(t, "git")
	origin, clone := t.TempDir(), t.TempDir()
	env := []string{"GIT_CONFIG_GLOBAL=" + os.DevNull}
	run(t, origin, env, git, "init", "--quiet")
	run(t, root, env, git, "--git-dir", filepath.Join(origin, ".git"), "--work-tree", ".", "add", "--all")
	run(t, origin, env, git, "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message", "release")
	run(t, origin, env, git, "tag", "v0.4.2")
	run(t, clone, env, git, "clone", "--quiet", "file://"+origin, ".")
	return clone
}

func TestGoInstallFromACloneServesAMatch(t *testing.T) {
	t.Parallel()
	clone, bin := taggedClone(t), t.TempDir()
	run(t, clone, []string{"GOBIN=" + bin, "GOFLAGS=-buildvcs=auto"}, "go", "install", "./cmd/hovershell")
	check(t, os.RemoveAll(clone))
	s := newServer(t)
	s.program = filepath.Join(bin, "hovershell")
	expect(t, run(t, s.dir, nil, s.program, "version"), "0.4.2")
	s.start().expectMatch()
}

func TestABuildFromASourceArchiveKnowsItsVersion(t *testing.T) {
	t.Parallel()
	unpacked := t.TempDir()
	run(t, taggedClone(t), []string{"TO=" + unpacked}, "sh", "-ec", `git archive HEAD | tar -xC "$TO"`)
	expect(t, run(t, unpacked, []string{"CGO_ENABLED=0"}, "go", "run", "-trimpath", "./cmd/hovershell", "version"), "hovershell v0.4.2\n")
}

func TestARelease(t *testing.T) {
	t.Parallel()
	binary(t) // fills the build cache
	clone, dist := taggedClone(t), t.TempDir()
	run(t, clone, []string{"DIST=" + dist}, "deploy/release", runtime.GOOS+"/"+runtime.GOARCH)
	check(t, os.RemoveAll(clone))
	name := "hovershell_0.4.2_" + runtime.GOOS + "_" + runtime.GOARCH
	sums := run(t, dist, nil, need.Program(t, "shasum"), "--check", "SHA256SUMS")

	t.Run("the archive serves a match", func(t *testing.T) {
		expect(t, sums, name+".tar.gz: OK")
		unpacked := t.TempDir()
		run(t, dist, nil, "tar", "-xzf", name+".tar.gz", "-C", unpacked)
		s := newServer(t)
		s.program = filepath.Join(unpacked, name, "hovershell")
		expect(t, run(t, s.dir, nil, s.program, "version"), "0.4.2")
		s.start().expectMatch()
	})

	t.Run("the package holds a hardened service", func(t *testing.T) {
		dpkg, analyze := need.Program(t, "dpkg-deb"), need.Program(t, "systemd-analyze")
		deb, unpacked := "hovershell_0.4.2_"+runtime.GOARCH+".deb", filepath.Join(t.TempDir(), "deb")
		expect(t, sums, deb+": OK")
		expect(t, run(t, dist, nil, dpkg, "--field", deb), "Version: 0.4.2\n", "Architecture: "+runtime.GOARCH)
		expect(t, run(t, dist, nil, dpkg, "--info", deb, "conffiles"), "/etc/hovershell/hovershell.env", "/etc/hovershell/admin_keys")
		run(t, dist, nil, dpkg, "--raw-extract", deb, unpacked)
		expect(t, run(t, unpacked, nil, "stat", "--format", "mode %a", "etc/hovershell/hovershell.env"), "mode 600")
		expect(t, run(t, unpacked, nil, "usr/bin/hovershell", "version"), "0.4.2")

		unit, err := os.ReadFile(filepath.Join(unpacked, "usr/lib/systemd/system/hovershell.service"))
		check(t, err)
		expect(t, string(unit), "\nUser=hovershell\n", "\nAmbientCapabilities=CAP_NET_BIND_SERVICE\n")
		moved := writeFile(t, filepath.Join(t.TempDir(), "hovershell.service"), replace(t, string(unit), "=/usr/bin/", "="+unpacked+"/usr/bin/"))
		if complaints := run(t, dist, nil, analyze, "verify", "--man=no", moved); strings.Contains(complaints, "hovershell") {
			t.Error(complaints)
		}
		run(t, dist, nil, analyze, "security", "--offline=true", "--threshold=20", moved)
	})
}

func TestEveryVariableInTheDeploymentFilesIsAFlag(t *testing.T) {
	t.Parallel()
	help := run(t, root, nil, binary(t), "serve", "--help")
	files := []string{"Dockerfile", "deploy/compose.yaml", "deploy/kubernetes.yaml", "deploy/hovershell.service", "deploy/debian/hovershell.env",
		"docs/hosting.md", "docs/deployment.md", "docs/monitoring.md", "docs/operations.md"}
	for _, file := range files {
		for _, name := range regexp.MustCompile(`HOVERSHELL_[A-Z_]+`).FindAllString(source(t, file), -1) {
			if !strings.Contains(help, "($"+name+")") {
				t.Errorf("%s names %s, which no flag reads", file, name)
			}
		}
	}
}
