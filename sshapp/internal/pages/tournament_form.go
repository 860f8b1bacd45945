package pages

import (
	"fmt"
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/options"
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
	// games have only the modes that somebody wins.
	games []sim.Game
	plan  bracket.Plan
	// seats is kept apart from the plan, since another game or mode must not reset it.
	seats int
}

// pick returns a row that goes through some values.
func pick[T comparable](label string, value *T, show func(T) string, note string, values ...T) ui.Row {
	return ui.Row{Label: label, Value: func() string { return show(*value) }, Note: func() string { return note }, Change: func(step int) tea.Cmd {
		*value = ui.Next(values, *value, step)
		return nil
	}}
}

func plain[T any](value T) string { return fmt.Sprint(value) }

func newTournamentForm(env *Env) tea.Model {
	f := &tournamentForm{env: env, name: ui.NewField("", tournament.MaxName), games: slices.Clone(env.games()), seats: 2}
	for i, game := range f.games {
		if won := slices.DeleteFunc(slices.Clone(game.Modes), func(m sim.Mode) bool { return m.Cooperative }); len(won) > 0 {
			f.games[i].Modes = won
		}
	}
	f.plan = bracket.Plan{Format: bracket.Knockout, BestOf: 1, Options: spec.Options{Bots: spec.NoBots}.Complete(&f.games[0])}
	f.form.Submit = f.create
	f.layOut()
	return f
}

func (f *tournamentForm) layOut() {
	p := &f.plan
	_, game := options.Form(p.Options, f.games)
	seats := []int{2}
	for n := 3; n <= p.Usual(game).Seats && p.Format == bracket.Knockout && !p.ModeOf(game).Teams; n++ {
		seats = append(seats, n)
	}
	f.seats = min(f.seats, slices.Max(seats))
	rules := optionRows(&p.Options, f.games, func(o options.Option) bool { return !o.RoomOnly })
	f.form.Rows = slices.Concat([]ui.Row{
		{Label: "Name", Field: f.name},
		rules[0], // the game
		pick("Format", &p.Format, plain, ui.If(p.Format == bracket.League, "Everyone plays everyone.", "Losers go out."), bracket.Knockout, bracket.League),
		pick("Match", &f.seats, matchSize, ui.If(f.seats > 2, "The better half go on.", ""), seats...),
		pick("Best of", &p.BestOf, plain, "", 1, 3, 5, 7, tournament.MaxBestOf),
	}, rules[1:], []ui.Row{
		pick("Listed", &p.Unlisted, func(unlisted bool) string { return ui.If(unlisted, "no", "yes") }, "", false, true),
		{Label: "Open it for entries", Apart: true, Note: func() string { return "You start it when all have entered." }},
	})
}

func matchSize(seats int) string { return ui.If(seats == 2, "duel", "heat of "+strconv.Itoa(seats)) }

func (f *tournamentForm) create() tea.Cmd {
	e, plan := f.env, f.plan
	plan.Name, plan.Seats = f.name.Value(), f.seats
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
	defer f.layOut()
	return f, f.form.Update(msg)
}

func (f *tournamentForm) View() tea.View {
	return f.env.Sheet("Organise a tournament", f.form.ViewIn(f.env.Rows()), ui.Move, ui.Change, ui.For("open it", ui.Enter), ui.Back)
}
