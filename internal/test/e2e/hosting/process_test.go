package hosting

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

const (
	root     = "../../../.."
	patience = 90 * time.Second
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("want %q in:\n%s", part, got)
		}
	}
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	poll, giveUp := time.Tick(50*time.Millisecond), time.After(patience)
	for !done() {
		select {
		case <-poll:
		case <-giveUp:
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// source returns a file of the project.
func source(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, name))
	check(t, err)
	return string(text)
}

func writeFile(t *testing.T, path, text string) string {
	t.Helper()
	check(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

// replace swaps each of the pairs in text, and fails if one is not there.
func replace(t *testing.T, text string, pairs ...string) string {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		expect(t, text, pairs[i])
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

func portOf(address string) string { return address[strings.LastIndex(address, ":")+1:] }

// run runs a program in dir to its end, and returns what it printed.
func run(t *testing.T, dir string, env []string, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}

// A process is a program that runs until the test ends.
type process struct {
	t     *testing.T
	cmd   *exec.Cmd
	ended chan struct{}

	mu      sync.Mutex
	printed bytes.Buffer
}

func launch(t *testing.T, cmd *exec.Cmd) *process {
	t.Helper()
	p := &process{t: t, cmd: cmd, ended: make(chan struct{})}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = p, p, time.Second
	check(t, cmd.Start())
	go func() {
		defer close(p.ended)
		_ = cmd.Wait() // exitCode tells how it went
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		<-p.ended
		if t.Failed() {
			t.Logf("%s printed:\n%s", cmd, p.output())
		}
	})
	return p
}

func (p *process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.printed.Write(text)
}

func (p *process) output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.printed.String()
}

func (p *process) running() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}

func (p *process) until(what string, done func() bool) {
	p.t.Helper()
	eventually(p.t, what, func() bool {
		running := p.running()
		if done() {
			return true
		}
		if !running {
			p.t.Fatalf("%s ended before %s", p.cmd, what)
		}
		return false
	})
}

func (p *process) waitOutput(text string) {
	p.t.Helper()
	p.until("it printed "+text, func() bool { return strings.Contains(p.output(), text) })
}

func (p *process) waitListening(address string) {
	p.t.Helper()
	p.until("it listened on "+address, func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
}

func (p *process) signal(signal syscall.Signal) { check(p.t, p.cmd.Process.Signal(signal)) }

func (p *process) exitCode() int {
	p.t.Helper()
	eventually(p.t, p.cmd.Path+" ended", func() bool { return !p.running() })
	return p.cmd.ProcessState.ExitCode()
}
