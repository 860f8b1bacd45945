package together

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

func TestACallBringsAPageAndAWaitingShellToOneMatch(t *testing.T) {
	t.Parallel()
	const ctrlY = "\x19"
	server := host.Start(t)
	page := webUser(t, server, "grace", "game=snakes")
	page.WaitVisible("#call")

	// This key has an account, as a regular's would.
	bob := sshUser(t, server, "bob")
	first := bob.Open(t, "tanks", "den")
	first.WaitFor("den")
	page.WaitText("#meet", "bob", "is here", "Ask to play")
	first.Type("\x03")
	first.ExitCode()
	bob.Options = []string{"-t"}
	menu := bob.CommandLine(t)
	bob.Options = nil
	quoted := func(words []string) string { return "'" + strings.Join(words, "' '") + "'" }
	shell := terminal.Start(t, terminal.Window{}, "sh", "-c", quoted(bob.CommandLine(t, "wait"))+" && "+quoted(menu))
	shell.WaitFor("Waiting until someone")

	ada := sshUser(t, server, "ada").Open(t, "tanks")
	ada.WaitFor("Ctrl+Y call for opponents")
	page.WaitText("#meet", "ada", "is playing tanks")
	ada.Type(ctrlY)
	page.WaitText("#meet", "ada", "is looking for a game of tanks", "Join")
	page.WaitFor("document.title.includes('ada is looking')")
	shell.WaitFor("ada is looking for a game of tanks", "Ctrl+Y join")
	if !strings.Contains(shell.Raw(), " tanks tanks-1") {
		t.Error("the shell was not given the command to join")
	}
	shell.Type(ctrlY)
	page.Click("#meet-act")
	page.WaitText("#scores", "ada", "bob", "grace")
	page.WaitGone("#call")
}

// BenchmarkWaitingShells reports what 1,000 of them add to a server's memory, and its processor time over a minute. It needs Linux.
func BenchmarkWaitingShells(b *testing.B) {
	const shells, period = 1000, time.Minute
	server := host.Spawn(b, host.Build(b), "--max-per-ip", "0")
	_, idleMB := usageOf(b, server.PID())
	for range shells {
		startWaiting(b, server.SSH)
	}
	before, _ := usageOf(b, server.PID())
	for b.Loop() {
		time.Sleep(period)
	}
	after, megabytes := usageOf(b, server.PID())
	b.ReportMetric(megabytes-idleMB, "MB")
	b.ReportMetric(100*(after-before)/b.Elapsed().Seconds(), "%core")
}

func startWaiting(b *testing.B, address string) {
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	auth := []ssh.AuthMethod{ssh.PublicKeys(terminal.NewKey(b).Signer)}
	conn, err := ssh.Dial("tcp", address, &ssh.ClientConfig{User: "ada", Auth: auth, HostKeyCallback: ssh.InsecureIgnoreHostKey()})
	must(err)
	b.Cleanup(func() { _ = conn.Close() })
	session, err := conn.NewSession()
	must(err)
	said, err := session.StderrPipe()
	must(err)
	must(session.Start("wait"))
	word := make([]byte, len("Waiting"))
	if _, err := io.ReadFull(said, word); err != nil || string(word) != "Waiting" {
		b.Fatalf("a shell was told %q: %v", word, err)
	}
}

func usageOf(b *testing.B, pid int) (cpuSeconds, megabytes float64) {
	const userTicks, systemTicks, residentPages, ticksPerSecond = 14, 15, 24, 100 // as proc(5) numbers them
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		b.Fatal(err)
	}
	field := func(number int) float64 {
		value, _ := strconv.ParseFloat(strings.Fields(string(stat))[number-1], 64)
		return value
	}
	return (field(userTicks) + field(systemTicks)) / ticksPerSecond, field(residentPages) * float64(os.Getpagesize()) / 1e6
}
