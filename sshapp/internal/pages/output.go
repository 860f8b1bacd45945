package pages

import (
	"regexp"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

type output struct {
	env  *Env
	text *ui.Text
}

// Output returns the page that shows what a chat command, such as /top, has printed.
func Output(env *Env, text string) tea.Model {
	return &output{env: env, text: ui.NewText(func(width int) string { return env.setOutput(text, width) })}
}

// columnGap matches what lies between the columns of a table.
var columnGap = regexp.MustCompile(`\S  +`)

// setOutput folds a narrow window's prose. A table keeps its rows, and scrolls sideways.
func (e *Env) setOutput(text string, width int) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		switch before, copyable := e.cutCopyable(line); {
		case copyable == "" && e.Narrow() && len(columnGap.FindAllString(line, 2)) < 2:
			lines[i] = foldEntry(line, width)
		case copyable == "":
		case strings.TrimSpace(before) == "":
			lines[i] = canvas.Copyable(copyable, width)
		default:
			lines[i] = canvas.Lines(canvas.Plain.Wrap(before, width), canvas.Copyable(copyable, width))
		}
	}
	return canvas.Lines(lines...)
}

// foldEntry puts a term's meaning under it, and otherwise folds a line as it is.
func foldEntry(line string, width int) string {
	if gap := columnGap.FindStringIndex(line); gap != nil && screen.Width(line) > width {
		line = canvas.Lines(strings.TrimRight(line[:gap[1]], " "), "  "+canvas.Dim.Text(line[gap[1]:]))
	}
	return canvas.Fold(line, width)
}

// cutCopyable splits off the link or the ssh command to this server with which a line ends, if any.
func (e *Env) cutCopyable(line string) (before, copyable string) {
	address, from := e.Visit.Arcade.Address, e.Visit.Arrival()
	for _, start := range []string{e.Visit.Command(""), address.SSHCommand(from, ""), address.Page(from)} {
		if at := strings.Index(" "+line, " "+start); at >= 0 {
			return line[:at], line[at:]
		}
	}
	return line, ""
}

func (o *output) Init() tea.Cmd { return nil }

func (o *output) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if ui.Pressed(msg, ui.Back, ui.Enter) {
		return o, ui.Close(nil)
	}
	o.text.Update(msg, o.env.BodyWidth(), o.env.Rows())
	return o, nil
}

func (o *output) View() tea.View {
	down, across := ui.For("scroll", ui.Move), ui.For("sideways", ui.Change)
	wide, long := o.text.Overflows(o.env.BodyWidth(), o.env.Rows())
	down.SetEnabled(long)
	across.SetEnabled(wide)
	return o.env.Sheet("Answer", o.text.View(o.env.BodyWidth(), o.env.Rows()), down, across, ui.Back)
}
