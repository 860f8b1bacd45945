// Package host starts a real server for a test, on loopback ports of its own,
// with its data on disk. The server is stopped when the test ends.
//
// With HOVERSHELL_TEST_CLUSTER set to a folder that [BuildPrograms] could have
// filled, each server is a whole cluster instead, behind one address.
package host

import (
	"context"
	"os"
	"os/exec"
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
	// Program is the binary that a spawned server runs at its next start.
	Program string

	t       testing.TB
	flags   []string
	run     func(ctx context.Context, args []string) error
	output  output
	stop    func() error
	ended   chan struct{}
	started chan *os.Process
	process *os.Process
	// nodes are the parts of a server that is a cluster. The home is the last.
	nodes []*Host
}

// Start runs the built-in games in this process. The flags come after the
// defaults, so they can replace them.
func Start(t testing.TB, flags ...string) *Host {
	t.Helper()
	if clustered != "" {
		return Spawn(t, clustered.Hovershell(), flags...)
	}
	return StartServer(t, server.New(tanks.Game(), snakes.Game()), flags...)
}

// StartServer is Start for other games, handlers or routes.
func StartServer(t testing.TB, s *server.Server, flags ...string) *Host {
	t.Helper()
	return oneOrCluster(t, flags, func(flags ...string) *Host { return startHere(t, s, flags) })
}

func startHere(t testing.TB, s *server.Server, flags []string) *Host {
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
	if clustered != "" {
		return clustered.Hovershell()
	}
	dir := t.TempDir()
	must(t, build(dir, hovershell))
	return Programs(dir).Hovershell()
}

// Spawn is Start for a binary, in its own process and an empty folder.
func Spawn(t testing.TB, binary string, flags ...string) *Host {
	t.Helper()
	return oneOrCluster(t, flags, func(flags ...string) *Host { return spawn(t, binary, flags) })
}

func spawn(t testing.TB, binary string, flags []string) *Host {
	t.Helper()
	h := newHost(t, flags)
	h.Program = binary
	dir := t.TempDir()
	started := make(chan *os.Process, 1)
	h.run = func(ctx context.Context, args []string) error {
		command := exec.CommandContext(ctx, h.Program, args...)
		command.Dir, command.Stdout, command.Stderr = dir, &h.output, &h.output
		command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
		command.WaitDelay = patience
		if err := command.Start(); err != nil {
			return err
		}
		started <- command.Process
		err := command.Wait()
		if !command.ProcessState.Success() {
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
	for index, flag := range flags {
		if flag == "--data" {
			h.Data = flags[index+1]
		}
	}
	t.Cleanup(func() {
		h.Stop()
		if t.Failed() {
			t.Logf("output of the server %q:\n%s", flags, h.Output())
		}
	})
	return h
}

// Restart stops the server if it is running, and starts it on the same ports and data.
func (h *Host) Restart() {
	h.t.Helper()
	h.Stop()
	if h.nodes != nil {
		for _, node := range slices.Backward(h.nodes) {
			node.Restart()
		}
		return
	}
	seen := len(h.Output())
	ctx, cancel := context.WithCancel(context.Background())
	var err error
	ended := make(chan struct{})
	h.ended = ended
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
		if !h.Running() {
			h.t.Fatalf("the server did not start: %v\n%s", err, h.Output())
		}
		match := listening.FindStringSubmatch(h.Output()[seen:])
		// A restart keeps the addresses, and a test's proxy may be reading them.
		if match != nil && (h.SSH != match[1] || h.HTTP != match[2]) {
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
	for _, node := range h.nodes {
		node.Stop()
	}
	if err := h.end(); err != nil {
		h.t.Errorf("the server ended with: %v", err)
	}
}

// Wait waits for a server that has had its signal, and fails the test if it ends badly.
func (h *Host) Wait() {
	h.t.Helper()
	Eventually(h.t, "the server to end", func() bool { return !h.Running() })
	h.Stop()
}

// WaitFailure waits for a server to end by itself, and fails the test unless it ends badly.
func (h *Host) WaitFailure() {
	h.t.Helper()
	Eventually(h.t, "the server to end", func() bool { return !h.Running() })
	if h.end() == nil {
		h.t.Error("the server ended with no error")
	}
}

// Running reports whether a server of one process has yet to end.
func (h *Host) Running() bool {
	select {
	case <-h.ended:
		return false
	default:
		return true
	}
}

// Kill is kill -9, for a spawned server.
func (h *Host) Kill() {
	h.t.Helper()
	h.Signal(syscall.SIGKILL)
	for _, killed := range append([]*Host{h}, h.nodes...) {
		_ = killed.end() // it says that it was killed
	}
}

func (h *Host) end() error {
	stop := h.stop
	h.stop = func() error { return nil }
	return stop()
}

// Signal sends a signal to a spawned server.
func (h *Host) Signal(signal os.Signal) {
	h.t.Helper()
	for _, node := range h.nodes {
		node.Signal(signal)
	}
	if h.nodes != nil {
		return
	}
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
