package bench

import (
	"bufio"
	"context"
	"crypto/ed25519"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/creack/pty"
	gossh "golang.org/x/crypto/ssh"
)

// isolation keeps ssh from the user's own keys and files. The host is our own child.
var isolation = []string{
	"-F", "none", "-oIdentitiesOnly=yes", "-oIdentityAgent=none", "-oBatchMode=yes", "-oLogLevel=ERROR", "-oConnectTimeout=10",
	"-oStrictHostKeyChecking=no", "-oUserKnownHostsFile=" + os.DevNull, "-oGlobalKnownHostsFile=" + os.DevNull,
}

// openSSHVersion matters to the reader, since keystroke chaff came in 9.5.
func openSSHVersion(ctx context.Context) (string, error) {
	out, err := exec.CommandContext(ctx, "ssh", "-V").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("--via openssh needs OpenSSH's ssh on the PATH: %w", err)
	}
	version, _, _ := strings.Cut(strings.TrimSpace(string(out)), ",")
	return version, nil
}

// dialOpenSSH runs ssh on a pseudo-terminal, as a player does.
func (c *clientPool) dialOpenSSH(r role) (connection, error) {
	key := filepath.Join(c.folder, r.name+".key")
	if err := writeKey(key); err != nil {
		return nil, err
	}
	host, port, _ := net.SplitHostPort(c.child.ssh) // the child is listening on it
	command := exec.Command("ssh", isolation...)
	command.Args = append(command.Args, "-t", "-oSetEnv=HOVERSHELL_MARKS=1", "-i", key, "-p", port, "-l", r.name, host)
	command.Args = append(command.Args, strings.Fields(r.command(c.game))...)
	command.Env = append(os.Environ(), "TERM=xterm-256color")
	// In a session of its own, each would get as large a share of the processor as the server.
	window, err := pty.StartWithAttrs(command, &pty.Winsize{Cols: uint16(c.options.Columns), Rows: uint16(c.options.Rows)}, nil)
	if err != nil {
		return nil, err
	}
	// The first output shows that ssh is past its handshake, and takes keys.
	screen := bufio.NewReader(window)
	_, _ = screen.Peek(1) // receive meets any error again
	return &terminal{Closer: &process{command: command, window: window}, keyboard: window, screen: screen, opening: r.opening()}, nil
}

func writeKey(file string) error {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	block, err := gossh.MarshalPrivateKey(key, "")
	if err != nil {
		return err
	}
	return os.WriteFile(file, pem.EncodeToMemory(block), 0o600)
}

type process struct {
	command *exec.Cmd
	window  *os.File
	closing sync.Once
}

func (p *process) Close() (err error) {
	p.closing.Do(func() {
		_ = p.command.Process.Kill() // it may have ended by itself
		_ = p.command.Wait()
		err = p.window.Close()
	})
	return err
}
