package pages

import (
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
	"github.com/hovershell/hovershell/store"
)

var (
	previousGame, nextGame = ui.Sideways("game")

	botsKey     = ui.Bind("b", "bots", "b")
	higherRanks = ui.Bind("PgUp", "higher", "pgup", "u")
	lowerRanks  = ui.Bind("PgDn", "lower", "pgdown", "n")
	periodKey   = ui.Bind("Tab", "period", "tab", "p")
	ownRank     = ui.Bind("m", "my rank", "m")
)

const pageRanks = 100

type leaderboard struct {
	env        *Env
	game       int
	week, bots bool
	page       store.Board // only its Offset or Player
	standings  ui.Loader[[]store.LeaderboardRow]
	table      ui.Table[store.LeaderboardRow]
}

func newLeaderboard(env *Env) tea.Model {
	l := &leaderboard{env: env}
	l.table = ui.Table[store.LeaderboardRow]{
		Columns: canvas.Columns{-5, 22, -7, -7, -7, -8, -8},
		Titles:  []any{"#", "name", "rating", "games", "wins", "kills", "deaths"},
		Spare:   []int{6, 5, 3, 4},
		Cells: func(s store.LeaderboardRow) []any {
			return []any{s.Rank, s.Name + ui.If(l.bots, " [bot]", ""), ui.If[any](s.Rated, s.Rating, "unrated"), s.GamesPlayed, s.Wins, s.Kills, s.Deaths}
		},
		Marks: func(s store.LeaderboardRow) bool { return s.Name == env.Player },
	}
	return l
}

func (l *leaderboard) query() func() ([]store.LeaderboardRow, error) {
	e, page := l.env, l.page
	page.Game, page.Week, page.Bots, page.Limit = e.games()[l.game].Name, l.week, l.bots, pageRanks
	return func() ([]store.LeaderboardRow, error) { return request.Leaderboard.Ask(e.Ctx, e.Visit, page) }
}

func (l *leaderboard) Init() tea.Cmd { return l.standings.Init(l.query()) }

func (l *leaderboard) Waits(k ui.Key) bool {
	return l.standings.Loading() && ui.Pressed(k, ui.Move, ui.Enter, higherRanks, lowerRanks) && !ui.Pressed(k, ui.Tab)
}

func (l *leaderboard) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var page store.Board
	switch chosen, ok := l.table.Chosen(); {
	case ui.Pressed(msg, ui.Back):
		return l, ui.Close(nil)
	case ui.Pressed(msg, ui.Enter) && ok:
		return l, l.env.openProfile(chosen.Name)
	case ui.Pressed(msg, previousGame, nextGame):
		l.game = ui.Cycle(l.game, ui.Step(msg, previousGame, nextGame), len(l.env.games()))
	case ui.Pressed(msg, periodKey):
		l.week = !l.week
	case ui.Pressed(msg, botsKey):
		l.bots = !l.bots
	case ui.Pressed(msg, higherRanks):
		page.Offset = max(0, chosen.Rank-1-pageRanks) / pageRanks * pageRanks
	case ui.Pressed(msg, lowerRanks) && len(l.table.Rows) == pageRanks:
		page.Offset = l.table.Rows[pageRanks-1].Rank
	case ui.Pressed(msg, ownRank):
		page.Player = l.env.Player
	default:
		cmd := l.standings.Update(msg)
		if !l.standings.Loading() {
			if l.table.Rows == nil && l.page.Player != "" {
				l.table.Cursor = ui.Cursor(max(0, slices.IndexFunc(l.standings.Value, l.table.Marks)))
			}
			l.table.SetRows(l.standings.Value, func(row store.LeaderboardRow) string { return row.Name })
			l.table.Update(msg)
		}
		return l, cmd
	}
	l.page, l.table.Rows, l.table.Cursor = page, nil, 0
	return l, l.standings.Load(l.query())
}

func (l *leaderboard) View() tea.View {
	e, rows := l.env, l.env.Rows()-ui.If(l.env.small(), 0, 1)
	var games []string
	for _, game := range e.games() {
		games = append(games, game.Name)
	}
	filters := " " + ui.Tabs(l.game, games...) +
		"    " + ui.Tabs(ui.If(l.week, 1, 0), "all time", "this week") +
		"    " + ui.Tabs(ui.If(l.bots, 1, 0), "people", "bots")
	if e.Narrow() {
		filters = "  " + canvas.Accent.Strong(games[l.game]+", "+ui.If(l.week, "this week", "all time")+", "+ui.If(l.bots, "bots", "people"))
	}
	head := canvas.Squeeze(canvas.Lines(e.Fold(filters), ""), rows-12)
	body := canvas.Lines(head, l.table.View(e.BodyWidth(), rows-canvas.Height(head)-1))
	switch {
	case len(l.table.Rows) > 0:
	case l.standings.Loading():
		body = canvas.Lines(body, "", canvas.Dim.Text("  Loading…"))
	case l.page.Offset > 0:
		body = canvas.Lines(body, "", canvas.Dim.Text("  The board ends above this page."))
	case l.standings.Err == nil:
		body = canvas.Lines(body, "", canvas.Dim.Text("  Nobody is on this board yet."))
	}
	higher, lower := higherRanks, lowerRanks
	higher.SetEnabled(e.small() && (l.page.Offset > 0 || len(l.table.Rows) > 0 && l.table.Rows[0].Rank > 1))
	lower.SetEnabled(e.small() && len(l.table.Rows) == pageRanks)
	help := []key.Binding{nextGame, periodKey, botsKey, ownRank, ui.Move, ui.For("profile", ui.Enter), higher, lower, ui.Back}
	if e.small() {
		return e.Sheet("Leaderboards", body, help...)
	}
	note := ui.If(l.bots, "The bot ladder. Watch it in the lobby's ladder rooms.", "Public rooms only. Rated players come first.")
	body = canvas.Lines(canvas.Fit(body, e.BodyWidth(), rows), canvas.Dim.Text("  "+note+ui.If(l.bots, " PgUp, PgDn: pages.", " PgUp and PgDn turn pages.")))
	return e.Sheet("Leaderboards", body, help...)
}
