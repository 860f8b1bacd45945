// Package host starts a real server for a test, on loopback ports of its own,
// with its data on disk. The server is stopped when the test ends.
package host

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"
	"testing"

	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

var listening = regexp.MustCompile(`msg=listening ssh=(\S+) http=(\S+)`)

// A Host is a server under test.
type Host struct {
	// SSH and HTTP are addresses, as host:port.
	SSH, HTTP string
	// Data is the data folder.
	Data string

	t       testing.TB
	flags   []string
	run     func(ctx context.Context, args []string) error
	output  output
	stop    func() error
	started chan *os.Process
	process *os.Process
}

// Start runs the built-in games in this process. The flags come after the
// defaults, so they can replace them.
func Start(t testing.TB, flags ...string) *Host {
	t.Helper()
	return StartServer(t, server.New(tanks.Game(), snakes.Game()), flags...)
}

// StartServer is Start for other games, handlers or routes.
func StartServer(t testing.TB, s *server.Server, flags ...string) *Host {
	t.Helper()
	h := newHost(t, flags)
	h.run = func(ctx context.Context, args []string) error { return s.Run(ctx, args, &h.output, &h.output) }
	h.Restart()
	return h
}

// Build compiles the hovershell binary, and returns its path.
func Build(t testing.TB) string {
	t.Helper()
	need.FullRun(t, need.Compiler)
	binary := filepath.Join(t.TempDir(), "hovershell")
	if out, err := exec.Command("go", "build", "-o", binary, "github.com/hovershell/hovershell/cmd/hovershell").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	return binary
}

// Spawn is Start for a binary, in its own process and an empty folder.
func Spawn(t testing.TB, binary string, flags ...string) *Host {
	t.Helper()
	h := newHost(t, flags)
	dir := t.TempDir()
	started := make(chan *os.Process, 1)
	h.run = func(ctx context.Context, args []string) error {
		command := exec.CommandContext(ctx, binary, args...)
		command.Dir, command.Stdout, command.Stderr = dir, &h.output, &h.output
		command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
		command.WaitDelay = patience
		if err := command.Start(); err != nil {
			return err
		}
		started <- command.Process
		if err := command.Wait(); !command.ProcessState.Success() {
			return err
		}
		return nil
	}
	h.started = started
	h.Restart()
	return h
}

func newHost(t testing.TB, flags []string) *Host {
	h := &Host{SSH: "127.0.0.1:0", HTTP: "127.0.0.1:0", Data: t.TempDir(), t: t, flags: flags, stop: func() error { return nil }}
	if index := slices.Index(flags, "--data"); index >= 0 {
		h.Data = flags[index+1]
	}
	t.Cleanup(func() {
		h.Stop()
		if t.Failed() {
			t.Logf("server output:\n%s", h.Output())
		}
	})
	return h
}

// Restart stops the server if it is running, and starts it on the same ports and data.
func (h *Host) Restart() {
	h.t.Helper()
	h.Stop()
	seen := len(h.Output())
	ctx, cancel := context.WithCancel(context.Background())
	var err error
	ended := make(chan struct{})
	args := append([]string{"--ssh", h.SSH, "--http", h.HTTP, "--data", h.Data}, h.flags...)
	go func() {
		defer close(ended)
		err = h.run(ctx, args)
	}()
	h.stop = func() error {
		cancel()
		<-ended
		return err
	}
	Eventually(h.t, "the server to listen", func() bool {
		select {
		case <-ended:
			h.t.Fatalf("the server did not start: %v\n%s", err, h.Output())
		default:
		}
		match := listening.FindStringSubmatch(h.Output()[seen:])
		if match != nil {
			h.SSH, h.HTTP = match[1], match[2]
		}
		return match != nil
	})
	if h.started != nil {
		h.process = <-h.started
	}
}

// Stop shuts the server down as SIGTERM does, and fails the test if it ends badly.
func (h *Host) Stop() {
	h.t.Helper()
	if err := h.end(); err != nil {
		h.t.Errorf("the server ended with: %v", err)
	}
}

// Kill is kill -9, for a spawned server.
func (h *Host) Kill() {
	h.t.Helper()
	h.Signal(syscall.SIGKILL)
	_ = h.end() // it says that it was killed
}

func (h *Host) end() error {
	stop := h.stop
	h.stop = func() error { return nil }
	return stop()
}

// Signal sends a signal to a spawned server.
func (h *Host) Signal(signal os.Signal) {
	h.t.Helper()
	if err := h.process.Signal(signal); err != nil {
		h.t.Fatal(err)
	}
}

// PID returns the process ID of a spawned server.
func (h *Host) PID() int { return h.process.Pid }

// URL returns the address of a path, such as "/healthz".
func (h *Host) URL(path string) string { return "http://" + h.HTTP + path }

// WebSocket returns the address of /ws.
func (h *Host) WebSocket() string { return "ws://" + h.HTTP + "/ws" }
