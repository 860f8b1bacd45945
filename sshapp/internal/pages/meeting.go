package pages

import (
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// Act does what a notice offers.
func (e *Env) Act(action notices.Action) tea.Cmd {
	switch {
	case action.Command != "":
		return e.Command(action.Command)
	case action.Tournament != "":
		return ui.Open(newTournamentPage(e, action.Tournament, e.Panel != nil))
	}
	wanted, err := action.Request(e.games())
	if err != nil {
		return func() tea.Msg { return err }
	}
	return e.Join(wanted)
}

// Command runs a line of chat that starts with a slash.
func (e *Env) Command(line string) tea.Cmd {
	return func() tea.Msg { return request.Say.Do(e.Ctx, e.Visit, &protocol.Say{Text: line}) }
}

// ChallengeOneOf challenges a player, and first asks which if there are several.
func (e *Env) ChallengeOneOf(names []string) tea.Cmd {
	if len(names) == 1 {
		return e.Command("/challenge " + names[0])
	}
	var items []ui.Item
	for _, name := range names {
		items = append(items, ui.Does(name, e.Command("/challenge "+name)))
	}
	return e.Offer("Challenge", "A game for the two of you, with no bots.", items...)
}
