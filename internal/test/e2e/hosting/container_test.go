package hosting

import (
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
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

func TestABackupToATerminalIsRefused(t *testing.T) {
	t.Parallel()
	s := newServer(t).start()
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
