package notices

import (
	"fmt"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/people/limits"
)

// Arrive says that a connection is a person's, and not a preview. The first call shows the newcomer
// the calls and offers that stand, and tells their followers and those who are alone. Later ones do nothing.
func (d *Dispatcher) Arrive(p *accounts.Presence, payer limits.Payer) {
	first := false
	d.with(p, func(l *listener) { first, l.arrived = !l.arrived, true })
	if !first {
		return
	}
	d.showLate(p, append(d.standingCalls(), d.offersTo(p)...))
	if !p.Record().Guest() && !d.people.WasHereBefore(p) {
		go d.tellFollowers(p, payer)
	}
	info, _ := p.Room()
	switch onlooker := p.Onlooker.Load(); {
	case onlooker && p.Record().Guest(): // who is not listed as online either
	case !onlooker && IsOpen(info):
		d.Seated(p, payer)
	case !d.people.WasHereBefore(p):
		d.announce(p, payer, Notice{Kind: Arrival, Text: p.Person().Name + " is here.", Action: AskToPlay(p.Person())})
	}
}

// Seated tells those who are alone that a connection has asked for a seat, if its room is an open one.
func (d *Dispatcher) Seated(p *accounts.Presence, payer limits.Payer) {
	info, _ := p.Room()
	news := false
	d.with(p, func(l *listener) {
		if l.arrived {
			news, l.seatedIn = l.seatedIn != info.Name, info.Name
		}
	})
	if news && IsOpen(info) {
		d.announce(p, payer, Notice{Kind: Playing, Text: fmt.Sprintf("%s is playing %s.", p.Person().Name, info.Game.Name), Action: Join(info)})
	}
}

// announce is for what a person does not ask to have told, so they hear of no refusal.
func (d *Dispatcher) announce(p *accounts.Presence, payer limits.Payer, n Notice) {
	n.To = Everyone
	if !p.Person().Bot && !p.Record().AppearsOffline() {
		_ = d.Send(p, payer, n)
	}
}

// Spoke passes a line of the lobby's chat on to those who are alone.
func (d *Dispatcher) Spoke(p *accounts.Presence, payer limits.Payer, line string) {
	person := p.Person()
	action := AskToPlay(person)
	if info, _ := p.Room(); IsOpen(info) && p.Seated() && !p.Record().AppearsOffline() {
		action = Join(info)
	}
	if !person.Bot {
		_ = d.Send(p, payer, Notice{Kind: Spoke, To: Everyone, Text: person.Name + " in the lobby: " + line, Action: action}) // the lobby has it anyway
	}
}

// Leave forgets a connection that has been closed.
func (d *Dispatcher) Leave(p *accounts.Presence) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.listeners, p)
}
