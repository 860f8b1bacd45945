package pages

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
	"github.com/hovershell/hovershell/store"
)

var (
	earlierBoard, laterBoard = ui.Sideways("day")
	aloneKey                 = ui.Bind("a", "alone", "a")
	raceKey                  = ui.Bind("g", "race", "g")
	shareKey                 = ui.Bind("c", "challenge", "c")
)

// runs shows a mode's boards, a day or a map at a time, and is the way into a run.
type runs struct {
	env     *Env
	mode    gameMode
	daysAgo int
	arena   string
	bots    bool
	board   ui.Loader[stats.Board]
	table   ui.Table[store.Run]
}

func (m gameMode) boardTitle() string {
	switch {
	case m.Records:
		return strings.ToUpper(m.game.Name[:1]) + m.game.Name[1:] + " " + m.Name
	case m.Name == "daily":
		return "Daily " + m.game.Name
	}
	return "Daily " + m.Name
}

func runsItem(env *Env, mode gameMode) ui.Item {
	return env.opens(mode.boardTitle(), mode.goal(), func(*Env) tea.Model { return Runs(env, mode.game, mode.Mode, "") })
}

// Runs returns the page of a mode that has a board. With no map, it opens at today's.
func Runs(env *Env, game *sim.Game, mode sim.Mode, arena string) tea.Model {
	r := &runs{env: env, mode: gameMode{game, mode}, arena: cmp.Or(arena, round.DayOf(time.Now()).Map(game).Name)}
	score := ui.If(mode.Timed, "time", cmp.Or(mode.Objective, "points"))
	r.table = ui.Table[store.Run]{
		Columns: canvas.Columns{-5, 22, -8, 16, 13},
		Titles:  []any{"#", "name", score, "medal", "set on"},
		Cells: func(run store.Run) []any {
			return []any{run.Rank, run.Name, run.Label(), run.Medal, run.Ended.UTC().Format(time.DateOnly)}
		},
		Spare: []int{4, 3},
		Marks: func(run store.Run) bool { return run.Name == env.Player },
	}
	if mode.Daily {
		r.table.Titles = []any{"#", "name", score, ui.If(mode.Solo(), "", "reached"), "played"}
		r.table.Cells = func(run store.Run) []any {
			played := ui.If(run.Company == 1, "alone", "with "+spec.Count(run.Company-1, "other"))
			return []any{run.Rank, run.Name, run.Label(), strings.TrimSpace(run.Medal + " " + run.Detail), played}
		}
	}
	return r
}

func (r *runs) day() time.Time { return time.Now().UTC().AddDate(0, 0, -r.daysAgo) }

func (r *runs) query() func() (stats.Board, error) {
	e := r.env
	q := stats.BoardQuery{
		Game: r.mode.game.Name, Mode: r.mode.Name, Day: r.day(), Map: r.arena, Bots: r.bots, Limit: pageRanks, Player: e.Player,
	}
	return func() (stats.Board, error) { return request.Board.Ask(e.Ctx, e.Visit, q) }
}

func (r *runs) options() spec.Options {
	return spec.Options{Game: r.mode.game.Name, Mode: r.mode.Name, Map: ui.If(r.mode.Records, r.arena, "")}
}

func (r *runs) Init() tea.Cmd { return r.board.Init(r.query()) }

func (r *runs) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	wanted := room.Request{Options: r.options()}
	chosen, _ := r.table.Chosen()
	switch {
	case ui.Pressed(msg, ui.Back):
		return r, ui.Close(nil)
	case ui.Pressed(msg, ui.Enter):
		return r, r.join(wanted)
	case ui.Pressed(msg, aloneKey):
		wanted.Options.Seats = 1
		return r, r.join(wanted)
	case ui.Pressed(msg, raceKey) && r.canRace():
		wanted.Options.Seats, wanted.Ghost = 1, arcade.GhostOf(chosen.Name)
		return r, r.join(wanted)
	case ui.Pressed(msg, shareKey) && r.canShare():
		return r, r.share()
	case ui.Pressed(msg, earlierBoard, laterBoard):
		r.turn(ui.Step(msg, earlierBoard, laterBoard))
	case ui.Pressed(msg, botsKey):
		r.bots = !r.bots
	default:
		cmd := r.board.Update(msg)
		if !r.board.Loading() {
			r.table.SetRows(r.board.Value.Rows(), func(run store.Run) string { return run.Name })
			r.table.Update(msg)
		}
		return r, cmd
	}
	r.table.Rows, r.table.Cursor = nil, 0
	return r, r.board.Load(r.query())
}

// join closes a page that lies over a match, since the run may be in the same room.
func (r *runs) join(wanted room.Request) tea.Cmd {
	if r.env.Panel != nil {
		return ui.Close(r.env.Join(wanted))
	}
	return r.env.Join(wanted)
}

