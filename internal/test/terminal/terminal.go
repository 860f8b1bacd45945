package terminal

import (
	"cmp"
	"io"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// What a plain terminal sends for keys that have no letter.
const (
	Enter     = "\r"
	Tab       = "\t"
	Esc       = "\x1b"
	Backspace = "\x7f"
	CtrlC     = "\x03"
	Up        = "\x1b[A"
	Down      = "\x1b[B"
	Right     = "\x1b[C"
	Left      = "\x1b[D"
)

// A Window describes the terminal that a program starts in. The zero value is
// an 80 by 24 xterm-256color in a UTF-8 locale.
type Window struct {
	Width, Height int
	Term          string
	// Env is added to a nearly empty environment.
	Env []string
}

// A Terminal is a running program and its screen.
type Terminal struct {
	t      testing.TB
	cmd    *exec.Cmd
	pty    *os.File
	exited chan struct{}

	mu       sync.Mutex
	emulator *vt.Emulator
	raw      []byte
	modes    map[ansi.Mode]bool
}

// Start runs a program in a window, until it ends or the test does.
func Start(t testing.TB, window Window, program string, args ...string) *Terminal {
	t.Helper()
	width, height := cmp.Or(window.Width, 80), cmp.Or(window.Height, 24)
	cmd := exec.Command(program, args...)
	cmd.Env = append(environment(t), "TERM="+cmp.Or(window.Term, "xterm-256color"))
	cmd.Env = append(cmd.Env, window.Env...)
	master, err := pty.StartWithSize(cmd, winsize(width, height))
	if err != nil {
		t.Fatalf("start %s: %v", program, err)
	}
	term := &Terminal{
		t: t, cmd: cmd, pty: master, exited: make(chan struct{}),
		emulator: vt.NewEmulator(width, height), modes: map[ansi.Mode]bool{},
	}
	term.emulator.SetCallbacks(vt.Callbacks{
		EnableMode:  func(mode ansi.Mode) { term.modes[mode] = true },
		DisableMode: func(mode ansi.Mode) { term.modes[mode] = false },
	})
	var pumps sync.WaitGroup
	pumps.Go(term.answerQueries)
	pumps.Go(term.display)
	t.Cleanup(func() {
		term.Kill()
		_ = term.emulator.Close()
		pumps.Wait()
		_ = master.Close()
	})
	return term
}

func environment(t testing.TB) []string {
	return []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "LANG=C.UTF-8"}
}

func winsize(width, height int) *pty.Winsize {
	return &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}
}

func (term *Terminal) display() {
	defer close(term.exited)
	buffer := make([]byte, 32<<10)
	for {
		n, err := term.pty.Read(buffer)
		term.mu.Lock()
		term.raw = append(term.raw, buffer[:n]...)
		_, _ = term.emulator.Write(buffer[:n])
		term.mu.Unlock()
		if err != nil {
			_ = term.cmd.Wait()
			return
		}
	}
}

func (term *Terminal) answerQueries() {
	_, _ = io.Copy(term.pty, term.emulator)
	// The emulator blocks on an answer that nobody reads.
	_, _ = io.Copy(io.Discard, term.emulator)
}

// Type sends keys, all in one write.
func (term *Terminal) Type(keys string) {
	term.t.Helper()
	if _, err := term.pty.WriteString(keys); err != nil {
		term.t.Fatalf("type %q: %v\n%s", keys, err, term.Screen())
	}
}

// Paste sends text as a terminal pastes it: bracketed, if the program asked for that.
func (term *Terminal) Paste(text string) {
	term.t.Helper()
	if term.ModeSet(ansi.ModeBracketedPaste) {
		text = ansi.BracketedPasteStart + text + ansi.BracketedPasteEnd
	}
	term.Type(text)
}

// Resize changes the size of the window.
func (term *Terminal) Resize(width, height int) {
	term.t.Helper()
	term.mu.Lock()
	defer term.mu.Unlock()
	term.emulator.Resize(width, height)
	if err := pty.Setsize(term.pty, winsize(width, height)); err != nil {
		term.t.Fatalf("resize: %v", err)
	}
}

// Signal sends a signal to the program. SIGSTOP makes a client that neither
// reads nor answers, while its connection stays open.
func (term *Terminal) Signal(signal os.Signal) {
	term.t.Helper()
	if err := term.cmd.Process.Signal(signal); err != nil {
		term.t.Fatalf("signal %v: %v", signal, err)
	}
}

// Kill ends the program abruptly, with no goodbye to the server.
func (term *Terminal) Kill() {
	_ = term.cmd.Process.Kill()
	<-term.exited
}
