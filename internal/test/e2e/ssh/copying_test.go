package ssh

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

// tmux joins the rows that it has wrapped, as a terminal does when they are selected.
func TestALongLinkIsOneLineInTmux(t *testing.T) {
	t.Parallel()
	const page = "https://games.computing-society.example.org/arcade/"
	h, tmux, socket := host.Start(t, "--public-url", page), need.Program(t, "tmux"), filepath.Join(shortDir(t), "tmux")
	client := terminal.SSH{Addr: h.SSH, Options: []string{"-t"}}.CommandLine(t, "tanks friday-night-club --bots off")
	args := []string{"-S", socket, "-u", "-f", os.DevNull, "set", "-g", "exit-unattached", "on", ";", "new-session"}
	term := terminal.Start(t, terminal.Window{}, tmux, slices.Concat(args, client)...)
	lines := func() []string {
		return strings.Split(terminal.Run(t, tmux, "-S", socket, "-u", "capture-pane", "-p", "-J").Stdout, "\n")
	}
	term.WaitFor("Waiting for players", "R ready")
	if !slices.ContainsFunc(lines(), func(line string) bool { return strings.TrimSpace(line) == page+"?game=tanks&room=friday-night-club" }) {
		t.Errorf("no line is the link:\n%s", strings.Join(lines(), "\n"))
	}
	term.Type("?")
	term.WaitFor("leave the server")
	if slices.ContainsFunc(lines(), func(line string) bool { return len([]rune(line)) > 80 }) {
		t.Errorf("rows are still joined:\n%s", strings.Join(lines(), "\n"))
	}
}

func TestACSVEndsItsLinesInOneCRLFWithOrWithoutATerminal(t *testing.T) {
	t.Parallel()
	ada := person(t, host.Start(t), "Renée")
	play(t, ada, alone+" --time 6s").WaitFor("Results")
	for _, flag := range []string{"-T", "-tt"} {
		var file string
		ada.Options = []string{flag}
		host.Eventually(t, "the round to be stored", func() bool {
			file = ada.Run(t, "results solo --csv").Stdout
			return strings.Contains(file, "Renée")
		})
		if !strings.HasPrefix(file, "\ufeffround,") || strings.Count(file, "\r") != strings.Count(file, "\n") {
			t.Errorf("with %s: %q", flag, file)
		}
	}
}
