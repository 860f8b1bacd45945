package pages

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

var (
	challengeKey = ui.Bind("c", "challenge", "c")
	inviteKey    = ui.Bind("i", "invite", "i")
	followKey    = ui.Bind("f", "follow", "f")
)

// people lists who is here, and then those whom the player follows and who are not.
type people struct {
	env       *Env
	visitors  []stats.Visitor
	following []string
	sampled   bool
	table     ui.Table[listedPerson]
}

type listedPerson struct {
	stats.Visitor
	away, followed bool
}

// People returns the list of who is here.
func People(env *Env) tea.Model {
	return &people{env: env, table: ui.Table[listedPerson]{
		Columns: canvas.Columns{22, 24, 13, 9},
		Titles:  []any{"name", "now", "room", ""},
		Cells: func(p listedPerson) []any {
			return []any{p.Label(), ui.If(p.away, "away", ui.If(p.Game == "", "in the lobby", p.Doing())), p.Room, ui.If(p.followed, "followed", "")}
		},
	}}
}

func (p *people) Init() tea.Cmd { return tea.Batch(p.env.sampleActivity(0), p.env.sampleSummary()) }

func (p *people) Waits(k ui.Key) bool { return !p.sampled && !ui.Pressed(k, ui.Back) }

func (p *people) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	switch msg := msg.(type) {
	case activitySample:
		p.sampled = true
		if msg.err == nil { // otherwise the next one will do
			p.visitors = p.env.others(msg.Visitors)
		}
		cmd = p.env.sampleActivity(activityDelay(len(p.visitors)))
	case request.Summary:
		p.following = msg.Following
	case ui.Key:
		return p, p.press(msg)
	}
	if p.sampled {
		p.table.SetRows(p.rows(), func(row listedPerson) string { return row.Name })
	}
	return p, cmd
}

func (p *people) rows() (rows []listedPerson) {
	for _, v := range p.visitors {
		rows = append(rows, listedPerson{Visitor: v, followed: slices.Contains(p.following, v.Name)})
	}
	for _, name := range p.following {
		if !slices.ContainsFunc(p.visitors, func(v stats.Visitor) bool { return v.Name == name }) {
			rows = append(rows, listedPerson{stats.Visitor{Person: room.Person{Name: name}}, true, true})
		}
	}
	return rows
}

func (p *people) press(k ui.Key) tea.Cmd {
	switch chosen, ok := p.table.Chosen(); {
	case ui.Pressed(k, ui.Back):
		return ui.Close(nil)
	case ok && ui.Pressed(k, ui.Choose):
		return p.env.Offer(chosen.Label(), "What would you like to do?", p.actions(chosen)...)
	case ok && ui.Pressed(k, challengeKey):
		return p.env.Command("/challenge " + chosen.Name)
	case ok && ui.Pressed(k, inviteKey):
		return p.env.Command("/invite " + chosen.Name)
	case ok && ui.Pressed(k, followKey):
		return p.toggleFollowing(chosen)
	case ok && ui.Pressed(k, reportKey):
		return p.env.report(chosen.Name)
	}
	p.table.Update(k)
	return nil
}

func (p *people) actions(who listedPerson) []ui.Item {
	e := p.env
	items := []ui.Item{
		ui.Does("Challenge them", e.Command("/challenge "+who.Name)),
		ui.Does("Invite them to your room", e.Command("/invite "+who.Name)),
	}
	if who.Room != "" {
		there := room.Request{Room: who.Room, Options: spec.Options{Game: who.Game}}
		items = append(items, e.joins("Join "+who.Room, "", there))
		there.Watch = true
		items = append(items, e.joins("Watch "+who.Room, "", there))
	}
	if !who.Guest() {
		items = append(items, ui.Does(ui.If(who.followed, "Unfollow them", "Follow them"), p.toggleFollowing(who)), ui.Does("See their profile", e.openProfile(who.Name)))
	}
	return append(items, ui.Does("Report them", e.report(who.Name)))
}

func (p *people) toggleFollowing(who listedPerson) tea.Cmd {
	e, send := p.env, p.env.Command(ui.If(who.followed, "/unfollow ", "/follow ")+who.Name)
	return func() tea.Msg {
		if refused := send(); refused != nil {
			return refused
		}
		return e.askSummary()
	}
}

func (p *people) View() tea.View {
	body := p.table.View(p.env.BodyWidth(), p.env.Rows()-1)
	if len(p.table.Rows) == 0 {
		body = canvas.Dim.Text(ui.If(p.sampled, "  Nobody else is here. In the chat, /follow NAME tells you when they come.", "  Loading…"))
	}
	chosen, _ := p.table.Chosen()
	return p.env.Sheet("People", body, ui.Move, ui.For("more", ui.Enter), challengeKey, inviteKey, ui.For(ui.If(chosen.followed, "unfollow", "follow"), followKey), reportKey, ui.Back)
}
