package pages

import (
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

var (
	quitKey = ui.Bind("Q", "quit", "quit")
	motdKey = ui.Bind("o", "more", "o")
)

// small reports whether the home screen is one column, under a heading in place of the logo.
func (e *Env) small() bool { return e.Narrow() || e.Short() }

// homeWidth is that of the home screen's body, and asideWidth that of the lines for the player.
func (e *Env) homeWidth() int { return min(logoWidth, e.PageWidth()-2) }

func (e *Env) asideWidth() int { return ui.If(e.small(), e.homeWidth(), logoWidth-menuWidth) }

// headingLetters are the name in large letters, if it has any and the page has rows to spare.
func (e *Env) headingLetters() []string {
	return e.letteredName(e.homeWidth(), e.PageRows()-canvas.UsualWindow.Y)
}

func (e *Env) rowsUnderHeading() int { return e.PageRows() - len(e.headingLetters()) - 1 }

func (e *Env) underHeading(body string) tea.View {
	width := e.homeWidth()
	name := canvas.Warm.Strong(screen.Shorten(e.serverName(), width-6))
	if e.Unread > 0 {
		name = canvas.Warm.Strong(e.Mail() + ", in the Lobby")
	}
	text := canvas.Lines(append(e.headingLetters(), canvas.Border("─", name, "", "─", width), body)...)
	return tea.NewView(canvas.Fit(canvas.Indent((e.PageWidth()-width)/2, text), e.PageWidth(), e.PageRows()))
}

// renderSmall keeps some rows for the menu, and gives the rest to what matters most.
func (t *title) renderSmall(look titleLook) tea.View {
	const leastMenu = 5
	e, width := t.env, t.env.homeWidth()
	bindings := []key.Binding{ui.Move, ui.Choose, quitKey}
	for _, s := range look.sections {
		bindings = append(bindings, s.key)
	}
	help := canvas.Fold(e.Help(bindings...), width)
	rows := e.rowsUnderHeading() - canvas.Height(help)
	space := e.RowsAbove(width, rows)
	take := func(text string, most int) []string {
		most = min(most, space-leastMenu)
		if text == "" || most <= 0 {
			return nil
		}
		lines := strings.Split(canvas.Fold(text, width), "\n")
		lines = lines[:min(len(lines), most)]
		space -= len(lines)
		return lines
	}
	above := take(canvas.Lines(look.personal...), space-leastMenu-2)
	motd := ui.If(look.motd == "", "", canvas.Good.Wrap(look.motd, width))
	if shown := take(motd, max(2, space/5)); len(shown) > 0 {
		if len(shown) < canvas.Height(motd) {
			more := e.Help(motdKey)
			shown[len(shown)-1] = canvas.Fit(shown[len(shown)-1], width-canvas.Measure(more).X-2, 1) + "… " + more
		}
		above = append(above, shown...)
	}
	spare := max(len(look.sections), space-len(t.items())-3)
	below := take(e.sectionsView(look.sections, spare), spare)
	const helpRows = 3
	if space >= len(t.items())+helpRows {
		below = append(take(canvas.Fit(canvas.Accent.Wrap(look.help, width), width, helpRows), helpRows), below...)
	}
	menu := canvas.Fit(t.menu.View(menuWidth, space), width, min(space, len(t.items())+1))
	body := canvas.Lines(append(append(above, menu), below...)...)
	return e.underHeading(canvas.Lines(e.WithNews(body, width, rows), help))
}
