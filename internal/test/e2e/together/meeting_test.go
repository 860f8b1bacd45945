package together

import (
	"strings"
	"testing"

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
	page.WaitText("#meet", "bob", "is here", "Invite")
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

	// The button works under a dialog too.
	ada.Type("\x03\x03")
	shell.Type("\x03\x03")
	page.WaitVisible("#call")
	page.Click("#open-menu")
	page.Click("#menu-leave")
	page.Click("#open-settings")
	cyd := sshUser(t, server, "cyd").Open(t, "snakes")
	cyd.WaitFor("call for opponents")
	say(cyd, "/challenge grace")
	page.WaitText("#settings #meet", "cyd", "challenges you to snakes", "Accept", "Decline")
	page.Click("#meet-act")
	page.WaitText("#scores", "cyd", "grace")
	page.WaitGone("#settings")
	cyd.WaitFor("grace")
}
