package desktop

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"github.com/hovershell/hovershell/internal/test/desktop"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

// script copies what ssh draws to a file, and then what a shell would be typed.
const script = `"$@" | tee drawn; cat >typed`

// A window is a graphical terminal that runs ssh, alone on its display.
type window struct {
	t       *testing.T
	dir     string
	env     []string
	xdotool string
	screen  desktop.Screen
}

func open(t *testing.T, program []string, ssh terminal.SSH, command ...string) *window {
	t.Helper()
	need.FullRun(t, need.Desktop)
	w := &window{t: t, dir: t.TempDir(), xdotool: need.Program(t, "xdotool")}
	w.env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + w.dir, "LANG=C.UTF-8", "LIBGL_ALWAYS_SOFTWARE=1"}
	path := need.Program(t, program[0])
	w.screen = desktop.NewScreen(t, "1024x768")
	w.env = append(w.env, w.screen.Env)
	ssh.Options = []string{"-t", "-e", "~"}
	cmd := exec.Command(path, slices.Concat(program[1:], []string{"sh", "-c", script, "sh"}, ssh.CommandLine(t, command...))...)
	cmd.Dir, cmd.Env = w.dir, w.env
	desktop.Start(t, cmd)
	// kitty opens and closes a window as it starts, and a search that meets that one fails.
	host.Eventually(t, "the first drawing", func() bool {
		drawn, _ := w.read("drawn")
		return drawn != ""
	})
	w.do("search", "--sync", "--onlyvisible", "--class", program[0], "windowfocus", "--sync")
	return w
}

// do runs xdotool, and returns what it prints.
func (w *window) do(args ...string) string {
	w.t.Helper()
	result := terminal.Run(w.t, "env", slices.Concat(w.env, []string{w.xdotool}, args)...)
	if result.Code != 0 {
		w.t.Fatalf("xdotool %q: %+v", args, result)
	}
	return result.Stdout
}

func (w *window) read(name string) (content string, exists bool) {
	data, err := os.ReadFile(filepath.Join(w.dir, name))
	return string(data), err == nil
}

// waitFor waits until what was sent puts a text on the screen.
func (w *window) waitFor(text string) {
	w.t.Helper()
	host.Eventually(w.t, text, func() bool { return strings.Contains(w.emulated().String(), text) })
}

// emulated returns the screen that follows from what was sent.
func (w *window) emulated() *vt.Emulator {
	drawn, _ := w.read("drawn")
	emulator := vt.NewEmulator(80, 24)
	_, _ = emulator.WriteString(strings.NewReplacer(ansi.RequestCursorPositionReport, "", ansi.RequestNameVersion, "").Replace(drawn))
	return emulator
}

// waitForAnswers waits for an image, which shows that kitty has answered every question. An answer
// between Enter and ~ would keep ssh from taking its escape.
func (w *window) waitForAnswers() {
	w.t.Helper()
	host.Eventually(w.t, "an image", func() bool {
		drawn, _ := w.read("drawn")
		return strings.Contains(drawn, "\x1b_Ga=t")
	})
}

// expectShell waits for ssh to end, and wants a command to reach the shell as typed.
func (w *window) expectShell() {
	w.t.Helper()
	var typed string
	host.Eventually(w.t, "ssh to end", func() (ended bool) {
		_, ended = w.read("typed")
		return ended
	})
	w.do("type", "reset\n")
	host.Eventually(w.t, "a line for the shell", func() bool {
		typed, _ = w.read("typed")
		return typed != ""
	})
	if typed != "reset\n" {
		w.t.Errorf("the shell got %q", typed)
	}
}
