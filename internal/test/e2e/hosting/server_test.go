package hosting

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

var buildDir, clusterDir string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "hovershell-hosting")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	buildDir, clusterDir = filepath.Join(dir, "image"), filepath.Join(dir, "cluster")
	m.Run()
}

// build makes the binary that these tests run, by the Dockerfile's command.
var build = sync.OnceValue(func() error {
	dockerfile, err := os.ReadFile(filepath.Join(root, "Dockerfile"))
	if err != nil {
		return err
	}
	command := regexp.MustCompile(`(?m)^RUN (.* go build .*)$`).FindSubmatch(dockerfile)[1]
	cmd := exec.Command("sh", "-c", strings.ReplaceAll(string(command), "/out/", `"$OUT"/`))
	cmd.Dir, cmd.Env = root, append(os.Environ(), "OUT="+buildDir)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", command, err, out)
	}
	return nil
})

func binary(t *testing.T) string {
	t.Helper()
	need.FullRun(t, need.Compiler)
	check(t, build())
	return filepath.Join(buildDir, "hovershell")
}

// A server is a Hovershell process in a folder of its own, with one admin. Its
// fields may be changed before each start.
type server struct {
	*process
	t            *testing.T
	program, dir string
	ssh, http    string
	env          []string
	adminKey     terminal.Key
	adminKeys    string
}

func newServer(t *testing.T) *server {
	s := &server{t: t, program: binary(t), dir: t.TempDir(), ssh: host.FreeAddress(t), http: host.FreeAddress(t), adminKey: terminal.NewKey(t)}
	s.adminKeys = writeFile(t, filepath.Join(t.TempDir(), "admin_keys"), source(t, "deploy/debian/admin_keys")+s.adminKey.Authorized())
	return s
}

func (s *server) command(args ...string) *exec.Cmd {
	cmd := exec.Command(s.program, args...)
	cmd.Dir = s.dir
	cmd.Env = append([]string{"HOVERSHELL_SSH=" + s.ssh, "HOVERSHELL_HTTP=" + s.http, "HOVERSHELL_ADMIN_KEYS=" + s.adminKeys}, s.env...)
	return cmd
}

func (s *server) start(args ...string) *server {
	s.t.Helper()
	s.process = launch(s.t, s.command(args...))
	s.until("it was healthy", func() bool { return s.command("health").Run() == nil })
	return s
}

// refusal starts a server that must not start, and returns what it said.
func (s *server) refusal(args ...string) string {
	s.t.Helper()
	p := launch(s.t, s.command(args...))
	if p.exitCode() == 0 {
		s.t.Errorf("%q exited with 0", args)
	}
	return p.output()
}

func (s *server) stop() {
	s.t.Helper()
	s.signal(syscall.SIGTERM)
	if code := s.exitCode(); code != 0 {
		s.t.Fatalf("the server exited with %d", code)
	}
}

func (s *server) player(name string) terminal.SSH {
	return terminal.SSH{Addr: s.ssh, User: name, Key: terminal.NewKey(s.t)}
}

// admin runs a command that must succeed.
func (s *server) admin(command ...string) string {
	s.t.Helper()
	result := terminal.SSH{Addr: s.ssh, Key: s.adminKey}.Run(s.t, command...)
	if result.Code != 0 {
		s.t.Fatalf("%q: %+v", command, result)
	}
	return result.Stdout
}

// expectAddress checks where the server thinks that a player is.
func (s *server) expectAddress(name, address string) {
	s.t.Helper()
	var connections []struct{ Name, Address string }
	check(s.t, json.Unmarshal([]byte(s.admin("who", "--json")), &connections))
	for _, c := range connections {
		if c.Name == name && c.Address == address {
			return
		}
	}
	s.t.Errorf("want %s at %s, got %+v", name, address, connections)
}

func (s *server) query(sql string) string {
	s.t.Helper()
	return s.queryFile("data/hovershell.db", sql)
}

func (s *server) queryFile(file, sql string) string {
	s.t.Helper()
	return strings.TrimSpace(run(s.t, s.dir, nil, need.Program(s.t, "sqlite3"), "-init", os.DevNull, "-cmd", ".timeout 5000", file, sql))
}

// expectMatch seats a terminal and a browser's socket in one room, and checks
// that the game runs for both.
func (s *server) expectMatch() {
	s.t.Helper()
	expect(s.t, visitor{}.get(s.t, "http://"+s.http+"/"), "<script")
	term := s.player("ada").Open(s.t, "tanks", "duel")
	term.WaitFor("ada")
	bob := visitor{}.join(s.t, "ws://"+s.http+"/ws", message{"name": "bob", "room": "duel"})
	bob.awaitText("TanksState", `"ada"`)
	term.WaitFor("bob")
}