func (r *runs) turn(step int) {
	if maps := stats.MapNames(r.mode.game, r.mode.Mode); r.mode.Daily {
		r.daysAgo = max(0, r.daysAgo-step)
	} else if len(maps) > 0 {
		r.arena = maps[(max(0, slices.Index(maps, r.arena))+step+len(maps))%len(maps)]
	}
}

func (r *runs) canRace() bool {
	chosen, _ := r.table.Chosen()
	return chosen.Ghost && r.daysAgo == 0
}

func (r *runs) canShare() bool {
	own := r.board.Value.Own
	return !r.board.Loading() && own != nil && own.Ghost && r.daysAgo == 0
}

func (r *runs) heading() string {
	board, day := r.board.Value, round.DayOf(r.day())
	heading := "  " + canvas.Accent.Strong(ui.If(r.daysAgo == 0, "Today, ", "")+day.String())
	if arena := day.Map(r.mode.game).Name; r.mode.Records {
		heading = "  " + canvas.Accent.Strong(ui.If(r.arena == "", "All time", "◄ "+r.arena+" ►"))
	} else if r.daysAgo == 0 && arena != "" {
		heading += canvas.Dim.Text(" on " + arena)
	}
	heading += "    " + ui.Tabs(ui.If(r.bots, 1, 0), "people", "bots")
	if r.board.Loading() {
		return canvas.Lines(heading, "")
	}
	if board.Own != nil {
		heading += canvas.Warm.Strong(fmt.Sprintf("    You: #%d of %d", board.Own.Rank, board.Players))
	}
	medals := ""
	for _, each := range board.Medals {
		medals += "  " + canvas.Dim.Text(each.Medal+" ") + canvas.Bright.Strong(each.Label()) + " "
	}
	return canvas.Lines(heading, medals)
}

func (r *runs) View() tea.View {
	e, rows := r.env, r.env.Rows()-ui.If(r.env.small(), 0, 1)
	head := canvas.Lines("  "+r.mode.goal(), r.heading())
	if e.Short() { // the goal is shown as the run begins
		head = r.heading()
	}
	head = canvas.Squeeze(e.Fold(head), rows-12)
	body := canvas.Lines(head, r.table.View(e.BodyWidth(), rows-canvas.Height(head)-1))
	switch {
	case len(r.table.Rows) > 0:
	case r.board.Loading():
		body = canvas.Lines(body, "", canvas.Dim.Text("  Loading…"))
	case r.board.Err == nil:
		body = canvas.Lines(body, "", canvas.Dim.Text(ui.If(r.daysAgo == 0, "  Nobody is on this board yet. Press Enter to be the first.", "  Nobody is on this board.")))
	}
	note := ui.If(r.mode.Daily, "Your best run of the day counts.", "Your best run on each map counts.")
	note = ui.If(e.Visit.Person().Guest(), "A guest may play, but is not listed.", note) + ui.If(r.mode.Daily, " The day changes at 00:00 UTC.", "")
	alone, race, share := aloneKey, raceKey, shareKey
	alone.SetEnabled(!r.mode.Solo())
	race.SetEnabled(r.canRace())
	share.SetEnabled(r.canShare())
	if !e.small() {
		body = canvas.Fit(body, e.BodyWidth(), rows)
	}
	body = canvas.Lines(body, canvas.Dim.Text("  "+note))
	return e.Sheet(r.mode.boardTitle(), body, ui.For("play", ui.Enter), alone, race, share, ui.For(ui.If(r.mode.Daily, "day", "map"), laterBoard), botsKey, ui.Back)
}

// share offers the player's run as a link, or to one player.
func (r *runs) share() tea.Cmd {
	e, options := r.env, r.options()
	command, link := e.Visit.Arcade.Address.Run(e.Visit.Arrival(), e.Visit.Arcade.Alone(options), e.Player)
	ask := ui.Question{
		Title: "Challenge a player", Text: "Who should try to beat your run? Someone who is away finds it on their next visit.",
		Answer: func(name string) error {
			return request.ShareRun.Do(e.Ctx, e.Visit, &protocol.ShareRun{Game: options.Game, Mode: options.Mode, Map: options.Map, Player: name})
		},
		Then: e.Offer("Challenge a player", "Your challenge is sent."),
	}
	return e.OfferCommand("Challenge", "Whoever opens this link races your ghost.", link,
		ui.Item{Label: "Send it to a player", Choose: func() tea.Cmd { return e.Ask(ask) }},
		ui.Item{Label: "Show it as an ssh command", Choose: func() tea.Cmd { return e.OfferCommand("Challenge", "Whoever runs this races your ghost.", command) }})
}
