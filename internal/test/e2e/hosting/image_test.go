package hosting

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// recipe returns a command of the deployment page that starts so, for one container.
func recipe(t *testing.T, start, container string) string {
	found := regexp.MustCompile("`(" + start + ".*?)`").FindStringSubmatch(source(t, "docs/deployment.md"))
	if found == nil {
		t.Fatalf("the page has no command %q", start)
	}
	return strings.ReplaceAll(found[1], "NAME", container)
}

// awaitHealthy runs the image's own health check.
func (e *engine) awaitHealthy(container string) {
	e.t.Helper()
	eventually(e.t, container+" was healthy", func() bool { return e.command("exec", container, "hovershell", "health").Run() == nil })
}

func TestTheImageInPodman(t *testing.T) {
	t.Parallel()
	e := newEngine(t)
	binary(t) // fills the build cache
	e.build(taggedClone(t), "hovershell")
	expect(t, e.run("run", "--rm", "hovershell", "version"), "hovershell v0.4.2\n")

	t.Run("plays, restarts, backs up and restores", func(t *testing.T) {
		e, s := &engine{t, e.env, e.dir}, newServer(t)
		start := func() {
			e.run("run", "-d", "--name", "arcade", "--read-only", "--cap-drop", "ALL", "--memory", "512m", "-v", "hovershell:/data",
				"-e", "HOVERSHELL_SSH="+s.ssh, "-e", "HOVERSHELL_HTTP="+s.http, "hovershell")
			e.awaitHealthy("arcade")
		}
		stop := func() {
			e.run("stop", "arcade")
			expect(t, e.run("inspect", "--format", "exit {{.State.ExitCode}} as {{.Config.User}}", "arcade"), "exit 0 as 65532:65532")
			e.run("rm", "arcade")
		}
		start()
		e.run("healthcheck", "run", "arcade")
		s.expectMatch()
		grace := s.player("grace")
		grace.Open(t, "tanks").WaitFor("grace")
		grace.Options = pinHostKey(t, grace)

		volume := strings.TrimSpace(e.run("volume", "inspect", "--format", "{{.Mountpoint}}", "hovershell"))
		before := run(t, volume, nil, "ls", "-A")
		for range 2 {
			run(t, s.dir, e.env, "sh", "-ec", recipe(t, "docker exec NAME hovershell backup", "arcade"))
		}
		expect(t, s.queryFile("backup.db", "SELECT name FROM players"), "grace")
		if now := run(t, volume, nil, "ls", "-A"); now != before {
			t.Errorf("the volume held\n%sand now holds\n%s", before, now)
		}

		stop()
		check(t, os.Remove(filepath.Join(s.dir, "backup.db")))
		run(t, s.dir, e.env, "sh", "-ec", recipe(t, "docker run --rm -v hovershell:/data hovershell backup", ""))
		expect(t, s.queryFile("backup.db", "SELECT name FROM players"), "grace")
		start()
		expect(t, grace.Run(t, "stats").Stdout, "grace")
		later := s.player("hedy")
		later.Open(t, "tanks").WaitFor("hedy")

		stop()
		run(t, s.dir, e.env, "sh", "-ec", recipe(t, "docker run --rm -i -v hovershell:/data hovershell restore", ""))
		start()
		expect(t, grace.Run(t, "stats").Stdout, "grace")
		if result := grace.Run(t, "stats", "hedy"); result.Code == 0 {
			t.Errorf("an account from after the backup is still there: %s", result.Stdout)
		}
		stop()
	})

	t.Run("runs the Kubernetes manifest", func(t *testing.T) {
		e, s := &engine{t, e.env, e.dir}, newServer(t)
		manifest := replace(t, source(t, "deploy/kubernetes.yaml"), "registry.example.com/hovershell:latest", "localhost/hovershell\n          imagePullPolicy: Never",
			"          env:\n", "          env:\n            - {name: HOVERSHELL_SSH, value: '"+s.ssh+"'}\n            - {name: HOVERSHELL_HTTP, value: '"+s.http+"'}\n",
			"      enableServiceLinks", "      hostNetwork: true\n      enableServiceLinks")
		// podman would publish each of these, which it cannot on the machine's own network.
		manifest = regexp.MustCompile(`(?s) {10}ports:.*containerPort: \d+\n`).ReplaceAllString(manifest, "")
		e.run("volume", "rm", "--all")
		e.run("kube", "play", writeFile(t, filepath.Join(s.dir, "kubernetes.yaml"), manifest))
		e.awaitHealthy(strings.TrimSpace(e.run("ps", "--quiet", "--filter", "ancestor=localhost/hovershell")))
		s.expectMatch()
	})
}
