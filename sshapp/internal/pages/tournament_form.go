package pages

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// tournamentForm makes a tournament.
type tournamentForm struct {
	env  *Env
	form ui.Form
	name *ui.Field
	game *sim.Game
	plan bracket.Plan
}

// pick returns a row that goes through the values that are possible at the time.
func pick[T comparable](label string, value *T, values func() []T, show func(T) string, changed func()) ui.Row {
	return ui.Row{Label: label, Value: func() string { return show(*value) }, Change: func(step int) tea.Cmd {
		*value = ui.Next(values(), *value, step)
		changed()
		return nil
	}}
}

func fixed[T any](values ...T) func() []T { return func() []T { return values } }

func plain[T any](value T) string { return fmt.Sprint(value) }

func newTournamentForm(env *Env) tea.Model {
	f := &tournamentForm{env: env, name: ui.NewField("", tournament.MaxName), game: &env.games()[0]}
	p := &f.plan
	p.Format, p.BestOf = bracket.Knockout, 1
	f.useGame()
	var games []*sim.Game
	for i := range env.games() {
		games = append(games, &env.games()[i])
	}
	f.form.Submit = f.create
	f.form.Rows = []ui.Row{
		{Label: "Name", Field: f.name},
		pick("Game", &f.game, fixed(games...), func(g *sim.Game) string { return g.Name }, f.useGame),
		pick("Format", &p.Format, fixed(bracket.Knockout, bracket.League), plain, f.fitSeats),
		pick("Match", &p.Seats, f.seats, func(seats int) string { return ui.If(seats == 2, "duel", "heat of "+strconv.Itoa(seats)) }, f.fitSeats),
		pick("Best of", &p.BestOf, fixed(1, 3, 5, 7, tournament.MaxBestOf), plain, f.fitSeats),
		pick("Mode", &p.Mode, f.modes, plain, f.fitSeats),
		pick("Map", &p.Map, f.maps, func(name string) string { return ui.If(name == "", "any", name) }, f.fitSeats),
		pick("Round", &p.RoundTime, f.times, spec.Length, f.fitSeats),
		pick("Listed", &p.Unlisted, fixed(false, true), func(unlisted bool) string { return ui.If(unlisted, "no", "yes") }, f.fitSeats),
		{Label: "Open it for entries", Apart: true, Note: func() string { return "You start it when all have entered." }},
	}
	f.form.Rows[2].Note = func() string { return ui.If(p.Format == bracket.League, "Everyone plays everyone.", "Losers go out.") }
	f.form.Rows[3].Note = func() string { return ui.If(p.Seats > 2, "The better half go on.", "") }
	f.form.Rows[5].Note = func() string { return p.ModeOf(f.game).Goal }
	return f
}

func (f *tournamentForm) useGame() {
	f.plan.Options = spec.Options{Game: f.game.Name, Mode: f.modes()[0], Seats: 2}.Complete(f.game)
	f.plan.Bots = spec.NoBots
}

func (f *tournamentForm) fitSeats() { f.plan.Seats = min(f.plan.Seats, slices.Max(f.seats())) }

func (f *tournamentForm) seats() []int {
	seats := []int{2}
	for n := 3; n <= f.plan.Usual(f.game).Seats && f.plan.Format == bracket.Knockout && !f.plan.ModeOf(f.game).Teams; n++ {
		seats = append(seats, n)
	}
	return seats
}

// modes leaves out those that nobody wins, unless there are no others.
func (f *tournamentForm) modes() (names []string) {
	for _, mode := range f.game.Modes {
		if !mode.Cooperative {
			names = append(names, mode.Name)
		}
	}
	return ui.If(names == nil, []string{f.game.Modes[0].Name}, names)
}

func (f *tournamentForm) maps() []string {
	names := []string{""}
	for _, m := range f.game.Maps {
		names = append(names, m.Name)
	}
	return names
}

func (f *tournamentForm) times() []time.Duration {
	times := []time.Duration{f.plan.Usual(f.game).RoundTime, 30 * time.Second, time.Minute, 2 * time.Minute, 3 * time.Minute, 5 * time.Minute}
	slices.Sort(times)
	return slices.Compact(times)
}

func (f *tournamentForm) create() tea.Cmd {
	e, plan := f.env, f.plan
	plan.Name = f.name.Value()
	if plan.Name == "" {
		f.form.Cursor = 0
		return ui.Reply(ui.News(canvas.Bad.Span("The tournament needs a name.")))
	}
	return ui.Try(func() error { return request.CreateTournament.Do(e.Ctx, e.Visit, plan) }, ui.Close(ui.Open(Tournament(e, plan.Name))))
}

func (f *tournamentForm) Init() tea.Cmd { return nil }

func (f *tournamentForm) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if ui.Pressed(msg, ui.Back) {
		return f, ui.Close(nil)
	}
	return f, f.form.Update(msg)
}

func (f *tournamentForm) View() tea.View {
	return f.env.Sheet("Organise a tournament", f.form.View(), ui.Move, ui.Change, ui.For("open it", ui.Enter), ui.Back)
}
