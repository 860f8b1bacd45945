package ssh

import (
	"net"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/terminal"
	"github.com/hovershell/hovershell/store"
)

func TestTwoPressesOfEnterLeadIntoAMatch(t *testing.T) {
	t.Parallel()
	term := person(t, host.Start(t), "ada").Open(t)
	term.WaitFor("What is your name?", "ada")
	term.Type(terminal.Enter + terminal.Enter)
	term.WaitFor(seated, "ada", "[bot]")
}

func TestReadingCreatesNoAccount(t *testing.T) {
	t.Parallel()
	h := host.Start(t)
	ada := person(t, h, "ada")
	expect(t, ada.Run(t, "top"), 0, "Nobody is on this board yet.")
	expect(t, ada.Run(t, "top --json"), 0, "[]\n")
	expect(t, ada.Run(t, "rooms"), 0, "No public room is open")
	expect(t, ada.Run(t, "rooms --json"), 0, "[]\n")
	expect(t, ada.Run(t, "help"), 0, "tanks [ROOM] [--mode M]", "race, battle")
	expect(t, ada.Run(t, "stats"), 1, "You have no account yet")
	expect(t, ada.Run(t, "stats bob --json"), 1, `no player named "bob"`)
	expect(t, ada.Run(t, "top chess"), 1, "tanks, snakes")
	expect(t, ada.Run(t, "tanks"), 1, "ssh -t")
	ada.Open(t, "watch").WaitFor("watching")
	if accounts := h.Count("select count(*) from players"); accounts != 0 {
		t.Errorf("%d accounts were made", accounts)
	}
}

func TestReportsShowWhatWasPlayed(t *testing.T) {
	t.Parallel()
	h := host.Start(t)
	ada, reader := person(t, h, "ada"), terminal.SSH{Addr: h.SSH}
	ada.Open(t, "tanks --mode teams --map canyon --bots easy --seats 6 --time 2s").WaitFor("Results")
	play(t, person(t, h, "bob"), alone)

	listed := decode[[]stats.Room](t, reader, "rooms")
	if len(listed) != 1 || listed[0].Mode != "teams" || listed[0].Map != "canyon" || listed[0].Bots != "easy" || listed[0].Seats != 6 {
		t.Errorf("the public rooms are %+v", listed)
	}
	expect(t, reader.Run(t, "rooms"), 0, "tanks-1", "teams", "1/6")

	host.Eventually(t, "the round to be stored", func() bool { return len(decode[store.Profile](t, reader, "stats ADA").Recent) > 0 })
	expect(t, ada.Run(t, "stats"), 0, "ada, joined", "tanks  teams")
	for _, line := range []string{"top", "top tanks --week"} {
		if standings := decode[[]store.LeaderboardRow](t, reader, line); len(standings) != 1 || standings[0].Name != "ada" {
			t.Errorf("%s: %+v", line, standings)
		}
		expect(t, reader.Run(t, line), 0, "1  ada ")
	}
	expect(t, reader.Run(t, "top --bots"), 0, "Nobody")
	expect(t, reader.Run(t, "top snakes"), 0, "Nobody")
}

func TestLineEndsSuitTheTerminalOrThePipe(t *testing.T) {
	t.Parallel()
	ada := person(t, host.Start(t), "ada")
	piped, term := ada.Run(t, "help").Stdout, ada.Open(t, "help")
	term.ExitCode()
	if strings.Contains(piped, "\r") || term.Raw() != strings.ReplaceAll(piped, "\n", "\r\n") {
		t.Errorf("piped %q\non a terminal %q", piped, term.Raw())
	}
}

func TestManualNamesEveryCommand(t *testing.T) {
	t.Parallel()
	_, admin := startWithAdmin(t)
	manual, err := os.ReadFile("../../../../docs/ssh.md")
	check(t, err)
	commands := decode[struct{ Commands []struct{ Name string } }](t, admin, "help").Commands
	if len(commands) == 0 {
		t.Fatal("help lists no commands")
	}
	for _, command := range commands {
		if !strings.Contains(string(manual), "`"+command.Name) {
			t.Errorf("docs/ssh.md lacks %s", command.Name)
		}
	}
}

func TestRefusalsAreOnePlainLine(t *testing.T) {
	t.Parallel()
	h := host.Start(t, "--max-players", "2")
	ada := person(t, h, "ada")
	play(t, person(t, h, "bob"), alone)
	expectPlainRefusal(t, ada.Open(t, "chess"), 2, "Choose from: menu, tanks, snakes")
	expectPlainRefusal(t, ada.Open(t, "snakes --mode ffa"), 2, "Choose from: race, battle")
	expectPlainRefusal(t, ada.Open(t, "snakes solo"), 1, "Room solo is playing tanks")
	expectPlainRefusal(t, ada.Open(t, "watch nowhere.1"), 1, "There is no room nowhere.1")
	play(t, person(t, h, "cyd"), "tanks")
	expectPlainRefusal(t, ada.Open(t), 1, "The server is full: it takes 2 players")
}

func TestFullRoomIsWatchedUntilASeatIsFree(t *testing.T) {
	t.Parallel()
	h := host.Start(t)
	first := play(t, person(t, h, "bob"), alone)
	second := person(t, h, "ada").Open(t, "tanks solo")
	second.WaitFor("full", "watching", "bob")
	first.Type(terminal.CtrlC)
	second.WaitFor(seated)
}

func TestNoTerminalGetsAHintAndTheRestIsRefused(t *testing.T) {
	t.Parallel()
	h := host.Start(t)
	address, port, err := net.SplitHostPort(h.SSH)
	check(t, err)
	ada := person(t, h, "ada")
	expect(t, ada.Run(t), 1, "ssh -t -p "+port+" localhost menu")
	expect(t, ada.Run(t, "tanks den"), 1, "ssh -t -p "+port+" localhost tanks den")

	refused := func(result terminal.Result, why string) {
		t.Helper()
		if result.Code == 0 || !strings.Contains(result.Stderr, why) {
			t.Errorf("want a refusal with %q, got %+v", why, result)
		}
	}
	copying := append(ada.Isolation(), "-P", port)
	refused(terminal.Run(t, need.Program(t, "sftp"), append(copying, address)...), "subsystem request failed")
	refused(terminal.Run(t, need.Program(t, "scp"), slices.Concat(copying, []string{"-O", address + ":file", t.TempDir()})...), "no files to copy")
	ada.Options = []string{"-o", "LogLevel=INFO", "-W", h.HTTP}
	refused(ada.Run(t), "forwards nothing")
	ada.Options = []string{"-N", "-o", "ExitOnForwardFailure=yes", "-R", "0:" + h.HTTP}
	refused(ada.Run(t), "remote port forwarding failed")
}
