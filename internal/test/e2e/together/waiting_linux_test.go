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

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/protocol"
)

// BenchmarkWaitingShells runs two servers side by side for a minute: one with 1,000 waiting
// shells, and an empty one as the baseline. Then one call ends every wait.
func BenchmarkWaitingShells(b *testing.B) {
	const count, period = 1000, time.Minute
	program := host.Build(b)
	server, empty := host.Spawn(b, program, "--max-per-ip", "0"), host.Spawn(b, program, "--max-per-ip", "0")
	var shells []*ssh.Session
	for range count {
		shells = append(shells, startWaiting(b, server.SSH))
	}
	before, emptyBefore := usageOf(b, server.PID()), usageOf(b, empty.PID())
	for b.Loop() {
		time.Sleep(period)
	}
	after, emptyAfter := usageOf(b, server.PID()), usageOf(b, empty.PID())
	b.ReportMetric(after.megabytes-emptyAfter.megabytes, "added-MB")
	b.ReportMetric(emptyAfter.megabytes, "empty-MB")
	b.ReportMetric(100*(after.cpuSeconds-before.cpuSeconds)/b.Elapsed().Seconds(), "%core")
	b.ReportMetric(100*(emptyAfter.cpuSeconds-emptyBefore.cpuSeconds)/b.Elapsed().Seconds(), "empty-%core")

	caller, err := client.Dial(b.Context(), server.WebSocket(), client.Options{})
	mustGo(b, err)
	_, err = caller.Join(b.Context(), &protocol.Join{Name: "caller"})
	mustGo(b, err)
	called := time.Now()
	mustGo(b, caller.SendSay(&protocol.Say{Text: "/call"}))
	for _, shell := range shells {
		mustGo(b, shell.Wait())
	}
	b.ReportMetric(float64(time.Since(called).Milliseconds()), "ms-to-wake-all")
}

func mustGo(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func startWaiting(b *testing.B, address string) *ssh.Session {
	auth := []ssh.AuthMethod{ssh.PublicKeys(terminal.NewKey(b).Signer)}
	conn, err := ssh.Dial("tcp", address, &ssh.ClientConfig{User: "ada", Auth: auth, HostKeyCallback: ssh.InsecureIgnoreHostKey()})
	mustGo(b, err)
	b.Cleanup(func() { _ = conn.Close() })
	session, err := conn.NewSession()
	mustGo(b, err)
	said, err := session.StderrPipe()
	mustGo(b, err)
	mustGo(b, session.Start("wait"))
	word := make([]byte, len("Waiting"))
	if _, err := io.ReadFull(said, word); err != nil || string(word) != "Waiting" {
		b.Fatalf("a shell was told %q: %v", word, err)
	}
	return session
}

type usage struct{ cpuSeconds, megabytes float64 }

func usageOf(b *testing.B, pid int) usage {
	const userTicks, systemTicks, residentPages, ticksPerSecond = 14, 15, 24, 100 // as proc(5) numbers them
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	mustGo(b, err)
	field := func(number int) float64 {
		value, err := strconv.ParseFloat(strings.Fields(string(stat))[number-1], 64)
		mustGo(b, err)
		return value
	}
	return usage{(field(userTicks) + field(systemTicks)) / ticksPerSecond, field(residentPages) * float64(os.Getpagesize()) / 1e6}
}
