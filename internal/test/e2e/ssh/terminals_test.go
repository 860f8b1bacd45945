package ssh

import (
	"regexp"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

// The colours come from the client alone: the server under test has no terminal.
func TestClientsTerminalChoosesTheLook(t *testing.T) {
	t.Parallel()
	h := host.Start(t)
	const trueColour, indexed, basic, blocks = `\[[\d;]*[34]8;2;`, `\[[\d;]*[34]8;5;`, `\[(\d+;)*[39][0-7][;m]`, `[▀▄█]`
	for _, c := range []struct {
		window     terminal.Window
		has, lacks string
	}{
		{terminal.Window{Term: "never-heard-of-it"}, indexed, trueColour},
		{terminal.Window{Env: []string{"COLORTERM=truecolor"}}, trueColour, indexed},
		{terminal.Window{Term: "linux"}, basic, indexed},
		{terminal.Window{Env: []string{"NO_COLOR=1"}}, `@`, indexed + "|" + basic},
		{terminal.Window{Env: []string{"LANG=C"}}, `@`, blocks},
	} {
		term := play(t, terminal.SSH{Addr: h.SSH, Window: c.window}, "tanks")
		term.WaitFor("@")
		if raw := term.Raw(); !regexp.MustCompile(c.has).MatchString(raw) || regexp.MustCompile(c.lacks).MatchString(raw) {
			t.Errorf("%+v: want %s and no %s in %.300q", c.window, c.has, c.lacks, raw)
		}
		term.Kill()
	}
}

func TestRedirectedInputIsDrawnAtEightyByTwentyFour(t *testing.T) {
	t.Parallel()
	h := host.Start(t)
	line := terminal.SSH{Addr: h.SSH, Options: []string{"-tt"}}.CommandLine(t, alone)
	big := terminal.Window{Width: 200, Height: 60}
	term := terminal.Start(t, big, "sh", append([]string{"-c", `exec "$@" </dev/null`, "sh"}, line...)...)
	term.WaitFor(seated, "2:5") // the end of the input does not end the match
	if strings.Contains(term.Raw(), "\x1b[6n") {
		t.Error("the terminal was asked a question, whose answer only its shell would read")
	}
	for y, row := range term.Cells() {
		for x, cell := range row {
			if (x >= 80 || y >= 24) && strings.TrimSpace(cell.Content) != "" {
				t.Fatalf("column %d of row %d is drawn:\n%s", x, y, term.Screen())
			}
		}
	}
}

func TestTinyWindowIsToldTheSizeAndThenPlays(t *testing.T) {
	t.Parallel()
	term := terminal.SSH{Addr: host.Start(t).SSH, Window: terminal.Window{Width: 10, Height: 3}}.Open(t, alone)
	term.WaitFor("40x16")
	term.Resize(80, 24)
	term.WaitFor(seated)
	drive(term)
}

func TestHeldKeyAndPastedPageDisconnectNobody(t *testing.T) {
	t.Parallel()
	term := play(t, person(t, host.Start(t), "ada"), alone)
	for range 2000 {
		term.Type("x")
	}
	term.Type(terminal.Enter)
	term.Paste("Call me Ishmael.\n" + strings.Repeat("Some years ago, never mind how long.\n", 8000))
	term.Type(terminal.Enter)
	term.WaitFor("never mind")
	drive(term)
}
