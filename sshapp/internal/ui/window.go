package ui

import (
	"image"
	"strconv"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/keys"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

// A Window is what every page's View needs to know of the terminal.
type Window struct {
	// Width and Height are the terminal's.
	Width, Height int
	// Phone has the help name letters, unless Typing says that the page takes them as text.
	Phone, Typing bool
	Look          screen.Look
	Layout        keys.Layout
	Player        string
	// News is an answer or a warning, shown until the next key.
	News canvas.Span
	// Notice stays through keys and changes of page.
	Notice Notice
	// Unread counts the direct messages that came while no chat was shown.
	Unread int

	// helpRows are those that the last sheet's help took besides the border.
	helpRows int
}

// Mail is the sign of unread messages, or empty.
func (w *Window) Mail() string {
	if w.Unread == 0 {
		return ""
	}
	return strconv.Itoa(w.Unread) + If(w.Unread == 1, " new message", " new messages")
}

// Narrow reports whether the window is narrower than a usual page.
func (w *Window) Narrow() bool { return w.Width < canvas.UsualWindow.X }

// Short reports whether it is lower, by more than the row that tmux takes.
func (w *Window) Short() bool { return w.Height < canvas.UsualWindow.Y-1 }

// PageWidth returns the width of a page.
func (w *Window) PageWidth() int { return min(w.Width, canvas.UsualWindow.X) }

// BodyWidth returns the width inside a sheet's border and margins.
func (w *Window) BodyWidth() int { return w.PageWidth() - 2*w.BodyCorner().X }

// BodyCorner returns where a sheet's body begins.
func (w *Window) BodyCorner() image.Point {
	return image.Pt(If(w.Narrow(), 2, 3), If(w.Short(), 1, 2))
}

// PageRows returns the height of a usual page. A narrow one needs more.
func (w *Window) PageRows() int { return min(w.Height, If(w.Narrow(), 2, 1)*canvas.UsualWindow.Y) }

// Rows returns the room for a usual sheet's body.
func (w *Window) Rows() int { return w.RowsIn(w.PageRows()) }

// RowsIn returns the room for the body of a sheet of a height.
func (w *Window) RowsIn(height int) int {
	return w.RowsAbove(w.BodyWidth(), height-w.BodyCorner().Y-1-w.helpRows)
}

// RowsAbove returns how many of its rows WithNews leaves to the text.
func (w *Window) RowsAbove(width, height int) int { return height - len(w.news(width)) }

// Fold breaks the lines of a text that are too wide for a narrow sheet.
func (w *Window) Fold(text string) string {
	if !w.Narrow() {
		return text
	}
	return canvas.Fold(text, w.BodyWidth())
}

// Render returns a page's view. How many rows its help takes is known only once it is
// framed, so a page whose help has grown or shrunk is asked again.
func (w *Window) Render(page tea.Model) string {
	before := w.helpRows
	text := page.View().Content
	if w.helpRows != before {
		text = page.View().Content
	}
	return text
}

// Sheet frames a page's body with its title, the news and the help for its keys.
func (w *Window) Sheet(title, body string, bindings ...key.Binding) tea.View {
	return tea.NewView(w.SheetOf(w.PageRows(), title, body, bindings...))
}

// SheetOf is the text of a Sheet of another height. Help that the border has no room for goes above it.
func (w *Window) SheetOf(height int, title, body string, bindings ...key.Binding) string {
	width, corner := w.PageWidth(), w.BodyCorner()
	help := strings.Split(canvas.Fold(w.Help(bindings...), width-6), "\n")
	w.helpRows = len(help) - 1
	if w.Narrow() || w.Short() {
		body = canvas.Squeeze(w.Fold(body), w.RowsIn(height))
	}
	body = w.WithNews(body, w.BodyWidth(), height-corner.Y-1-w.helpRows)
	lines := []string{strings.Repeat("\n", corner.Y-1) + canvas.Indent(corner.X-1, body)}
	for _, row := range help[:w.helpRows] {
		lines = append(lines, "  "+row)
	}
	title = screen.Shorten(title, width-6)
	return canvas.Lines(
		canvas.Border("╭", canvas.Accent.Strong(title), w.corner(width-screen.Width(title)-9), "╮", width),
		canvas.Sides(canvas.Lines(lines...), width, height-2),
		canvas.Border("╰", help[w.helpRows], "", "╯", width))
}

// corner has as much of the unread messages and the player's name as fits.
func (w *Window) corner(width int) string {
	name, mail := canvas.Dim.Text(w.Player), canvas.Warm.Strong(w.Mail())
	for _, text := range If(w.Unread > 0, []string{mail + "  " + name, mail}, []string{name}) {
		if canvas.Measure(text).X <= width {
			return text
		}
	}
	return ""
}

// WithNews fits a text to a size, with the news at its foot.
func (w *Window) WithNews(text string, width, height int) string {
	news := w.news(width)
	return canvas.Lines(append([]string{canvas.Fit(text, width, height-len(news))}, news...)...)
}

func (w *Window) news(width int) []string {
	var lines []string
	if w.News.Text != "" {
		lines = strings.Split(w.News.Tone.Wrap(w.News.Text, width), "\n")
		lines = lines[:min(len(lines), If(w.Narrow(), 6, 4))]
	}
	if w.Notice.Text != "" && w.Narrow() {
		return append(lines, strings.Split(canvas.Fold(w.NoticeLine(3*width-10), width), "\n")...)
	}
	if w.Notice.Text != "" {
		lines = append(lines, w.NoticeLine(width))
	}
	return lines
}
