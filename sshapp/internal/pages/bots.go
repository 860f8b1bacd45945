package pages

import (
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// ChooseBots offers the levels to someone who is alone in a quick match.
func (e *Env) ChooseBots(now spec.Difficulty) tea.Cmd {
	var items []ui.Item
	for _, choice := range spec.BotChoices {
		item := ui.Does(choice, e.order(nil, spec.Bots, choice))
		if choice == spec.AutoBots {
			item.Label += ": follow my results"
		}
		items = append(items, item)
	}
	return e.Offer("Bots", "The bots are "+now.String()+". Your choice holds whenever you are alone in a quick match. With company, they are normal.", items...)
}
