package pages

import (
	tea "charm.land/bubbletea/v2"

	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sshapp/internal/canvas"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// roomPeople lists those in a room and at its door.
type roomPeople struct {
	env   *Env
	table ui.Table[roomPerson]
}

type roomPerson struct {
	name, place string
	outside     bool
}

func newRoomPeople(env *Env) tea.Model {
	return &roomPeople{env: env, table: ui.Table[roomPerson]{
		Columns: canvas.Columns{24, 30}, Titles: []any{"name", "where"},
		Cells: func(p roomPerson) []any { return []any{p.name, p.place} },
	}}
}

func (p *roomPeople) refresh() {
	panel, rows := p.env.Panel, []roomPerson(nil)
	for _, name := range panel.Knocking {
		rows = append(rows, roomPerson{name, "at the locked door", true})
	}
	for _, a := range panel.People {
		place := ui.If(a.Seat != sim.Nobody, ui.If(a.Away, "away", "playing"), ui.If(a.Queued, "waiting for a seat", "watching"))
		rows = append(rows, roomPerson{a.Name, place + ui.If(a.ID == panel.Owner.ID, ", the owner", ""), false})
	}
	for _, name := range panel.KeptOut {
		rows = append(rows, roomPerson{name, "kept out", true})
	}
	p.table.SetRows(rows, func(row roomPerson) string { return row.name })
}

func (p *roomPeople) Init() tea.Cmd {
	p.refresh()
	return nil
}

func (p *roomPeople) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch chosen, ok := p.table.Chosen(); {
	case ui.Pressed(msg, ui.Back):
		return p, ui.Close(nil)
	case ok && ui.Pressed(msg, ui.Choose):
		return p, p.env.Confirm(chosen.name, chosen.name+" is "+chosen.place+".", p.itemsFor(chosen)...)
	}
	p.table.Update(msg)
	return p, nil
}

func (p *roomPeople) itemsFor(person roomPerson) (items []ui.Item) {
	e, name := p.env, person.name
	inCharge, owner := e.Visit.Powers(e.Panel)
	report := ui.Does("Report them", e.report(name))
	if person.outside {
		return append(ui.If(inCharge, []ui.Item{ui.Does("Let them in", e.order(nil, spec.Admit, name))}, nil), report)
	}
	if inCharge {
		items = append(items, ui.Does("Kick, and keep out", e.order(nil, spec.Kick, name)))
	}
	if owner {
		items = append(items, ui.Does("Make them the owner", e.confirmOwner(name, e.order(nil, spec.Owner, name))))
	}
	if name != e.Visit.Person().Name {
		items = append(items, ui.Does("Challenge them", e.Command("/challenge "+name)), report)
	}
	return items
}

func (p *roomPeople) View() tea.View {
	p.refresh()
	return p.env.Sheet("People in room "+p.env.Room.Name, p.table.View(p.env.BodyWidth(), p.env.Rows()-1), ui.Move, ui.Choose, ui.Back)
}
