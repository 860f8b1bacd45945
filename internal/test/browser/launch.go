package browser

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/test/desktop"
)

// launch starts a browser or its driver, and connects to it once it listens.
// It gets a display of its own, without which neither engine has WebGL.
func launch(t testing.TB, cmd *exec.Cmd, address func() string) net.Conn {
	t.Helper()
	// Waiting for this pipe to close also waits for the children, which write in the test's folders.
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &output, &output, patience
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "LANG=C.UTF-8", desktop.Display(t),
		"LIBGL_ALWAYS_SOFTWARE=1", "NO_AT_BRIDGE=1", "DBUS_SESSION_BUS_ADDRESS=disabled:",
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("%s wrote:\n%s", cmd.Path, &output)
		}
	})
	desktop.Start(t, cmd)

	poll := time.NewTicker(50 * time.Millisecond)
	defer poll.Stop()
	for deadline := time.Now().Add(patience); ; <-poll.C {
		conn, err := net.Dial("tcp", address())
		if err == nil {
			t.Cleanup(func() { _ = conn.Close() })
			return conn
		}
		if time.Now().After(deadline) {
			t.Fatalf("%s does not listen: %v", cmd.Path, err)
		}
	}
}
