package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

type (
	openMsg       struct{ page tea.Model }
	closeMsg      struct{ then tea.Cmd }
	backgroundMsg struct{ cmd tea.Cmd }
)

// News is a message that the stack shows until the next key.
type News canvas.Span

// Reply returns a command that answers with a message at once.
func Reply(msg tea.Msg) tea.Cmd { return func() tea.Msg { return msg } }

// Open puts a page on top.
func Open(page tea.Model) tea.Cmd { return Reply(openMsg{page}) }

// Close takes the top page off, unless it is the last, and then runs a command for
// the page beneath. That may be nil.
func Close(then tea.Cmd) tea.Cmd { return Reply(closeMsg{then}) }

// Try runs slow work, and answers with its error, or else as then does.
func Try(work func() error, then tea.Cmd) tea.Cmd {
	return func() tea.Msg {
		if err := work(); err != nil || then == nil {
			return err
		}
		return then()
	}
}

// Background runs a command without keeping keys waiting.
func Background(cmd tea.Cmd) tea.Cmd { return Reply(backgroundMsg{cmd}) }

// After runs a command later. A live page asks again at each answer, so it stops
// by itself when it is covered or closed.
func After(delay time.Duration, cmd tea.Cmd) tea.Cmd {
	return Background(tea.Tick(delay, func(time.Time) tea.Msg { return cmd() }))
}
