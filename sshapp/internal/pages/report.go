package pages

import (
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/text/plaintext"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

var reportKey = ui.Bind("r", "report", "r")

// report asks why, and tells the admins about a player.
func (e *Env) report(name string) tea.Cmd {
	command := "/report " + name + " "
	return e.Ask(ui.Question{
		Title: "Report " + name, Limit: plaintext.MaxLine - utf8.RuneCountInString(command),
		Text: "What happened? The admins also get the round's replay and this player's recent lines, with any direct messages to you.",
		Answer: func(reason string) error {
			return request.Say.Do(e.Ctx, e.Visit, &protocol.Say{Text: command + reason})
		},
	})
}
