package terminal

import (
	"cmp"
	"crypto/ed25519"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/internal/test/need"
)

// A Key is an SSH key in a file. The zero value is no key.
type Key struct {
	Path   string
	Signer ssh.Signer
}

// NewKey makes an Ed25519 key.
func NewKey(t testing.TB) Key {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("make a key: %v", err)
		}
	}
	_, private, err := ed25519.GenerateKey(nil)
	must(err)
	signer, err := ssh.NewSignerFromKey(private)
	must(err)
	block, err := ssh.MarshalPrivateKey(private, "")
	must(err)
	path := filepath.Join(t.TempDir(), "id_ed25519")
	must(os.WriteFile(path, pem.EncodeToMemory(block), 0o600))
	return Key{Path: path, Signer: signer}
}

// Authorized returns the key's line for an authorized_keys file.
func (key Key) Authorized() string {
	return string(ssh.MarshalAuthorizedKey(key.Signer.PublicKey()))
}

// SSH is one person's OpenSSH client. HOVERSHELL_TEST_SSH names another build
// of it than the one on the PATH.
type SSH struct {
	// Addr is the server's host:port.
	Addr string
	// User is "player" if empty.
	User string
	Key  Key
	// Options go on the command line first, and so override the defaults.
	Options []string
	Window  Window
}

// Open runs `ssh -t HOST command...` in the window.
func (s SSH) Open(t testing.TB, command ...string) *Terminal {
	t.Helper()
	s.Options = append([]string{"-t"}, s.Options...)
	line := s.CommandLine(t, command...)
	return Start(t, s.Window, line[0], line[1:]...)
}

// Run runs `ssh HOST command...` with no terminal.
func (s SSH) Run(t testing.TB, command ...string) Result {
	t.Helper()
	line := s.CommandLine(t, command...)
	return Run(t, line[0], line[1:]...)
}

// CommandLine returns the program and its arguments, for running inside another.
func (s SSH) CommandLine(t testing.TB, command ...string) []string {
	t.Helper()
	host, port, err := net.SplitHostPort(s.Addr)
	if err != nil {
		t.Fatal(err)
	}
	line := append([]string{need.Program(t, cmp.Or(os.Getenv("HOVERSHELL_TEST_SSH"), "ssh"))}, s.Options...)
	line = append(line, s.Isolation()...)
	line = append(line, "-p", port, "-l", cmp.Or(s.User, "player"), "--", host)
	return append(line, command...)
}

// Isolation returns the options that keep ssh, scp and sftp to this key, and
// away from the user's own files.
func (s SSH) Isolation() []string {
	options := []string{"-F", os.DevNull}
	for _, option := range []string{
		"IdentityFile=" + cmp.Or(s.Key.Path, "none"), "IdentitiesOnly=yes", "IdentityAgent=none",
		"UserKnownHostsFile=" + os.DevNull, "GlobalKnownHostsFile=" + os.DevNull,
		"StrictHostKeyChecking=no", "LogLevel=ERROR", "EscapeChar=none",
		"SendEnv=LANG LC_* COLORTERM NO_COLOR",
	} {
		options = append(options, "-o", option)
	}
	return options
}
