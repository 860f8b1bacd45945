package pages

import (
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// askForLinkCode ends at the title. It offers a merge if the present account would be left with no way in.
func (e *Env) askForLinkCode() tea.Cmd {
	signedIn := ui.Close(func() tea.Msg {
		return ui.News(canvas.Good.Span("You are signed in as " + e.Visit.Person().Name + "."))
	})
	then := signedIn
	return e.Ask(ui.Question{
		Title: "Enter a link code",
		Text: "Make a link code under Account, where you are signed in, and type it here. A recovery code works too. " +
			ui.If(e.Visit.Arrival().Key == "", "It signs this visit in.", "This key then belongs to that account."),
		Answer: func(code string) error {
			err := request.Link.Do(e.Ctx, e.Visit, &protocol.Link{Code: code})
			if refusal.Code(err) != "last_device" {
				return err
			}
			merge := ui.Try(func() error { return request.Link.Do(e.Ctx, e.Visit, &protocol.Link{Code: code, Merge: true}) }, signedIn)
			then = e.Confirm("Merge two accounts", err.Error(), ui.Does("Merge them", merge))
			return nil
		},
		Then: func() tea.Msg { return then() },
	})
}
