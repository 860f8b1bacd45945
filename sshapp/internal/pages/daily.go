package pages

import (
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
	"github.com/hovershell/hovershell/store"
)

var (
	earlierDay, laterDay = ui.Sideways("day")
	aloneKey             = ui.Bind("a", "play alone", "a")
)

// daily is the board of a daily mode, and the way into today's run.
type daily struct {
	env     *Env
	mode    gameMode
	daysAgo int
	bots    bool
	board   ui.Loader[store.DailyBoard]
	table   ui.Table[store.DailyRun]
}

func dailyItem(env *Env, mode gameMode) ui.Item {
	return env.opens("Daily "+mode.Name, mode.goal(), func(*Env) tea.Model {
		return &daily{env: env, mode: mode, table: ui.Table[store.DailyRun]{
			Columns: canvas.Columns{-5, 22, -7, 16, 12},
			Titles:  []any{"#", "name", "points", "reached", "played"},
			Cells: func(run store.DailyRun) []any {
				return []any{run.Rank, run.Name, run.Points, run.Detail, ui.If(run.Company == 1, "alone", "with "+spec.Count(run.Company-1, "other"))}
			},
			Marks: func(run store.DailyRun) bool { return run.Name == env.Player },
		}}
	})
}

func (d *daily) day() time.Time { return time.Now().UTC().AddDate(0, 0, -d.daysAgo) }

func (d *daily) query() func() (store.DailyBoard, error) {
	e := d.env
	q := store.DailyQuery{Game: d.mode.game.Name, Mode: d.mode.Name, Day: d.day(), Bots: d.bots, Limit: pageRanks, Player: e.Player}
	return func() (store.DailyBoard, error) { return request.Daily.Ask(e.Ctx, e.Visit, q) }
}

func (d *daily) Init() tea.Cmd { return d.board.Init(d.query()) }

func (d *daily) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch {
	case ui.Pressed(msg, ui.Back):
		return d, ui.Close(nil)
	case ui.Pressed(msg, ui.Enter, aloneKey):
		return d, d.env.Join(room.Request{Options: spec.Options{Game: d.mode.game.Name, Mode: d.mode.Name, Seats: ui.If(ui.Pressed(msg, aloneKey), 1, 0)}})
	case ui.Pressed(msg, earlierDay, laterDay):
		d.daysAgo = max(0, d.daysAgo-ui.Step(msg, earlierDay, laterDay))
	case ui.Pressed(msg, botsKey):
		d.bots = !d.bots
	default:
		cmd := d.board.Update(msg)
		if !d.board.Loading() {
			d.table.SetRows(stats.DailyRows(d.board.Value), func(run store.DailyRun) string { return run.Name })
			d.table.Update(msg)
		}
		return d, cmd
	}
	d.table.Rows, d.table.Cursor = nil, 0
	return d, d.board.Load(d.query())
}

func (d *daily) View() tea.View {
	e, rows, day := d.env, d.env.Rows()-1, round.DayOf(d.day())
	heading := "  " + canvas.Accent.Strong(ui.If(d.daysAgo == 0, "Today, ", "")+day.String())
	if arena := day.Map(d.mode.game).Name; d.daysAgo == 0 && arena != "" {
		heading += canvas.Dim.Text(" on " + arena)
	}
	heading += "    " + ui.Tabs(ui.If(d.bots, 1, 0), "people", "bots")
	if own := d.board.Value.Own; own != nil && !d.board.Loading() {
		heading += canvas.Warm.Strong(fmt.Sprintf("    You: #%d of %d", own.Rank, d.board.Value.Players))
	}
	body := canvas.Lines("  "+d.mode.goal(), heading, "", d.table.View(rows-4))
	switch {
	case len(d.table.Rows) > 0:
	case d.board.Loading():
		body = canvas.Lines(body, "", canvas.Dim.Text("  Loading…"))
	case d.board.Err == nil:
		body = canvas.Lines(body, "", canvas.Dim.Text(ui.If(d.daysAgo == 0, "  Nobody is on this board yet. Press Enter to be the first.", "  Nobody is on this board.")))
	}
	note := ui.If(e.Visit.Person().Guest(), "A guest may play, but is not listed.", "Your best run of the day counts.")
	body = canvas.Lines(canvas.Fit(body, ui.BodyWidth, rows), canvas.Dim.Text("  "+note+" The day changes at 00:00 UTC."))
	return e.Sheet("Daily "+d.mode.Name, body, ui.For("play", ui.Enter), aloneKey, laterDay, botsKey, ui.Move, ui.Back)
}
