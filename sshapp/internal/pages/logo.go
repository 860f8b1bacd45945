package pages

import (
	"cmp"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
)

const logoWidth, logoHeight = 69, 6

var logo = [...]struct {
	hover, shell string
	cool, warm   canvas.Tone
}{
	{"██  ██ ▄████▄ ██  ██ ██████ █████▄ ", "▄█████ ██  ██ ██████ ██     ██    ", canvas.Accent, canvas.Warm},
	{"██  ██ ██  ██ ██  ██ ██     ██  ██ ", "██     ██  ██ ██     ██     ██    ", canvas.Accent, canvas.Warm},
	{"██████ ██  ██ ██  ██ █████  █████▀ ", "▀████▄ ██████ █████  ██     ██    ", canvas.Glow, canvas.Amber},
	{"██  ██ ██  ██ ▀█▄▄█▀ ██     ██ ▀█▄ ", "    ██ ██  ██ ██     ██     ██    ", canvas.Glow, canvas.Amber},
	{"██  ██ ▀████▀  ▀██▀  ██████ ██  ██ ", "█████▀ ██  ██ ██████ ██████ ██████", canvas.Deep, canvas.Ember},
}

// defaultName is the one that the logo spells.
const defaultName = "Hovershell"

func (e *Env) serverName() string { return cmp.Or(e.Visit.Arcade.Name, defaultName) }

// underLogo heads a page with the server's name and a caption. The body is as wide as the logo.
func (e *Env) underLogo(body string) tea.View {
	const rows = logoHeight - 1
	name, caption := e.serverName(), canvas.Dim.Text("games for terminals and browsers, in the same rooms")
	lines := e.letteredName(logoWidth, rows)
	switch {
	case name == defaultName:
		lines = nil
		for _, row := range logo {
			lines = append(lines, row.cool.Text(row.hover)+row.warm.Text(row.shell))
		}
	case lines != nil:
		caption = canvas.Bright.Strong(name) // for whoever cannot see the letters
	default:
		lines = framed(name, logoWidth, rows)
	}
	if e.Unread > 0 {
		caption = canvas.Warm.Strong(e.Mail() + ", in the Lobby")
	}
	rule := max(0, logoWidth-2-canvas.Measure(caption).X)
	caption = canvas.Edge.Text(strings.Repeat("─", rule/2)) + " " + caption + " " + canvas.Edge.Text(strings.Repeat("─", rule-rule/2))
	text := canvas.Lines(canvas.Fit(strings.Repeat("\n", (rows-len(lines))/2)+canvas.Lines(lines...), logoWidth, rows), caption, body)
	return tea.NewView(canvas.Fit(canvas.Indent((e.PageWidth()-logoWidth)/2, text), e.PageWidth(), e.PageRows()))
}

// letteredName is centred, in the logo's colours. It is nil if the name has no lettering of that size.
func (e *Env) letteredName(width, height int) []string {
	lines := lettering(e.serverName(), width, height, !e.Look.ASCII)
	for i, line := range lines {
		lines[i] = centred(logo[(2*i+1)*len(logo)/(2*len(lines))].cool.Text(line), width)
	}
	return lines
}

// framed is a centred box around as much of a name as fits.
func framed(name string, width, height int) []string {
	const margins = 10
	lines := strings.Split(canvas.Fold(name, width-margins), "\n")
	if last := height - 3; len(lines) > last+1 {
		lines = append(lines[:last], screen.Shorten(strings.Join(lines[last:], " "), width-margins))
	}
	inside := canvas.Measure(canvas.Lines(lines...)).X + margins - 2
	for i, line := range lines {
		lines[i] = centred(canvas.Accent.Strong(line), inside)
	}
	box := canvas.Boxed("", canvas.Lines(lines...), inside+2, len(lines)+2)
	return strings.Split(centred(box, width), "\n")
}

func centred(text string, width int) string {
	return canvas.Indent(max(0, width-canvas.Measure(text).X)/2, text)
}

// duel is two hovertanks, as the left and the right of each row.
var duel = [...][2][]canvas.Span{
	{
		{canvas.Glow.Span("  ▄███▄▄▄▄▄"), canvas.Edge.Span("   ·  ·  ·"), canvas.Bright.Span("  ▄")},
		{canvas.Bright.Span("▀  "), canvas.Edge.Span("·  ·   "), canvas.Amber.Span("▄▄▄▄▄███▄  ")},
	},
	{{canvas.Deep.Span("▀████████▀")}, {canvas.Ember.Span("▀████████▀")}},
}

func duelView() string {
	var lines []string
	for _, row := range duel {
		lines = append(lines, canvas.Beside("  "+canvas.Render(row[0]...), logoWidth-2-canvas.Width(row[1]...), canvas.Render(row[1]...)))
	}
	return canvas.Lines(lines...)
}
