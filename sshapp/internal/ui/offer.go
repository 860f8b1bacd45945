package ui

import (
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// Offer opens a page that asks the player to pick an item or go back. The page closes
// first, so the one beneath gets the answer.
func (w *Window) Offer(title, text string, items ...Item) tea.Cmd {
	return w.offer(title, canvas.Plain.Wrap(text, BodyWidth), 0, items)
}

// OfferCommand is Offer with a command to copy under the text.
func (w *Window) OfferCommand(title, text, command string, items ...Item) tea.Cmd {
	return w.offer(title, canvas.Lines(canvas.Plain.Wrap(text, BodyWidth), "", canvas.Copyable(command, BodyWidth)), 0, items)
}

// Confirm is Offer for what is hard to undo. The cursor starts on Back, so a repeated
// Enter does nothing.
func (w *Window) Confirm(title, text string, items ...Item) tea.Cmd {
	return w.offer(title, canvas.Plain.Wrap(text, BodyWidth), Cursor(len(items)), items)
}

func (w *Window) offer(title, text string, cursor Cursor, items []Item) tea.Cmd {
	items = append(items, Does("Back", nil))
	return Open(&offerPage{window: w, title: title, text: text, menu: Menu{cursor: cursor, Items: func() []Item { return items }}})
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
	text := canvas.Lines(o.text, "")
	body := canvas.Lines(text, o.menu.View(32, o.window.Rows()-canvas.Height(text)))
	return o.window.Sheet(o.title, body, Move, Choose, Back)
}
