package ui

import (
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// Offer opens a page that asks the player to pick an item or go back. With one item
// it is a confirmation. The page closes first, so the one beneath gets the answer.
func (w *Window) Offer(title, text string, items ...Item) tea.Cmd {
	items = append(items, Does("Back", nil))
	return Open(&offerPage{window: w, title: title, text: text, menu: Menu{Items: func() []Item { return items }}})
}

type offerPage struct {
	window      *Window
	title, text string
	menu        Menu
}

func (o *offerPage) Init() tea.Cmd { return nil }

func (o *offerPage) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmd := o.menu.Update(msg)
	if Pressed(msg, Back, Choose) {
		return o, Close(cmd)
	}
	return o, nil
}

func (o *offerPage) View() tea.View {
	body := canvas.Lines(canvas.Plain.Wrap(o.text, BodyWidth), "", o.menu.View(32, o.window.Rows()))
	return o.window.Sheet(o.title, body, Move, Choose, Back)
}
