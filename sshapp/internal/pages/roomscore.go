package pages

import (
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
	"github.com/hovershell/hovershell/store"
)

const scoreWidth = 50

var (
	scoreColumns = canvas.Columns{-3, 18, -4, -6, -5, -6}
	scoreTitles  = []any{"#", "name", "wins", "points", "kills", "rounds"}
	clearKey     = ui.Bind("c", "clear the score", "c")
)

const exportText = "Every round, for a spreadsheet:"

func (e *Env) exportCommand(name string, of store.RoundsOf) string {
	return e.Visit.Command("results " + name + " --" + string(of) + " --csv > " + name + ".csv")
}

func scoreHeading(panel *spec.Panel) string {
	return canvas.Good.Strong("  Running score, after " + spec.Count(panel.Rounds, "round"))
}

func scoreCells(place int, t spec.Total) []any {
	return []any{place, room.Person{Name: t.Name, Bot: t.Bot}.Label(), t.Wins, t.Points, t.Kills, t.Rounds}
}

func scoreRows(score []spec.Total) string {
	lines := []string{scoreColumns.Head(scoreTitles...)}
	for i, total := range score {
		lines = append(lines, "  "+scoreColumns.Row(scoreCells(i+1, total)...))
	}
	return canvas.Lines(lines...)
}

// roomScore is the whole of a room's running score.
type roomScore struct {
	env   *Env
	table ui.Table[spec.Total]
}

func newRoomScore(env *Env) tea.Model {
	p := &roomScore{env: env}
	p.table = ui.Table[spec.Total]{Columns: scoreColumns, Titles: scoreTitles, Cells: func(total spec.Total) []any {
		return scoreCells(1+slices.Index(p.table.Rows, total), total)
	}}
	return p
}

func (p *roomScore) refresh() {
	keepPlace(&p.table, p.env.Panel.Score, func(total spec.Total) string { return total.Name })
}

func (p *roomScore) Init() tea.Cmd { return nil }

func (p *roomScore) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	e := p.env
	switch _, owner := e.Visit.Powers(e.Panel); {
	case ui.Pressed(msg, ui.Back):
		return p, ui.Close(nil)
	case owner && ui.Pressed(msg, clearKey):
		return p, e.confirmReset(e.order(nil, spec.Reset))
	}
	p.refresh()
	p.table.Update(msg)
	return p, nil
}

func (p *roomScore) View() tea.View {
	e, panel := p.env, p.env.Panel
	p.refresh()
	export := canvas.Lines(canvas.Dim.Text(exportText), canvas.Copyable(e.exportCommand(e.Room.Name, store.OfRoom), e.BodyWidth()))
	rows := e.Rows() - canvas.Height(export) - 3
	keys := []key.Binding{ui.Move, ui.Back}
	if _, owner := e.Visit.Powers(panel); owner {
		keys = append(keys, clearKey)
	}
	body := canvas.Lines(scoreHeading(panel), canvas.Fit(p.table.View(e.BodyWidth(), rows), e.BodyWidth(), rows+1), "", export)
	return e.Sheet("Room "+e.Room.Name, body, keys...)
}

// keepPlace is SetRows for a table whose cursor may stay where its row was.
func keepPlace[T any](table *ui.Table[T], rows []T, key func(T) string) {
	was := table.Cursor
	table.SetRows(rows, key)
	if table.Cursor < 0 {
		table.Cursor = max(0, min(was, ui.Cursor(len(rows)-1)))
	}
}
