package ssh

import (
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

func TestAPhoneSignsUpAndPlaysWithLettersAlone(t *testing.T) {
	t.Parallel()
	window := terminal.Window{Width: 40, Height: 16}
	term := terminal.SSH{Addr: host.Start(t).SSH, Key: terminal.NewKey(t), Options: []string{"-t"}, Window: window}.Open(t)
	term.WaitFor("What is your name?")
	term.Type("ada\r")
	term.WaitFor("Welcome, ada.", "W/S move")
	term.Type("ss")
	term.WaitFor("► Play alone")
	term.Type("\r")
	term.WaitFor("► Practice", "Q back")
	term.Type("\r")
	// Nothing in the practice's first lesson moves or ends by itself.
	term.WaitFor("Drive into the green ring", "@")
	if !term.ModeSet(ansi.ModeMouseNormal) {
		t.Error("taps are not reported")
	}
	term.Type("f")
	term.WaitFor("♥ autofire")
	term.Type("m")
	term.WaitFor("► Back to the game")
	term.Type("w")
	term.WaitFor("► Quit")
	term.Type("\r")
	if code := term.ExitCode(); code != 0 || term.ModeSet(ansi.ModeMouseNormal) {
		t.Errorf("it ended with %d, or taps are still reported", code)
	}
}
