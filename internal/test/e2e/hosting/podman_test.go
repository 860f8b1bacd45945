package hosting

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/hovershell/hovershell/internal/test/need"
)

// An engine is podman with a store of its own, so that the machine's images and containers are untouched.
type engine struct {
	t *testing.T
	// env makes the commands podman and docker use it.
	env []string
	dir string
}

func newEngine(t *testing.T) *engine {
	need.FullRun(t, need.Compiler)
	podman := need.Program(t, "podman")
	need.Program(t, "runc")
	if os.Geteuid() != 0 {
		need.Missing(t, "podman with a store of its own needs root")
	}
	// The path of a socket in it must be short.
	dir, err := os.MkdirTemp("", "podman")
	check(t, err)
	var files, processes syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files))
	check(t, syscall.Getrlimit(unix.RLIMIT_NPROC, &processes))
	// By default podman asks for higher limits than a machine may give.
	config := writeFile(t, filepath.Join(dir, "containers.conf"), fmt.Sprintf(`[containers]
default_ulimits = ["nofile=%[1]d:%[1]d", "nproc=%[2]d:%[2]d"]
netns = "host"
[engine]
cgroup_manager = "cgroupfs"
events_logger = "none"
`, min(files.Max, 4096), min(processes.Max, 4096)))
	script := fmt.Sprintf("#!/bin/sh\nexec %s --runtime runc --root %[2]s/root --runroot %[2]s/run --tmpdir %[2]s/tmp \"$@\"\n", podman, dir)
	for _, name := range []string{"podman", "docker"} {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(script), 0o755))
	}
	e := &engine{t, []string{"CONTAINERS_CONF=" + config, "PATH=" + dir + ":" + os.Getenv("PATH")}, dir}
	t.Cleanup(func() {
		for _, args := range [][]string{{"pod", "rm", "--all", "--force", "--time", "0"}, {"rm", "--all", "--force", "--time", "0"}} {
			_ = e.command(args...).Run() // removing the folder tells if something is left
		}
		_ = syscall.Unmount(filepath.Join(dir, "root/overlay"), 0) // podman leaves this mounted on itself
		check(t, os.RemoveAll(dir))
	})
	return e
}

func (e *engine) command(args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(e.dir, "podman"), args...)
	cmd.Env = append(os.Environ(), e.env...)
	return cmd
}

func (e *engine) run(args ...string) string {
	e.t.Helper()
	return run(e.t, e.dir, e.env, filepath.Join(e.dir, "podman"), args...)
}

// build builds a folder's Dockerfile with no network. The golang image is a stand-in, made of this machine's own programs.
func (e *engine) build(folder, tag string) {
	t := e.t
	t.Helper()
	run(t, folder, nil, "go", "mod", "download")
	goEnv := strings.Fields(run(t, folder, nil, "go", "env", "GOROOT", "GOMODCACHE", "GOCACHE"))
	base := t.TempDir()
	run(t, base, nil, "sh", "-ec", `mkdir -p etc/ssl/certs tmp; cp /etc/ssl/certs/ca-certificates.crt etc/ssl/certs; for d in bin lib lib64; do ln -s usr/$d; done; tar -cf ../base.tar .`)
	from := regexp.MustCompile(`(?m)^FROM (\S+) AS build`).FindStringSubmatch(run(t, folder, nil, "cat", "Dockerfile"))[1]
	e.run("import", "--change", "ENV PATH=/goroot/bin:/usr/bin", "--change", "ENV GOPROXY=off", "--change", "ENV GOMODCACHE=/modules", "--change", "ENV GOCACHE=/cache",
		filepath.Join(base, "../base.tar"), from)
	// Only Docker's format has a health check.
	e.run(slices.Concat([]string{"build", "--format", "docker", "--pull-never", "--network", "none", "--tag", tag},
		[]string{"-v", "/usr:/usr:ro", "-v", goEnv[0] + ":/goroot:ro", "-v", goEnv[1] + ":/modules:ro", "-v", goEnv[2] + ":/cache", folder})...)
}
