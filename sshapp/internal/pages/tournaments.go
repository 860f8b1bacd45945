package pages

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/text/refusal"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// tournaments lists them, under the ways to make one and to find one.
type tournaments struct {
	away bool // the node that runs them
	env  *Env
	// cursor runs through the actions, and then the list.
	cursor  ui.Cursor
	actions []ui.Item
	list    []*protocol.Tournament
	// calendar is the address of the feed, if there is one.
	calendar string
}

type tournamentsSample struct {
	list []*protocol.Tournament
	err  error
}

func (e *Env) opensTournaments() ui.Item {
	return e.opens("Tournaments", "Enter, watch or organise a knockout or a league.", newTournaments)
}

func newTournaments(env *Env) tea.Model {
	return &tournaments{env: env, calendar: env.Visit.Arcade.CalendarURL(env.Visit.Arrival()), actions: []ui.Item{
		env.opens("Organise a tournament", "", newTournamentForm),
		{Label: "Find one by its name", Choose: env.findTournament},
	}}
}

func (e *Env) findTournament() tea.Cmd {
	var found string
	return e.Ask(ui.Question{
		Title: "Find a tournament", Text: "What is its name?",
		Answer: func(name string) error {
			found = name
			return request.FollowTournament.Do(e.Ctx, e.Visit, request.Following{Name: name, Way: tournament.OnlyBracket})
		},
		Then: func() tea.Msg {
			if found == "" {
				return nil
			}
			return ui.Open(Tournament(e, found))()
		},
	})
}

func (e *Env) sampleTournaments() tea.Msg {
	list, err := request.ListTournaments.Ask(e.Ctx, e.Visit, nil)
	return tournamentsSample{list.GetTournaments(), err}
}

func (t *tournaments) Init() tea.Cmd { return t.env.sampleTournaments }

func (t *tournaments) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	chosen, onList := t.table().Chosen()
	switch sample, sampled := msg.(tournamentsSample); {
	case sampled:
		t.away = refusal.Code(sample.err) == "unavailable"
		if sample.err == nil { // otherwise the next one will do
			t.list = sample.list
		}
		if onList { // the cursor stays on its tournament while the order changes
			t.cursor = ui.Cursor(len(t.actions) + slices.IndexFunc(t.list, func(each *protocol.Tournament) bool { return each.Name == chosen.Name }))
		}
		cmd = ui.After(refreshInterval, t.env.sampleTournaments)
	case ui.Pressed(msg, ui.Back):
		cmd = ui.Close(nil)
	case t.cursor.Move(msg, len(t.actions)+len(t.list)):
	case onList && ui.Pressed(msg, ui.Choose):
		cmd = ui.Open(Tournament(t.env, chosen.Name))
	case ui.Pressed(msg, ui.Choose):
		cmd = t.actions[t.cursor].Choose()
	}
	return t, cmd
}

func (t *tournaments) table() *ui.Table[*protocol.Tournament] {
	return &ui.Table[*protocol.Tournament]{
		Columns: canvas.Columns{20, 29, 20},
		Titles:  []any{"name", "what", "now"},
		Cells:   func(t *protocol.Tournament) []any { return []any{t.Name, t.Summary, nowOf(t)} },
		Spare:   []int{1},
		Rows:    t.list, Cursor: t.cursor - ui.Cursor(len(t.actions)),
	}
}

func (t *tournaments) View() tea.View {
	var lines []string
	for i, action := range t.actions {
		lines = append(lines, t.cursor.Button(i, canvas.Choice(canvas.Pad(action.Label, 30), i == int(t.cursor))))
	}
	if t.calendar != "" && (!t.env.Short() || int(t.cursor) < len(t.actions)) {
		lines = append(lines, "", t.env.Fold(canvas.Dim.Text("A calendar can subscribe to the scheduled ones at:")), canvas.Copyable(t.calendar, t.env.BodyWidth()))
	}
	lines = append(lines, "", t.table().View(t.env.BodyWidth(), t.env.Rows()-canvas.Height(canvas.Lines(lines...))-2))
	if len(t.list) == 0 && t.away {
		lines = append(lines, canvas.Dim.Text("  Tournaments are out of reach just now."))
	} else if len(t.list) == 0 {
		lines = append(lines, canvas.Dim.Text("  None is open now. Anyone with an account can organise one."))
	}
	return t.env.Sheet("Tournaments", canvas.Lines(lines...), ui.Move, ui.Choose, ui.Back)
}
