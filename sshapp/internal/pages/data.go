package pages

import (
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// offerData says how to download the account's data, which a screen cannot do, and offers to delete it.
func (e *Env) offerData() tea.Cmd {
	const text = "To download everything that is stored about you, run:"
	return e.OfferCommand("Your data", text, e.Visit.Command("export > hovershell-account.json"), ui.Item{Label: "Delete my account", Choose: func() tea.Cmd {
		return e.Ask(ui.Question{
			Title:  "Delete my account",
			Text:   "Your name, stats, settings, keys and browsers are removed for good. To go on, type your name.",
			Answer: func(name string) error { return request.DeleteAccount.Do(e.Ctx, e.Visit, name) },
		})
	}})
}
