package pages

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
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

// underLogo heads a page with the logo and a caption. The body is as wide as the logo.
func (e *Env) underLogo(body string) tea.View {
	var lines []string
	for _, row := range logo {
		lines = append(lines, row.cool.Text(row.hover)+row.warm.Text(row.shell))
	}
	caption := canvas.Dim.Text(" " + e.caption() + " ")
	if e.Unread > 0 {
		caption = canvas.Warm.Strong(" " + e.Mail() + ", in the Lobby ")
	}
	rule := max(0, logoWidth-canvas.Measure(caption).X)
	lines = append(lines, canvas.Edge.Text(strings.Repeat("─", rule/2))+caption+canvas.Edge.Text(strings.Repeat("─", rule-rule/2)), body)
	return tea.NewView(canvas.Fit(canvas.Indent((e.PageWidth()-logoWidth)/2, canvas.Lines(lines...)), e.PageWidth(), e.PageRows()))
}

func (e *Env) caption() string {
	if name := e.Visit.Arcade.Name; name != "" && name != "Hovershell" {
		return name
	}
	return "games for terminals and browsers, in the same rooms"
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
