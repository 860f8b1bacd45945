package pages

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/progress"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

var earlierList, laterList = ui.Sideways("goals or bests")

// goals shows the player's streak, with their goals or their personal bests.
type goals struct {
	env       *Env
	own       ui.Loader[request.Progress]
	goals     ui.Table[progress.Goal]
	bests     ui.Table[progress.Best]
	showBests bool
}

func (e *Env) opensGoals() ui.Item {
	return e.opens("Goals", "Things to try, your streak and your personal bests.", newGoals)
}

func newGoals(env *Env) tea.Model {
	return &goals{
		env: env,
		goals: ui.Table[progress.Goal]{
			Columns: canvas.Columns{4, 46, 20},
			Titles:  []any{"done", "goal", "where"},
			Cells:   func(g progress.Goal) []any { return []any{ui.If(g.Reached, " ★", ""), g.Text, g.Game + " " + g.Mode} },
			Marks:   func(g progress.Goal) bool { return g.Reached },
		},
		bests: ui.Table[progress.Best]{
			Columns: canvas.Columns{12, 32, -8},
			Titles:  []any{"game", "personal best", ""},
			Spare:   []int{0},
			Cells:   func(b progress.Best) []any { return []any{b.Game, b.Text, b.Shown} },
		},
	}
}

func (p *goals) Init() tea.Cmd {
	e := p.env
	return p.own.Init(func() (request.Progress, error) { return request.Goals.Ask(e.Ctx, e.Visit, nil) })
}

func (p *goals) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch chosen, ok := p.goals.Chosen(); {
	case ui.Pressed(msg, ui.Back):
		return p, ui.Close(nil)
	case ui.Pressed(msg, earlierList, laterList):
		p.showBests = !p.showBests
	case p.showBests:
		p.bests.Update(msg)
	case ui.Pressed(msg, ui.Enter) && ok:
		return p, p.env.Join(room.Request{Options: chosen.Options()})
	default:
		p.goals.Update(msg)
	}
	wasLoading, cmd := p.own.Loading(), p.own.Update(msg)
	if wasLoading && !p.own.Loading() {
		own := p.own.Value
		p.goals.Rows, p.bests.Rows = own.Goals, own.Bests
		if own.Next != nil {
			p.goals.Cursor = ui.Cursor(slices.Index(own.Goals, *own.Next))
		}
	}
	return p, cmd
}

func (p *goals) View() tea.View {
	e, own := p.env, p.own.Value
	heading := canvas.Lines("  "+canvas.Warm.Strong(own.Streak.String())+canvas.Dim.Text(" Days are in UTC."),
		"  "+ui.Tabs(ui.If(p.showBests, 1, 0), fmt.Sprintf("goals: %d of %d", own.Reached(), len(own.Goals)), "personal bests"), "")
	if e.Visit.Person().Guest() && e.Short() {
		heading = canvas.Lines(canvas.Dim.Text("  A guest's are not kept."), heading)
	} else if e.Visit.Person().Guest() {
		heading = canvas.Lines(canvas.Dim.Style().PaddingLeft(2).Render(canvas.Dim.Wrap("You are a guest. "+e.AdviceOnGains(), e.BodyWidth()-2)), heading)
	}
	heading = canvas.Squeeze(e.Fold(heading), e.Rows()-10)
	rows := e.Rows() - canvas.Height(heading) - 1
	body := canvas.Lines(heading, p.goals.View(e.BodyWidth(), rows))
	switch {
	case p.own.Loading() || p.own.Err != nil:
		body = canvas.Dim.Text(ui.If(p.own.Loading(), "  Loading…", ""))
	case p.showBests && len(own.Bests) == 0:
		body = canvas.Lines(heading, canvas.Dim.Text("  None yet. Play a round to set some."))
	case p.showBests:
		body = canvas.Lines(heading, p.bests.View(e.BodyWidth(), rows))
	}
	try := ui.For("try it", ui.Enter)
	try.SetEnabled(!p.showBests && len(own.Goals) > 0)
	return e.Sheet("Goals", body, ui.Move, try, laterList, ui.Back)
}

// AdviceOnGains tells a guest how to keep what they have gained.
func (e *Env) AdviceOnGains() string {
	if e.Visit.CanRegister() {
		return "To keep this, choose a name in the first menu."
	}
	return "To keep this, take a name in a browser or with an SSH key, and enter its link code here, in Account."
}
