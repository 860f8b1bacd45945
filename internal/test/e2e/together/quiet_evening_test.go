package together

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/test/broker"
	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/hook"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

const publicURL = "https://play.example.com"

func TestAQuietEvening(t *testing.T) {
	t.Run("one server", func(t *testing.T) {
		t.Parallel()
		channel := hook.Start(t)
		server := host.Start(t, "--webhook", channel.Address, "--public-url", publicURL, "--log-level", "debug")
		spendAQuietEvening(t, channel, server, server, server)
	})
	// Every node has the hook's address, and the people share a node with neither each other, their room nor the database.
	t.Run("cluster", func(t *testing.T) {
		t.Parallel()
		channel, nats := hook.Start(t), broker.Start(t)
		node := func(name string, flags ...string) *host.Host {
			return host.Start(t, append(flags, "--node", name, "--nats", nats.URLs[0], "--webhook", channel.Address, "--public-url", publicURL, "--log-level", "debug")...)
		}
		home, east, shared := node("home", "--home", "--role", "rooms"), node("east", "--role", "edge"), t.TempDir()
		keys, err := filepath.Glob(filepath.Join(east.Data, "ssh_host_*"))
		site.Must(t, err)
		for _, key := range keys {
			site.Must(t, os.Link(key, filepath.Join(shared, filepath.Base(key))))
		}
		west := node("west", "--role", "edge", "--data", shared)
		spendAQuietEvening(t, channel, home, east, west)
	})
}

func spendAQuietEvening(t *testing.T, channel *hook.Hook, home, east, west *host.Host) {
	const ctrlY = "\x19"
	leave := func(term *terminal.Terminal) {
		term.Type("\x03\x03")
		term.ExitCode()
	}
	// bob has played before, and now leaves a shell waiting.
	bob := sshUser(t, west, "bob")
	earlier := bob.Open(t, "tanks", "den")
	earlier.WaitFor("den")
	leave(earlier)
	waiting := bob.CommandLine(t, "wait")
	shell := terminal.Start(t, terminal.Window{}, waiting[0], waiting[1:]...)
	shell.WaitFor("Waiting until someone")

	// ada finds nobody, and calls while she plays the bots.
	ada := sshUser(t, east, "ada").Open(t, "tanks")
	ada.WaitFor("Ctrl+Y call for opponents")
	say(ada, "/lobby anyone up for a duel?")
	ada.WaitFor("ada: anyone up")
	ada.Type(ctrlY)

	// bob runs what his shell prints, and grace follows the link in the channel.
	site.Want(t, "the shell's exit code", shell.ExitCode(), 0)
	command := regexp.MustCompile(`(?s)ada is looking.*ssh -t -p \d+ play\.example\.com ([^\r\n]+)`).FindStringSubmatch(shell.Raw())
	if command == nil {
		t.Fatalf("the shell printed %q", shell.Raw())
	}
	second := bob.Open(t, command[1])
	call := channel.Next("call")
	site.Want(t, "the channel's line", call.Text, "ada is looking for a game of tanks.")
	grace := browser.Open(t, west.URL(strings.TrimPrefix(call.URL, publicURL)), cheap)
	grace.SignUp("grace")
	grace.WaitText("#scores", "ada", "bob", "grace")
	ada.WaitFor("bob", "grace")

	// They go, and ada writes to them.
	leave(second)
	grace.Go("about:blank")
	host.Eventually(t, "ada's node to see them go", func() bool {
		online := sshUser(t, east, "nosy").Run(t, "online").Stdout
		return strings.Contains(online, "ada") && !strings.Contains(online, "bob") && !strings.Contains(online, "grace")
	})
	for _, name := range []string{"bob", "grace"} {
		say(ada, "/msg "+name+" rematch on Friday?")
		ada.WaitFor(name + " is away.")
	}
	// This post comes after any repeat of the call.
	say(ada, "/tournament create cup --at "+time.Now().Add(9*time.Minute).Format(time.RFC3339))
	site.Want(t, "the event's link", channel.Next("event").URL, publicURL+"/?tournament=cup")

	nodes := slices.Compact([]*host.Host{home, east, west})
	for _, node := range slices.Backward(nodes) {
		node.Stop()
	}
	for _, node := range nodes {
		node.Restart()
	}
	grace.Go(west.URL("/#/lobby"))
	grace.WaitText("#chat-log", "anyone up for a duel?", "rematch on Friday?")
	bob.Addr = east.SSH
	bob.Open(t).WaitFor("anyone up for a duel?", "ada to you: rematch on Friday?")
	for _, node := range nodes {
		if strings.Contains(node.Output(), hook.Secret) {
			t.Error("the hook's address is in a log")
		}
	}
}
