package ssh

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"go.uber.org/goleak"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/slowlink"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

func TestEveryEndingRestoresTheTerminalAndLeavesTheReason(t *testing.T) {
	for ending, want := range map[string]struct {
		code   int
		reason string
	}{
		"quit":                      {0, "Thanks for playing."},
		"shutdown":                  {0, host.Either("The server is", "This part of the server is stopping")},
		"kick ada --reason be kind": {1, "You were kicked by an admin. Reason: be kind"},
		"ban ada --for 1h":          {1, "You are banned from this server until"},
	} {
		t.Run(ending, func(t *testing.T) {
			t.Parallel()
			h, admin := startWithAdmin(t)
			term := play(t, person(t, h, "ada"), alone)
			term.Type(terminal.Esc)
			choose(term, "Settings")
			choose(term, "Mouse")
			term.Type(terminal.Esc)
			term.WaitUntil("mouse reports", func(string) bool { return term.ModeSet(ansi.ModeMouseAnyEvent) })
			switch ending {
			case "quit":
				term.Type(terminal.CtrlC)
			case "shutdown":
				h.Stop()
			default:
				expect(t, admin.Run(t, ending), 0)
			}
			expectRestored(t, term, want.code, want.reason)
		})
	}
}

func TestReturningPhoneTakesOverItsSeat(t *testing.T) {
	t.Parallel()
	h := host.Start(t)
	signal := slowlink.Start(t, h.SSH, slowlink.Shape{})
	ada := person(t, h, "ada")
	phone := ada
	phone.Addr = signal.Addr()
	old := play(t, phone, alone)
	signal.Stall()

	// The room has one seat, so only a takeover can give this window a tank.
	returned := play(t, ada, "tanks solo")
	drive(returned)
	signal.Resume()
	expectRestored(t, old, 1, "You joined from another window or device")

	returned.Kill()
	host.Eventually(t, "both connections to end", func() bool { return strings.Count(h.Output(), "player disconnected") == 2 })
	ada.Open(t).WaitFor(seated, "solo")
}

func TestStoppedClientCostsNothingMoreAndOthersPlayOn(t *testing.T) {
	t.Parallel()
	h, admin := startWithAdmin(t)
	stopped, other := play(t, person(t, h, "ada"), "tanks den"), play(t, person(t, h, "bob"), "tanks den")
	stopped.Signal(syscall.SIGSTOP)
	host.Eventually(t, "writes to stop for ada while they go on for bob", func() bool {
		toAda, toBob := connection(t, admin, "ada").BytesSent, connection(t, admin, "bob").BytesSent
		host.Eventually(t, "frames for bob", func() bool { return connection(t, admin, "bob").BytesSent > toBob+3000 })
		return toAda > 0 && connection(t, admin, "ada").BytesSent == toAda
	})
	say(other, "are you there")
	other.WaitFor("bob: are you there")
	stopped.Signal(syscall.SIGCONT)
	stopped.WaitFor("bob: are you there")
}

func TestHundredAbruptClosesLeaveNothingRunning(t *testing.T) {
	h := host.Start(t, "--max-per-ip", "0")
	guest := terminal.SSH{Addr: h.SSH}
	expect(t, guest.Run(t, "top"), 0)
	before := goleak.IgnoreCurrent()
	for batch := range 5 {
		t.Run(fmt.Sprint(batch), func(t *testing.T) {
			var windows []*terminal.Terminal
			for range 5 {
				windows = append(windows, guest.Open(t), guest.Open(t, "tanks"), guest.Open(t, "snakes"), guest.Open(t, "watch"))
			}
			for _, term := range windows {
				term.WaitUntil("the game's screen", func(string) bool { return term.ModeSet(ansi.ModeAltScreenSaveCursor) })
			}
			for _, term := range windows {
				term.Kill()
			}
		})
	}
	defer goleak.VerifyNone(t, before) // names the culprits if the wait fails
	host.Eventually(t, "every goroutine to end", func() bool { return goleak.Find(before) == nil })
}
