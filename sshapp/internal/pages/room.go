package pages

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/hud"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// RoomKey opens the room's page from a match, and closes it again.
var RoomKey = ui.Bind(hud.RoomPlace, "room", hud.RoomPlace)

// roomPage shows how the player's room is run, with the orders that they may give.
type roomPage struct {
	env  *Env
	menu ui.Menu
}

// Room returns the page of the room that the player is in.
func Room(env *Env) tea.Model {
	p := &roomPage{env: env}
	p.menu.Items = p.items
	return p
}

// order returns a command that gives an order, and then runs another if it was obeyed.
func (e *Env) order(then tea.Cmd, verb spec.Verb, words ...string) tea.Cmd {
	return ui.Try(func() error { return request.OrderRoom.Do(e.Ctx, e.Visit, request.Order{Verb: verb, Words: words}) }, then)
}

func (p *roomPage) items() (items []ui.Item) {
	e, panel := p.env, p.env.Panel
	inCharge, _ := e.Visit.Powers(panel)
	add := func(shown bool, label, help string, cmd tea.Cmd) {
		if shown {
			items = append(items, ui.Item{Label: label, Help: help, Choose: func() tea.Cmd { return cmd }})
		}
	}
	add(true, "Back to the game", "It goes on meanwhile.", ui.Close(nil))
	if e.Room.Phase == room.Playing {
		add(inCharge, "Restart the round", "/restart: this one counts for nobody, and the next begins.", e.confirmRestart(e.order(ui.Close(nil), spec.Restart)))
	} else {
		add(inCharge, "Start now", "/start: the round begins with whoever is seated.", e.order(ui.Close(nil), spec.Start))
	}
	if me := slices.IndexFunc(panel.People, func(a spec.Attendee) bool { return a.ID == e.Visit.Person().ID && a.Team != sim.NoTeam }); me >= 0 {
		for _, side := range spec.SideNames[sim.Blue:] {
			add(e.Room.Tournament == "", "Play for "+side, "/side "+side+": sides change between rounds.", e.order(nil, spec.Side, side))
		}
	}
	if inCharge {
		items = append(items, e.opens("Options", "/set: what is played here, and how.", newRoomOptions))
	}
	if inCharge || len(panel.People) > 1 {
		items = append(items, e.opens("People", ui.If(inCharge, "/challenge, /kick, /admit and /owner.", "/challenge: ask one of them for a game for two."), newRoomPeople))
	}
	add(inCharge && !panel.Locked, "Lock the room", "/lock: only those who are here now can come back in.", e.order(nil, spec.Lock))
	add(inCharge && panel.Locked, "Unlock the room", "/unlock: anyone with its name can come in.", e.order(nil, spec.Unlock))
	if panel.Named {
		items = append(items, e.opens("Running score", "The whole table, and how to export the rounds.", newRoomScore))
	}
	admin := panel.Named && e.Visit.Admin()
	add(admin && !panel.Permanent, "List in the lobby", "/list: it becomes public, and stays when it is empty.", e.order(nil, spec.List))
	add(admin && panel.Permanent, "Take off the list", "/unlist: it becomes a private room.", e.order(nil, spec.Unlist))
	return items
}

func (p *roomPage) Init() tea.Cmd { return nil }

func (p *roomPage) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if ui.Pressed(msg, ui.Back, RoomKey) {
		return p, ui.Close(nil)
	}
	return p, p.menu.Update(msg)
}

func (p *roomPage) View() tea.View {
	const menuWidth = 24
	e, panel := p.env, p.env.Panel
	rows := e.Rows() - 5
	options := canvas.Bright.Text(panel.Summary())
	if panel.Changed {
		options = canvas.Warm.Text("Next: " + panel.Next.String())
	}
	if e.small() {
		return p.smallView(options)
	}
	aside := p.seated(scoreWidth)
	if len(panel.Score) > 0 {
		aside = canvas.Lines(aside, "", scoreHeading(panel), scoreRows(panel.Score))
	}
	body := canvas.Lines(options, canvas.Dim.Text(p.ownership()), "",
		canvas.Fit(canvas.Beside(p.menu.View(19, rows), menuWidth, aside), e.BodyWidth(), rows), "",
		canvas.Accent.Text(p.menu.Chosen().Help))
	return e.Sheet("Room "+e.Room.Name, body, ui.Move, ui.Choose, ui.Back)
}

// smallView is one column. The score has a page of its own.
func (p *roomPage) smallView(options string) tea.View {
	const leastMenu, helpRows = 4, 2
	e, width := p.env, p.env.BodyWidth()
	head := canvas.Fold(canvas.Lines(options, canvas.Dim.Text(p.ownership()), p.seated(width)), width)
	head = canvas.Scrolled(head, 0, e.Rows()-leastMenu-helpRows)
	rows := e.Rows() - canvas.Height(head) - helpRows
	body := canvas.Lines(head, canvas.Fit(p.menu.View(19, rows), width, rows), canvas.Accent.Wrap(p.menu.Chosen().Help, width))
	return e.Sheet("Room "+e.Room.Name, body, ui.Move, ui.Choose, ui.Back)
}

// ownership says who runs the room, and how long it lasts.
func (p *roomPage) ownership() string {
	panel := p.env.Panel
	switch {
	case p.env.Room.Tournament != "":
		return "A match of the tournament " + p.env.Room.Tournament + "."
	case room.IsChallengeName(p.env.Room.Name):
		return "The room of a challenge, which nobody owns."
	case !panel.Named:
		return "A public room. Make a private one to be its owner."
	case panel.Permanent:
		return "A standing room, which the admins run."
	case panel.InCharge.ID == 0:
		return "It belongs to the first who takes a seat."
	}
	text := panel.InCharge.Name + " is in charge."
	if panel.Owner == panel.InCharge {
		text = panel.Owner.Name + " owns it."
	} else if panel.Owner.ID != 0 {
		text = fmt.Sprintf("%s stands in for %s.", panel.InCharge.Name, panel.Owner.Name)
	}
	return text + ui.If(panel.Locked, " It is locked.", "") + ui.If(panel.Kept, " It is kept for a week after use.", "")
}

// seated lists the players, by side if there are sides.
func (p *roomPage) seated(width int) string {
	var bySide [3][]string
	for _, a := range p.env.Panel.People {
		name := a.Name
		if a.Seat != sim.Nobody {
			if a.Chosen != sim.NoTeam && a.Team != sim.NoTeam && a.Chosen != a.Team {
				name += " (" + spec.SideNames[a.Chosen] + " next)"
			}
			bySide[a.Team] = append(bySide[a.Team], name)
		}
	}
	var lines []string
	for side, title := range [...]string{"Playing", "Blue", "Red"} {
		if len(bySide[side]) > 0 {
			lines = append(lines, canvas.Plain.Wrap("  "+title+": "+strings.Join(bySide[side], ", "), width))
		}
	}
	if knocking := p.env.Panel.Knocking; len(knocking) > 0 {
		lines = append(lines, canvas.Warm.Wrap("  At the door: "+strings.Join(knocking, ", "), width))
	}
	return canvas.Lines(lines...)
}
