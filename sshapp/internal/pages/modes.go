package pages

import (
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// modes offers a quick match in any mode of any game.
type modes struct {
	env   *Env
	table ui.Table[gameMode]
}

type gameMode struct {
	game *sim.Game
	sim.Mode
}

func (e *Env) modes() (all []gameMode) {
	for _, game := range e.games() {
		for _, mode := range game.Modes {
			all = append(all, gameMode{&game, mode})
		}
	}
	return all
}

func newModes(env *Env) tea.Model {
	return &modes{env: env, table: ui.Table[gameMode]{
		Columns: canvas.Columns{16, 54},
		Cells:   func(m gameMode) []any { return []any{m.game.Name + " " + m.Name, m.goal()} },
		Rows:    env.modes(),
	}}
}

func (m *modes) Init() tea.Cmd { return nil }

func (m *modes) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	chosen, _ := m.table.Chosen()
	switch {
	case ui.Pressed(msg, ui.Back):
		return m, ui.Close(nil)
	case ui.Pressed(msg, ui.Choose):
		return m, m.env.Join(room.Request{Options: spec.Options{Game: chosen.game.Name, Mode: chosen.Name}})
	}
	m.table.Update(msg)
	return m, nil
}

func (m *modes) View() tea.View {
	return m.env.Sheet("More modes", m.table.View(m.env.Rows()), ui.Move, ui.For("play", ui.Enter), ui.Back)
}

func (m gameMode) goal() string { return m.game.Goal(m.Mode, "") }
