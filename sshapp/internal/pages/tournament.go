package pages

import (
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/chart"
	"github.com/hovershell/hovershell/sshapp/internal/screen"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

var (
	anyArrow = ui.Bind("←↑↓→", "move", slices.Concat(ui.Move.Keys(), ui.Change.Keys())...)
	tableKey = ui.Bind("t", "table", "t")
	watchAll = ui.Bind("v", "watch the matches", "v")
)

// tournamentPage shows [Env.Bracket]: the entries until the start, and then the matches.
type tournamentPage struct {
	env  *Env
	name string
	menu ui.Menu
	// picked is the number of the match under the cursor. Until the player moves
	// it, it is zero, and the cursor stays with the play.
	picked uint32
	// overMatch is set for the page that an organiser opens in a room.
	overMatch bool
	// showsTable is for a league in a narrow window, which has room for its table or its matches.
	showsTable bool
}

// Tournament returns the live page of a tournament.
func Tournament(env *Env, name string) tea.Model { return newTournamentPage(env, name, false) }

// TournamentOverMatch is [Tournament] for an organiser who stays in one of its rooms.
func TournamentOverMatch(env *Env, name string) tea.Model { return newTournamentPage(env, name, true) }

// Organises reports whether the player may pause a tournament, or end its pause.
func (e *Env) Organises(name string) bool {
	orders := e.Bracket.GetOrders()
	return e.Bracket.GetTournament().GetName() == name && (slices.Contains(orders, "pause") || slices.Contains(orders, "resume"))
}

func newTournamentPage(env *Env, name string, overMatch bool) tea.Model {
	p := &tournamentPage{env: env, name: strings.ToLower(name), overMatch: overMatch}
	p.menu.Items = func() []ui.Item { return append(p.items(), ui.Item{Label: "Back", Choose: p.close}) }
	return p
}

// bracket is nil until the first has come.
func (p *tournamentPage) bracket() *protocol.TournamentStatus {
	return ui.If(p.env.Bracket.GetTournament().GetName() == p.name, p.env.Bracket, nil)
}

func (p *tournamentPage) follow(name string, way tournament.Way) tea.Cmd {
	return func() tea.Msg {
		return request.FollowTournament.Do(p.env.Ctx, p.env.Visit, request.Following{Name: name, Way: way})
	}
}

func (p *tournamentPage) close() tea.Cmd {
	if p.overMatch {
		return ui.Close(nil)
	}
	p.env.Bracket = nil
	return ui.Close(p.follow("", tournament.OnlyBracket))
}

func (p *tournamentPage) Init() tea.Cmd {
	return tea.Batch(p.follow(p.name, tournament.AsBefore), nextSecond())
}

func (p *tournamentPage) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	switch b := p.bracket(); {
	case msg == countdownTick{}:
		cmd = nextSecond()
	case ui.Pressed(msg, ui.Back):
		cmd = p.close()
	case b == nil:
	case ui.Pressed(msg, watchAll) && !p.overMatch:
		cmd = p.toggleWatching()
	case len(b.Tournament.Matches) == 0:
		cmd = p.menu.Update(msg)
	case ui.Pressed(msg, ui.Enter):
		// An organiser's first item may be Pause, which one Enter too many must not choose.
		cmd = ui.If(p.env.Organises(p.name), p.env.Confirm, p.env.Offer)(p.name, caption(p.chosen()), p.items()...)
	case ui.Pressed(msg, tableKey):
		p.showsTable = !p.showsTable
	case ui.Pressed(msg, anyArrow):
		p.picked = chart.Move(b.Tournament, p.chosen(), ui.Step(msg, ui.Left, ui.Right), ui.Step(msg, ui.Up, ui.Down)).Number
	}
	return p, cmd
}

func (p *tournamentPage) toggleWatching() tea.Cmd {
	return p.follow(p.name, ui.If(p.bracket().Watching, tournament.OnlyBracket, tournament.EveryMatch))
}

// chosen returns the match under the cursor, or nil before the start.
func (p *tournamentPage) chosen() *protocol.Pairing {
	matches := p.bracket().Tournament.Matches
	for _, wanted := range []func(*protocol.Pairing) bool{
		func(m *protocol.Pairing) bool { return m.Number == p.picked },
		func(m *protocol.Pairing) bool { return m.State == "playing" },
		func(m *protocol.Pairing) bool { return m.State != "done" },
		func(m *protocol.Pairing) bool { return m == matches[len(matches)-1] },
	} {
		if i := slices.IndexFunc(matches, wanted); i >= 0 {
			return matches[i]
		}
	}
	return nil
}

