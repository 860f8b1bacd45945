package ui

import (
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/sshapp/internal/canvas"
)

// Offer opens a page that asks the player to pick an item or go back. The page closes
// first, so the one beneath gets the answer.
func (w *Window) Offer(title, text string, items ...Item) tea.Cmd {
	return w.offer(title, text, nil, 0, items)
}

// OfferCommand is Offer with a command to copy under the text.
func (w *Window) OfferCommand(title, text, command string, items ...Item) tea.Cmd {
	return w.offer(title, text, []string{command}, 0, items)
}

// ShowCommands is OfferCommand for several, with nothing to choose.
func (w *Window) ShowCommands(title, text string, commands ...string) tea.Cmd {
	return w.offer(title, text, commands, 0, nil)
}

// Confirm is Offer for what is hard to undo. The cursor starts on Back, so a repeated
// Enter does nothing.
func (w *Window) Confirm(title, text string, items ...Item) tea.Cmd {
	return w.offer(title, text, nil, Cursor(len(items)), items)
}

func (w *Window) offer(title, text string, commands []string, cursor Cursor, items []Item) tea.Cmd {
	items = append(items, Does("Back", nil))
	return Open(&offerPage{window: w, title: title, text: text, commands: commands, menu: Menu{cursor: cursor, Items: func() []Item { return items }}})
}

type offerPage struct {
	window      *Window
	title, text string
	commands    []string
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
	const leastRows = 3
	w := o.window
	lines := []string{canvas.Plain.Wrap(o.text, w.BodyWidth())}
	for _, command := range o.commands {
		lines = append(lines, "", canvas.Copyable(command, w.BodyWidth()))
	}
	space := w.Rows() - min(len(o.menu.Items()), leastRows)
	text := canvas.Scrolled(canvas.Squeeze(canvas.Lines(append(lines, "")...), space), 0, space)
	return w.Sheet(o.title, canvas.Lines(text, o.menu.View(32, w.Rows()-canvas.Height(text))), Move, Choose, Back)
}
