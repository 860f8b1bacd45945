package pages

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// tournamentForm makes a tournament, or changes one.
type tournamentForm struct {
	env  *Env
	form ui.Form
	// name is nil for a tournament that exists.
	name *ui.Field
	// games have only the modes that somebody wins.
	games []sim.Game
	plan  bracket.Plan
	// seats is kept apart from the plan, since another game or mode must not reset it.
	seats int
	when  *scheduleRows
}

// pick returns a row that goes through some values.
func pick[T comparable](label string, value *T, show func(T) string, note string, values ...T) ui.Row {
	return ui.Row{Label: label, Value: func() string { return show(*value) }, Note: func() string { return note }, Change: func(step int) tea.Cmd {
		*value = ui.Next(values, *value, step)
		return nil
	}}
}

func plain[T any](value T) string { return fmt.Sprint(value) }

// contested leaves out the modes that nobody wins, unless there are no others.
func contested(all []sim.Game) []sim.Game {
	games := slices.Clone(all)
	for i, game := range games {
		if won := slices.DeleteFunc(slices.Clone(game.Modes), func(m sim.Mode) bool { return m.Cooperative }); len(won) > 0 {
			games[i].Modes = won
		}
	}
	return games
}

func changeTournamentForm(env *Env, t *protocol.Tournament) tea.Model {
	f := &tournamentForm{env: env, games: contested(env.games()), seats: int(t.Seats), when: newScheduleRows(t)}
	rules := spec.Options{Game: t.Game, Mode: t.Mode, Map: t.Map, Bots: spec.NoBots, RoundTime: time.Duration(t.Seconds) * time.Second}
	for _, option := range t.Options {
		rules.Extra = rules.Extra.With(option.Name, option.Value)
	}
	f.plan = bracket.Plan{Name: t.Name, Format: bracket.Format(t.Format), BestOf: int(t.BestOf), Unlisted: t.Unlisted, Options: options.Fit(rules, f.games)}
	f.form.Submit = f.change
	f.layOut()
	return f
}

func newTournamentForm(env *Env) tea.Model {
	f := &tournamentForm{env: env, name: ui.NewField("", tournament.MaxName), games: contested(env.games()), seats: 2, when: newScheduleRows(nil)}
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
	first := []ui.Row{{Label: "Name", Field: f.name}}
	last := ui.Row{Label: "Open it for entries", Apart: true, Note: func() string {
		return ui.If(f.when.at.Value() == "", "You start it when all have entered.", "It starts by itself.")
	}}
	if f.name == nil {
		first, last = nil, ui.Row{Label: "Use these options", Apart: true, Note: func() string { return "Those who have entered stay in." }}
	}
	f.form.Rows = slices.Concat(first, []ui.Row{
		rules[0], // the game
		pick("Format", &p.Format, plain, ui.If(p.Format == bracket.League, "Everyone plays everyone.", "Losers go out."), bracket.Knockout, bracket.League),
		pick("Match", &f.seats, matchSize, ui.If(f.seats > 2, "The better half go on.", ""), seats...),
		pick("Best of", &p.BestOf, plain, "", 1, 3, 5, 7, tournament.MaxBestOf),
	}, rules[1:], []ui.Row{
		pick("Listed", &p.Unlisted, func(unlisted bool) string { return ui.If(unlisted, "no", "yes") }, "", false, true),
	}, f.when.rows(), []ui.Row{last})
}

func matchSize(seats int) string { return ui.If(seats == 2, "duel", "heat of "+strconv.Itoa(seats)) }

func (f *tournamentForm) create() tea.Cmd {
	plan := f.plan
	plan.Name = f.name.Value()
	if plan.Name == "" {
		f.form.Cursor = 0
		return ui.Reply(ui.News(canvas.Bad.Span("The tournament needs a name.")))
	}
	return f.submit(plan, request.CreateTournament.Do, ui.Close(ui.Open(Tournament(f.env, plan.Name))))
}

func (f *tournamentForm) change() tea.Cmd {
	return f.submit(f.plan, request.ChangeTournament.Do, ui.Close(nil))
}

func (f *tournamentForm) submit(plan bracket.Plan, do func(context.Context, *arcade.Visit, bracket.Plan) error, then tea.Cmd) tea.Cmd {
	when, err := f.when.read()
	plan.Seats, plan.Schedule = f.seats, when
	return ui.Try(func() error {
		if err != nil {
			return err
		}
		return do(f.env.Ctx, f.env.Visit, plan)
	}, then)
}

func (f *tournamentForm) Init() tea.Cmd { return nil }

func (f *tournamentForm) Typing() bool { return f.form.Typing() }

func (f *tournamentForm) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if ui.Pressed(msg, ui.Back) {
		return f, ui.Close(nil)
	}
	before := f.plan.Options
	cmd := f.env.Fill(&f.form, msg)
	f.plan.Options = options.KeepTime(before, f.plan.Options, f.games)
	f.layOut()
	return f, cmd
}

func (f *tournamentForm) View() tea.View {
	title, submit := "Organise a tournament", "open it"
	if f.name == nil {
		title, submit = "Options of "+f.plan.Name, "use"
	}
	return f.env.Sheet(title, f.form.View(f.env.BodyWidth(), f.env.Rows()), f.env.FormKeys(&f.form, submit)...)
}
