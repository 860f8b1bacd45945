package pages

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// ways lists some ways to play, each with its help beside it.
type ways struct {
	env   *Env
	title string
	table ui.Table[ui.Item]
}

type gameMode struct {
	game *sim.Game
	sim.Mode
}

func (m gameMode) goal() string { return m.game.Goal(m.Mode, "") }

func (e *Env) modes() (all []gameMode) {
	for _, game := range e.games() {
		for _, mode := range game.Modes {
			all = append(all, gameMode{&game, mode})
		}
	}
	return all
}

// aloneItems need nobody else to be here.
func (e *Env) aloneItems() (items []ui.Item) {
	for _, mode := range e.modes() {
		switch {
		case mode.Tutorial:
			items = slices.Insert(items, 0, e.plays(strings.ToUpper(mode.Name[:1])+mode.Name[1:], mode))
		case mode.HasBoard():
			items = append(items, runsItem(e, mode))
		case mode.Solo():
			items = append(items, e.plays(mode.game.Name+" "+mode.Name, mode))
		}
	}
	if !e.Visit.Person().Guest() {
		items = append(items, e.opens("Your best runs", "Your best on each board, and your medals.", newBests))
	}
	return append(items, e.opensGoals())
}

func (e *Env) togetherItems() []ui.Item {
	items := []ui.Item{e.opens("Private room", "Make a room for friends, or enter one by its name.", newPrivateRoom), e.opensTournaments()}
	for _, mode := range e.modes() {
		if !mode.Solo() {
			items = append(items, e.plays(mode.game.Name+" "+mode.Name, mode))
		}
	}
	return items
}

func (e *Env) plays(label string, mode gameMode) ui.Item {
	return e.joins(label, mode.goal(), room.Request{Options: spec.Options{Game: mode.game.Name, Mode: mode.Name}})
}

func (e *Env) opensWays(title, help string, items func() []ui.Item) ui.Item {
	return e.opens(title, help, func(*Env) tea.Model {
		return &ways{env: e, title: title, table: ui.Table[ui.Item]{
			Columns: canvas.Columns{16, 54},
			Cells:   labelAndHelp,
			Rows:    items(),
			Spare:   []int{1},
			Buttons: true,
		}}
	})
}

func labelAndHelp(item ui.Item) []any { return []any{item.Label, item.Help} }

func (w *ways) Init() tea.Cmd { return nil }

func (w *ways) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	chosen, _ := w.table.Chosen()
	switch {
	case ui.Pressed(msg, ui.Back):
		return w, ui.Close(nil)
	case ui.Pressed(msg, ui.Choose):
		return w, chosen.Choose()
	}
	w.table.Update(msg)
	return w, nil
}

func (w *ways) View() tea.View {
	return w.env.Sheet(w.title, w.table.View(w.env.BodyWidth(), w.env.Rows()), ui.Move, ui.Choose, ui.Back)
}
