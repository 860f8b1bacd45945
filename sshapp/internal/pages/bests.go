package pages

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
	"github.com/hovershell/hovershell/store"
)

// bests lists the player's best runs.
type bests struct {
	env   *Env
	list  ui.Loader[[]store.PersonalBest]
	table ui.Table[store.PersonalBest]
}

func newBests(env *Env) tea.Model {
	return &bests{env: env, table: ui.Table[store.PersonalBest]{
		Columns: canvas.Columns{38, -8, 8, 10},
		Titles:  []any{"mode", "best", "medal", "set on"},
		Cells: func(b store.PersonalBest) []any {
			return []any{stats.BoardName(b.Game, b.Mode, b.Map), b.Label(), b.Medal, b.Ended.UTC().Format(time.DateOnly)}
		},
	}}
}

func (b *bests) Init() tea.Cmd {
	e, name := b.env, b.env.Player
	return b.list.Init(func() ([]store.PersonalBest, error) { return request.Bests.Ask(e.Ctx, e.Visit, name) })
}

func (b *bests) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if ui.Pressed(msg, ui.Back) {
		return b, ui.Close(nil)
	}
	cmd := b.list.Update(msg)
	b.table.Rows = b.list.Value
	b.table.Update(msg)
	return b, cmd
}

func (b *bests) View() tea.View {
	body := b.table.View(b.env.BodyWidth(), b.env.Rows()-1)
	if len(b.table.Rows) == 0 && b.list.Err == nil {
		body = canvas.Lines(body, "", canvas.Dim.Text(ui.If(b.list.Loading(), "  Loading…", "  You have none yet. Play any mode that has a board.")))
	}
	return b.env.Sheet("Your best runs", body, ui.Move, ui.Back)
}