func caption(m *protocol.Pairing) string {
	return fmt.Sprintf("Match %d, %s: %s.", m.Number, strings.ToLower(m.Title), m.Progress)
}

// View takes the window's whole height, since a bracket has use for it.
func (p *tournamentPage) View() tea.View {
	e, b := p.env, p.bracket()
	if b == nil {
		return e.Sheet(p.name, canvas.Dim.Text("Loading…"), ui.Back)
	}
	t, watch := b.Tournament, ui.If(b.Watching, ui.For("stop watching", watchAll), watchAll)
	watch.SetEnabled(!p.overMatch)
	note := strings.TrimSpace(b.Note + " " + p.env.countdown(time.Now()))
	progress := screen.Shorten(t.Progress, 26)
	head := canvas.Lines(
		canvas.Dim.Text(canvas.Pad(t.Summary+", by "+t.Organiser, p.env.BodyWidth()-screen.Width(progress)-1))+" "+canvas.Good.Strong(progress),
		canvas.Warm.Text(ui.If(note == "" && b.Watching && t.State != "done", "You are taken to each match as it is played.", note)))
	if e.Narrow() {
		head = canvas.Good.Strong(t.Progress)
		if len(t.Matches) == 0 || !e.Short() {
			head = canvas.Lines(canvas.Dim.Text(t.Summary+", by "+t.Organiser), head)
		}
		if note != "" {
			head = canvas.Lines(head, canvas.Warm.Text(note))
		}
	}
	if t.When != "" && t.State != "running" {
		head = canvas.Lines(head, canvas.Accent.Text(t.When))
	}
	head = e.Fold(head)
	if len(t.Matches) == 0 && e.small() {
		return e.Sheet(p.name, canvas.Lines(head, p.smallEntries(e.Rows()-canvas.Height(head))), ui.Move, ui.Choose, ui.Back)
	}
	if len(t.Matches) == 0 {
		return e.Sheet(p.name, canvas.Lines(head, "", p.entries(e.Rows()-canvas.Height(head)-1)), ui.Move, ui.Choose, ui.Back)
	}
	foot := e.Fold(canvas.Accent.Text(caption(p.chosen())))
	rows, table := max(3, e.RowsIn(e.Height)-canvas.Height(head)-canvas.Height(foot)), ui.For(ui.If(p.showsTable, "matches", "table"), tableKey)
	table.SetEnabled(e.Narrow() && t.Format == "league")
	picture := chart.Draw(t, p.chosen(), e.Player, e.BodyWidth(), rows)
	if table.Enabled() && p.showsTable {
		picture = chart.Table(t, e.Player, rows)
	}
	body := canvas.Lines(head, canvas.Fit(picture, e.BodyWidth(), rows), foot)
	return tea.NewView(e.SheetOf(e.Height, p.name, body, anyArrow, ui.For("menu", ui.Enter), table, watch, ui.Back))
}

// smallEntries is the menu above those who have entered. The invitation is one of its items.
func (p *tournamentPage) smallEntries(rows int) string {
	e := p.env
	menu := p.menu.View(21, max(3, rows*2/3))
	return canvas.Lines(menu, chart.Entrants(p.bracket().Tournament, e.Player, e.BodyWidth(), rows-canvas.Height(menu)))
}

const entryText = "Players enter with either of these:"

func (p *tournamentPage) invite() (command, link string) {
	visit := p.env.Visit
	return visit.Arcade.Address.TournamentInvite(visit.Arrival(), p.name)
}

// entries is the menu beside those who have entered, above the invitation.
func (p *tournamentPage) entries(rows int) string {
	const menuWidth = 26
	t := p.bracket().Tournament
	command, link := p.invite()
	invite := canvas.Lines(canvas.Dim.Text(entryText), canvas.Copyable(command, p.env.BodyWidth()), canvas.Copyable(link, p.env.BodyWidth()))
	if t.State != "open" {
		invite = ""
	}
	rows -= canvas.Height(invite) + 1
	upper := canvas.Beside(p.menu.View(menuWidth-5, rows), menuWidth, chart.Entrants(t, p.env.Player, p.env.BodyWidth()-menuWidth, rows))
	return canvas.Lines(canvas.Fit(upper, p.env.BodyWidth(), rows), "", invite)
}
