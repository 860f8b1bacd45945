package pages

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

var (
	peopleKey = ui.Bind("p", "people", "p")
	eventKey  = ui.Bind("e", "open", "e")
)

type activitySample struct {
	request.Activity
	err error
}

// sampleActivity asks after a delay, which ends with the session.
func (e *Env) sampleActivity(delay time.Duration) tea.Cmd {
	return ui.Background(func() tea.Msg {
		select {
		case <-e.Ctx.Done():
			return nil
		case <-time.After(delay):
		}
		found, err := request.GetActivity.Ask(e.Ctx, e.Visit, nil)
		return activitySample{found, err}
	})
}

// activityDelay is longer in a crowd, so that all the home screens together cost about the same whatever their number.
func activityDelay(online int) time.Duration {
	const fastest, perPerson, slowest = 2 * time.Second, 50 * time.Millisecond, 30 * time.Second
	return max(fastest, min(time.Duration(online)*perPerson, slowest))
}

// others also leaves out the guest that the player was a moment ago, before signing in.
func (e *Env) others(visitors []stats.Visitor) []stats.Visitor {
	self := e.Visit.Person().ID
	return slices.DeleteFunc(slices.Clone(visitors), func(v stats.Visitor) bool { return v.ID == self || v.ID == e.Visit.ID })
}

// A section is some rows of the home screen, with a label before the first and a key after it.
type section struct {
	label string
	rows  []string
	key   key.Binding
	// fromEnd keeps the last rows, where not all fit.
	fromEnd bool
}

const sectionLabel, sectionKey = 8, 10

// sectionText is the room between the two. A small window has the keys in its help.
func (e *Env) sectionText() int {
	return ui.If(e.small(), e.homeWidth()-sectionLabel, logoWidth-2-sectionLabel-sectionKey)
}

// sections returns those that have anything to say.
func (e *Env) sections(a request.Activity) []section {
	sectionText := e.sectionText()
	all := []section{{label: "Here", rows: whoIsHere(e.others(a.Visitors), sectionText), key: peopleKey}}
	if len(a.Chat) > 0 {
		all = append(all, section{label: "Chat", rows: aged(a.Chat, sectionText), key: talkKey, fromEnd: true})
	}
	if a.NextEvent.Text != "" {
		all = append(all, section{label: "Next", rows: []string{canvas.Warm.Text(screen.Shorten(a.NextEvent.Text, sectionText))}, key: eventKey})
	}
	if len(a.Lately) > 0 {
		all = append(all, section{label: "Lately", rows: aged(a.Lately, sectionText+ui.If(e.small(), 0, sectionKey))})
	}
	return all
}

func aged(headlines []stats.Headline, width int) (rows []string) {
	for _, h := range headlines {
		age := "  " + h.Age()
		rows = append(rows, screen.Shorten(h.Text, width-len(age))+canvas.Dim.Text(age))
	}
	return rows
}

// whoIsHere has a row for each thing that people are doing, with the commonest first.
func whoIsHere(others []stats.Visitor, width int) []string {
	const mostRows = 3
	if len(others) == 0 {
		const nobody, bots = "Nobody else just now.", " Bots are always ready."
		return []string{canvas.Dim.Text(ui.If(len(nobody+bots) <= width, nobody+bots, nobody))}
	}
	var doings []string
	names := map[string][]string{}
	for _, v := range others {
		doing := ui.If(v.Game == "", "in the lobby", v.Doing())
		if names[doing] == nil {
			doings = append(doings, doing)
		}
		names[doing] = append(names[doing], v.Label())
	}
	slices.SortStableFunc(doings, func(a, b string) int { return len(names[b]) - len(names[a]) })
	var rows []string
	for i, doing := range doings[:min(len(doings), mostRows)] {
		who := names[doing]
		if rest := doings[i+1:]; i == mostRows-1 && len(rest) > 0 {
			for _, other := range rest {
				who = append(who, names[other]...)
			}
			doing = "elsewhere"
		}
		doing = screen.Shorten(doing, width/2+4)
		rows = append(rows, canvas.Good.Text(someNames(who, width-1-screen.Width(doing)))+" "+doing)
	}
	return rows
}

// someNames lists as many as fit, and counts the rest.
func someNames(names []string, width int) string {
	for shown := min(len(names), width/4); ; shown-- {
		text, more := strings.Join(names[:shown], ", "), ""
		if shown < len(names) {
			more = fmt.Sprintf(" +%d", len(names)-shown)
		}
		if shown == 1 || screen.Width(text+more) <= width {
			return screen.Shorten(text, width-len(more)) + more
		}
	}
}

// sectionsView shares out some rows, one at a time to each section that has more.
func (e *Env) sectionsView(sections []section, space int) string {
	shown := make([]int, len(sections))
	for round := range space {
		for i, s := range sections {
			if space > 0 && round < len(s.rows) {
				shown[i]++
				space--
			}
		}
	}
	var lines []string
	for i, s := range sections {
		rows := s.rows[:shown[i]]
		if s.fromEnd {
			rows = s.rows[len(s.rows)-shown[i]:]
		}
		for j, row := range rows {
			line := ui.If(e.small(), "", "  ") + canvas.Accent.Strong(canvas.Pad(ui.If(j == 0, s.label, ""), sectionLabel)) + row
			if j == 0 && s.key.Enabled() && !e.small() {
				line = canvas.Beside(line, logoWidth-sectionKey+2, e.Help(s.key))
			}
			lines = append(lines, line)
		}
	}
	return canvas.Lines(lines...)
}
