package ssh

import (
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/sys/cpu"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

// A client returns the command line that reaches a server as ada, with a terminal.
type client func(t *testing.T, h *host.Host, withKey bool) []string

func openSSH(t *testing.T, h *host.Host, withKey bool) []string {
	s := terminal.SSH{Addr: h.SSH, User: "ada", Options: []string{"-t"}}
	if withKey {
		s.Key = terminal.NewKey(t)
	}
	return s.CommandLine(t)
}

func plink(t *testing.T, h *host.Host, withKey bool) []string {
	text, err := os.ReadFile(filepath.Join(h.Data, "ssh_host_ed25519_key"))
	check(t, err)
	hostKey, err := gossh.ParsePrivateKey(text)
	check(t, err)
	address, port, err := net.SplitHostPort(h.SSH)
	check(t, err)
	line := []string{
		need.Program(t, "plink"), "-ssh", "-t", "-batch", "-noagent", "-noshare",
		"-hostkey", gossh.FingerprintSHA256(hostKey.PublicKey()), "-P", port, "-l", "ada",
	}
	if withKey {
		key := filepath.Join(t.TempDir(), "key.ppk")
		expect(t, terminal.Run(t, need.Program(t, "puttygen"), terminal.NewKey(t).Path, "-o", key), 0)
		line = append(line, "-i", key)
	}
	return append(line, address)
}

func dbclient(t *testing.T, h *host.Host, withKey bool) []string {
	address, port, err := net.SplitHostPort(h.SSH)
	check(t, err)
	line := []string{need.Program(t, "dbclient"), "-t", "-y", "-y", "-p", port, "-l", "ada"}
	if withKey {
		key := filepath.Join(t.TempDir(), "key")
		expect(t, terminal.Run(t, need.Program(t, "dropbearkey"), "-t", "ed25519", "-f", key), 0)
		line = append(line, "-i", key)
	}
	return append(line, address)
}

// playAndQuit does what every client must manage.
func playAndQuit(term *terminal.Terminal, name string) {
	term.WaitFor(seated, name)
	drive(term)
	say(term, "héllo 戦車")
	term.WaitFor(": héllo 戦車")
	term.Resize(40, 10)
	term.WaitFor("Window too small")
	term.Resize(80, 24)
	term.WaitFor(seated, name)
	term.Type(terminal.CtrlC)
}

func TestEachClientPlaysWithAKeyAndWithout(t *testing.T) {
	for program, client := range map[string]client{"OpenSSH": openSSH, "plink": plink, "dbclient": dbclient} {
		for name, withKey := range map[string]bool{"ada": true, "guest-": false} {
			t.Run(program+" as "+name, func(t *testing.T) {
				t.Parallel()
				line := append(client(t, host.Start(t), withKey), alone)
				term := terminal.Start(t, terminal.Window{}, line[0], line[1:]...)
				playAndQuit(term, name)
				expectRestored(t, term, 0, "Thanks for playing.")
			})
		}
	}
}

// dbclient says only that it was disconnected.
func TestClientsShowWhyTheyWereTurnedAwayAtAccept(t *testing.T) {
	for program, client := range map[string]client{"OpenSSH": openSSH, "plink": plink} {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			h := host.Start(t, "--max-per-ip", "1")
			play(t, person(t, h, "bob"), alone)
			line := client(t, h, false)
			term := terminal.Start(t, terminal.Window{Width: 200}, line[0], line[1:]...)
			term.WaitFor("Too many connections from your address: the limit is 1 at once.")
		})
	}
}

func TestPlayInsideAMultiplexer(t *testing.T) {
	// Both run in the foreground, and end with the shell inside them.
	for program, args := range map[string][]string{
		"tmux":   {"-u", "-f", os.DevNull, "set", "-g", "status", "off", ";", "set", "-g", "exit-unattached", "on", ";", "new-session"},
		"screen": {"-U", "-c", os.DevNull},
	} {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			sockets := shortDir(t)
			shell := []string{"sh", "-c", `"$@"; echo "exit code $?"; read line`, "sh"}
			line := slices.Concat(args, shell, openSSH(t, host.Start(t), true), strings.Fields(alone))
			window := terminal.Window{Env: []string{"TMUX_TMPDIR=" + sockets, "SCREENDIR=" + sockets}}
			term := terminal.Start(t, window, need.Program(t, program), line...)
			playAndQuit(term, "ada")
			term.WaitFor("Thanks for playing.", "exit code 0")
			term.WaitGone(seated)
			term.Type(terminal.Enter)
			if code := term.ExitCode(); code != 0 {
				t.Errorf("%s ended with %d", program, code)
			}
		})
	}
}

func TestOpenSSHIsGivenAESWhereTheProcessorHasIt(t *testing.T) {
	t.Parallel()
	result := terminal.SSH{Addr: host.Start(t).SSH, Options: []string{"-oLogLevel=DEBUG1"}}.Run(t, "rooms")
	cipher := "chacha20"
	if cpu.X86.HasAES || cpu.ARM64.HasAES {
		cipher = "aes"
	}
	expect(t, result, 0)
	if !strings.Contains(result.Stderr, "server->client cipher: "+cipher) {
		t.Errorf("the cipher is not %s:\n%s", cipher, result.Stderr)
	}
}
