package ui

import (
	"strconv"
	"strings"

	"charm.land/bubbles/v2/help"
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// The size of a page, and the width inside a sheet's border and margins.
const (
	Width     = 80
	Height    = 24
	BodyWidth = Width - 6
)

// A Window is what every page's View needs to know of the terminal.
type Window struct {
	// Height is the terminal's, which may be one less than a page's: tmux takes a row.
	Height int
	Look   screen.Look
	Layout keys.Layout
	Player string
	// News is an answer or a warning, shown until the next key.
	News canvas.Span
	// Notice stays through keys and changes of page.
	Notice Notice
	// Unread counts the direct messages that came while no chat was shown.
	Unread int
}

// Mail is the sign of unread messages, or empty.
func (w *Window) Mail() string {
	if w.Unread == 0 {
		return ""
	}
	return strconv.Itoa(w.Unread) + If(w.Unread == 1, " new message", " new messages")
}

// PageRows returns the height of a usual page.
func (w *Window) PageRows() int { return min(w.Height, Height) }

// Rows returns the room for a usual sheet's body.
func (w *Window) Rows() int { return w.RowsIn(w.PageRows()) }

// RowsIn returns the room for the body of a sheet of a height.
func (w *Window) RowsIn(height int) int { return w.RowsAbove(BodyWidth, height-3) }

// RowsAbove returns how many of its rows WithNews leaves to the text.
func (w *Window) RowsAbove(width, height int) int { return height - len(w.news(width)) }

// Sheet frames a page's body with its title, the news and the help for its keys.
func (w *Window) Sheet(title, body string, bindings ...key.Binding) tea.View {
	return tea.NewView(w.SheetOf(w.PageRows(), title, body, bindings...))
}

// SheetOf is the text of a Sheet of another height.
func (w *Window) SheetOf(height int, title, body string, bindings ...key.Binding) string {
	corner := canvas.Dim.Text(w.Player)
	if w.Unread > 0 {
		corner = canvas.Warm.Strong(w.Mail()) + "  " + corner
	}
	return canvas.Lines(
		canvas.Border("╭", canvas.Accent.Strong(title), corner, "╮", Width),
		canvas.Sides("\n"+canvas.Indent(2, w.WithNews(body, BodyWidth, height-3)), Width, height-2),
		canvas.Border("╰", w.Help(bindings...), "", "╯", Width))
}

// WithNews fits a text to a size, with the news at its foot.
func (w *Window) WithNews(text string, width, height int) string {
	news := w.news(width)
	return canvas.Lines(append([]string{canvas.Fit(text, width, height-len(news))}, news...)...)
}

func (w *Window) news(width int) []string {
	const most = 4
	var lines []string
	if w.News.Text != "" {
		lines = strings.Split(w.News.Tone.Wrap(w.News.Text, width), "\n")
		lines = lines[:min(len(lines), most)]
	}
	if w.Notice.Text != "" {
		lines = append(lines, w.Notice.Line(width))
	}
	return lines
}

var helpLine = help.Model{
	ShortSeparator: "  ",
	Styles:         help.Styles{ShortKey: canvas.Warm.Style(), ShortDesc: canvas.Dim.Style()},
}

// Help says what some keys do, in one line.
func (w *Window) Help(bindings ...key.Binding) string {
	shown := make([]key.Binding, len(bindings))
	for i, binding := range bindings {
		if label := binding.Help().Key; len(label) == 1 && label >= "a" && label <= "z" {
			binding.SetHelp(w.Layout.Label(label), binding.Help().Desc)
		}
		shown[i] = binding
	}
	return helpLine.ShortHelpView(shown)
}
