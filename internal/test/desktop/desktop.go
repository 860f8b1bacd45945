// Package desktop runs graphical programs for a test, on a virtual X display.
package desktop

import (
	"bufio"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/hovershell/hovershell/internal/test/need"
)

// Display starts a display, and returns the environment variable that names it.
func Display(t testing.TB) string {
	t.Helper()
	return DisplayOf(t, "1024x768")
}

// DisplayOf is Display at a size.
func DisplayOf(t testing.TB, size string) string {
	t.Helper()
	server := exec.Command(need.Program(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", size+"x24")
	ready, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	Start(t, server)
	number, err := bufio.NewReader(ready).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb named no display: %v", err)
	}
	return "DISPLAY=:" + strings.TrimSpace(number)
}

// Start runs a program until the test ends, and then stops it with all that it started.
func Start(t testing.TB, cmd *exec.Cmd) {
	t.Helper()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM)
		_ = cmd.Wait()
	})
}
