package pages

import (
	"slices"
	"strconv"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

var (
	suggestionKey = ui.Bind("n", "", "n")
	answerKey     = ui.Bind("r", "", "r")
	missedKey     = ui.Bind("m", "list", "m")
)

// missedLines is how many of those things the home screen has room for.
const missedLines = 2

// askSummary answers with nothing if it is refused: the page is of use without it.
func (e *Env) askSummary() tea.Msg {
	summary, err := request.GetSummary.Ask(e.Ctx, e.Visit, nil)
	if err != nil {
		return nil
	}
	return summary
}

func (e *Env) sampleSummary() tea.Cmd { return ui.Background(e.askSummary) }

// toAnswer is the index of the first that has an action, among those shown, or -1.
func toAnswer(missed []stats.Headline) int {
	return slices.IndexFunc(missed[:min(len(missed), missedLines)], func(h stats.Headline) bool { return h.Action.Label != "" })
}

func (e *Env) pressInSummary(s request.Summary, k ui.Key) tea.Cmd {
	switch answered := toAnswer(s.Missed); {
	case ui.Pressed(k, suggestionKey) && s.Suggestion.Text != "":
		return e.Act(s.Suggestion.Action)
	case ui.Pressed(k, answerKey) && answered >= 0:
		return e.Act(s.Missed[answered].Action)
	case ui.Pressed(k, missedKey) && len(s.Missed) > 0:
		return e.openMissed(s.Missed, k)
	}
	return nil
}

// openMissed lists it all. A message leads to the chat that has it.
func (e *Env) openMissed(missed []stats.Headline, opener ui.Key) tea.Cmd {
	table := ui.Table[ui.Item]{Columns: canvas.Columns{59, 11}, Cells: labelAndHelp, Spare: []int{1}}
	for _, h := range missed {
		table.Rows = append(table.Rows, ui.Item{Label: h.Text, Help: h.Age(), Choose: func() tea.Cmd {
			if h.Action.Label == "" {
				return ui.Open(newLobbyChat(e, opener))
			}
			return e.Act(h.Action)
		}})
	}
	return ui.Open(&ways{e, "Since you left", table})
}

// personalLines greet the player, say what they have missed, and suggest one thing.
func (e *Env) personalLines(s request.Summary) []string {
	lines := []string{"Welcome, " + canvas.Warm.Strong(e.Player) + "."}
	if e.Visit.Person().Guest() {
		lines[0] = "You are a guest: " + canvas.Warm.Strong(e.Player) + "."
		if !e.Short() { // Account has it too
			lines = append(lines, canvas.Dim.Wrap(e.guestAdvice(), e.asideWidth()))
		}
	}
	if len(s.Missed) > 0 {
		lines[0] += " Since you left:"
		more := len(s.Missed) - missedLines
		for i, h := range s.Missed[:min(len(s.Missed), missedLines)] {
			binding := ui.If(more > 0, key.Binding{}, missedKey)
			if i == toAnswer(s.Missed) {
				binding = ui.For(h.Action.Label, answerKey)
			}
			lines = append(lines, e.withKey(canvas.Bright, h.Text, binding))
		}
		if more > 0 {
			lines = append(lines, e.withKey(canvas.Dim, "And "+strconv.Itoa(more)+" more.", missedKey))
		}
	}
	if h := s.Suggestion; h.Text != "" {
		lines = append(lines, e.withKey(canvas.Warm, h.Text, ui.For(h.Action.Label, suggestionKey)))
	}
	return lines
}

// withKey wraps a text beside the menu, in two rows at most, and ends it with a key.
func (e *Env) withKey(tone canvas.Tone, text string, binding key.Binding) string {
	hint := e.Help(binding)
	room := e.asideWidth() - 2 - canvas.Measure(hint).X
	if screen.Width(text) <= room {
		return tone.Text(text) + "  " + hint
	}
	first, rest := screen.CutLine(text, e.asideWidth())
	return canvas.Lines(tone.Text(first), tone.Text(screen.Shorten(rest, room))+ui.If(rest == "", "", "  ")+hint)
}
