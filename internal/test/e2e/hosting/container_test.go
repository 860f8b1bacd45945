package hosting

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"

	"github.com/hovershell/hovershell/internal/test/need"
)

// instruction returns the argument of the Dockerfile's last line of a kind.
func instruction(t *testing.T, kind string) string {
	lines := regexp.MustCompile(`(?m)^`+kind+` (.*)$`).FindAllStringSubmatch(source(t, "Dockerfile"), -1)
	if len(lines) == 0 {
		t.Fatalf("the Dockerfile has no %s", kind)
	}
	return lines[len(lines)-1][1]
}

func TestTheImagesBinaryRunsAloneInAnEmptyRootAndKeepsItsVolume(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		need.Missing(t, "changing the root folder needs root")
	}
	const user = 65532
	expect(t, instruction(t, "USER"), "65532:65532")
	var entrypoint, health []string
	check(t, json.Unmarshal([]byte(instruction(t, "ENTRYPOINT")), &entrypoint))
	check(t, json.Unmarshal([]byte(instruction(t, "HEALTHCHECK .*CMD")), &health))
	volume := filepath.Join(t.TempDir(), "volume")
	check(t, os.Mkdir(volume, 0o755))
	check(t, os.Chown(volume, user, user))

	s := newServer(t)
	s.program, s.dir, s.adminKeys, s.env = entrypoint[0], "/", "", []string{instruction(t, "ENV")}
	ada := s.player("ada")
	for container := range 2 {
		image := t.TempDir()
		check(t, os.Chmod(image, 0o755))
		check(t, os.CopyFS(filepath.Join(image, filepath.Dir(entrypoint[0])), os.DirFS(buildDir)))
		mount := filepath.Join(image, instruction(t, "VOLUME"))
		check(t, os.Rename(volume, mount))
		volume = mount
		s.attributes = &syscall.SysProcAttr{Chroot: image, Credential: &syscall.Credential{Uid: user, Gid: user}}

		s.start()
		if container == 0 {
			s.expectMatch()
			ada.Options = pinHostKey(t, ada)
		}
		if result := ada.Run(t, "stats", "ada"); result.Code != 0 {
			t.Errorf("container %d: %+v", container, result)
		}
		check(t, s.command(health[1:]...).Run())
		s.stop()
		expect(t, s.refusal(health[1:]...), "does not answer")
	}
}

func TestTheContainerBackupCanBeRepeatedAndLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	s := newServer(t).start()
	recipe := regexp.MustCompile("`docker exec NAME (hovershell backup .*?)`").FindStringSubmatch(source(t, "docs/containers.md"))[1]
	folder, host := run(t, s.dir, nil, "ls", "data"), t.TempDir()
	for _, name := range []string{"ada", "bob"} {
		visitor{}.ask(t, "ws://"+s.http+"/ws", "Hello", message{"name": name}).awaitText("Welcome", name)
		run(t, host, []string{"HOVERSHELL_DATA=" + filepath.Join(s.dir, "data"), "PATH=" + buildDir + ":" + os.Getenv("PATH")}, "sh", "-ec", recipe)
		expect(t, s.queryFile(filepath.Join(host, "backup.db"), `SELECT name FROM players`), name)
	}
	if now := run(t, s.dir, nil, "ls", "data"); now != folder {
		t.Errorf("the volume held\n%sand now holds\n%s", folder, now)
	}

	onTerminal := s.command("backup", "-")
	screen, err := pty.Start(onTerminal)
	check(t, err)
	defer screen.Close()
	said, _ := io.ReadAll(screen) // which ends in an error when the program does
	if onTerminal.Wait() == nil {
		t.Error("a backup to a terminal succeeded")
	}
	expect(t, string(said), "no -t")
}

// Docker cancels restarts at any signal unless the image names its stop signal,
// and under unless-stopped even then.
func TestSIGHUPLeavesDockersRestartsOn(t *testing.T) {
	for _, file := range []string{"Dockerfile", "internal/tools/kit/skeleton/Dockerfile.tmpl"} {
		expect(t, source(t, file), "\nSTOPSIGNAL SIGTERM\n")
	}
	expect(t, source(t, "deploy/compose.yaml"), " restart: always\n")
}

// kubeDecoder returns a function that turns a manifest into lines of JSON, by Kubernetes' own types.
func kubeDecoder(t *testing.T) func(manifest string) (string, error) {
	need.FullRun(t, need.Compiler)
	kubecheck := filepath.Join(t.TempDir(), "kubecheck")
	run(t, "testdata/kubecheck", nil, "go", "build", "-o", kubecheck, ".")
	return func(manifest string) (string, error) {
		cmd := exec.CommandContext(t.Context(), kubecheck)
		cmd.Stdin = strings.NewReader(manifest)
		out, err := cmd.CombinedOutput()
		return string(out), err
	}
}

func TestTheKubernetesManifestDecodesStrictly(t *testing.T) {
	t.Parallel()
	decode := kubeDecoder(t)
	manifest := source(t, "deploy/kubernetes.yaml")
	decoded, err := decode(manifest)
	if err != nil {
		t.Fatal(decoded)
	}
	expect(t, decoded, `"kind":"PersistentVolumeClaim"`, `"kind":"Deployment"`, `"kind":"Service"`,
		`"runAsUser":65532`, `"mountPath":"`+instruction(t, "VOLUME")+`"`)
	for port := range strings.FieldsSeq(instruction(t, "EXPOSE")) {
		expect(t, decoded, `"containerPort":`+port+"}")
		expect(t, source(t, "deploy/compose.yaml"), ":"+port+`"`)
	}
	complaint, _ := decode(replace(t, manifest, "runAsNonRoot", "runAsNonroot"))
	expect(t, complaint, "unknown field")
}
