package terminal

import (
	"strings"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// Patience is how long a wait lasts before it fails the test. It is long,
// because it only ever runs out in a test that fails.
const Patience = 60 * time.Second

// Screen returns the text on the screen, a line a row, without trailing spaces.
func (term *Terminal) Screen() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.emulator.String()
}

// Cells returns a copy of the screen, by row and then column, with its colours.
func (term *Terminal) Cells() [][]uv.Cell {
	term.mu.Lock()
	defer term.mu.Unlock()
	rows := make([][]uv.Cell, term.emulator.Height())
	for y := range rows {
		rows[y] = make([]uv.Cell, term.emulator.Width())
		for x := range rows[y] {
			if cell := term.emulator.CellAt(x, y); cell != nil {
				rows[y][x] = *cell
			}
		}
	}
	return rows
}

// Raw returns every byte that the program has written.
func (term *Terminal) Raw() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return string(term.raw)
}

// ModeSet reports whether the program has turned a mode on, and not off again.
func (term *Terminal) ModeSet(mode ansi.Mode) bool {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.modes[mode]
}

// WaitFor waits until all the texts are on the screen together.
func (term *Terminal) WaitFor(texts ...string) {
	term.t.Helper()
	term.WaitUntil(`"`+strings.Join(texts, `" and "`)+`"`, func(screen string) bool {
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				return false
			}
		}
		return true
	})
}

// WaitGone waits until a text is not on the screen.
func (term *Terminal) WaitGone(text string) {
	term.t.Helper()
	term.WaitUntil(`the end of "`+text+`"`, func(screen string) bool { return !strings.Contains(screen, text) })
}

// WaitUntil waits for a condition, which may use the terminal itself. It fails
// at once if the program ends first.
func (term *Terminal) WaitUntil(what string, holds func(screen string) bool) {
	term.t.Helper()
	poll := time.NewTicker(20 * time.Millisecond)
	defer poll.Stop()
	deadline := time.After(Patience)
	for !holds(term.Screen()) {
		select {
		case <-poll.C:
		case <-deadline:
			term.t.Fatalf("waited %v for %s; the screen:\n%s", Patience, what, term.Screen())
		case <-term.exited:
			if !holds(term.Screen()) {
				term.t.Fatalf("the program ended (%v) before %s; the screen:\n%s", term.cmd.ProcessState, what, term.Screen())
			}
			return
		}
	}
}

// ExitCode waits for the program to end and for all its output to be shown.
func (term *Terminal) ExitCode() int {
	term.t.Helper()
	select {
	case <-term.exited:
	case <-time.After(Patience):
		term.t.Fatalf("waited %v for the program to end; the screen:\n%s", Patience, term.Screen())
	}
	return term.cmd.ProcessState.ExitCode()
}
