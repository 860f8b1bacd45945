package browser

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/test/need"
)

// With no DNS, Firefox reaches only the addresses that a test gives it.
const firefoxPreferences = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("webgl.force-enabled", true);
user_pref("dom.ipc.processPrelaunch.enabled", false);
`

// Firefox starts Firefox and loads url. It speaks Marionette, which
// Firefox has built in, so it needs no geckodriver.
func Firefox(t testing.TB, url string) *Tab {
	t.Helper()
	need.FullRun(t, need.Browser)
	program, profile := need.Program(t, "firefox-esr", "firefox"), t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(program, "--width", "900", "--height", "700", "--marionette", "--no-remote", "--profile", profile)
	conn := launch(t, cmd, func() string {
		port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort")) // missing until it listens
		return "127.0.0.1:" + strings.TrimSpace(string(port))
	})
	m := &marionette{conn: conn, reader: bufio.NewReader(conn)}
	var greeting any
	if err := m.read(&greeting); err != nil {
		t.Fatalf("Firefox sent no greeting: %v", err)
	}
	d := webDriver{t, m.send}
	d.call(newSession, capabilities())
	return d.open(url)
}

// Marionette's messages are JSON, each after its length and a colon.
type marionette struct {
	conn   net.Conn
	reader *bufio.Reader
	sent   int
}

func (m *marionette) read(message any) error {
	_ = m.conn.SetReadDeadline(time.Now().Add(2 * patience)) // a closed connection fails below
	var length int64
	if _, err := fmt.Fscanf(m.reader, "%d:", &length); err != nil {
		return err
	}
	body := make([]byte, length)
	if _, err := io.ReadFull(m.reader, body); err != nil {
		return err
	}
	return json.Unmarshal(body, message)
}

func (m *marionette) send(c command, params object) (json.RawMessage, error) {
	m.sent++
	request, _ := json.Marshal([]any{0, m.sent, c.name, params}) // plain values always encode
	if _, err := fmt.Fprintf(m.conn, "%d:%s", len(request), request); err != nil {
		return nil, err
	}
	var failure struct{ Error, Message string }
	var result struct{ Value json.RawMessage }
	if err := m.read(&[]any{nil, nil, &failure, &result}); err != nil {
		return nil, err
	}
	if failure.Error != "" {
		return nil, errors.New(failure.Error + ": " + failure.Message)
	}
	return result.Value, nil
}
