package engine

import (
	"reflect"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
)

const (
	// These bound what people who come and go can make the room send to the rest.
	panelEvery     = 250 * time.Millisecond
	maxPanelPeople = 48
)

// currentPanel returns the same pointer for as long as nothing in it changes.
func (r *Room) currentPanel() *spec.Panel {
	due := r.panel == nil || r.panel.Next != r.wanted().Options || r.tick-r.panelTick >= uint32(r.ticks(panelEvery))
	if r.panelStale && due {
		r.panelStale, r.panelTick = false, r.tick
		if panel := r.makePanel(); !reflect.DeepEqual(panel, r.panel) {
			r.panel = panel
		}
	}
	return r.panel
}

func (r *Room) makePanel() *spec.Panel {
	panel := &spec.Panel{Next: r.wanted().Options, Changed: r.wanted().Options != r.Options, Bots: r.difficulty()}
	for p := range r.everyone {
		if !p.builtIn() {
			panel.People = append(panel.People, spec.Attendee{
				Someone: p.person().Someone(), Bot: p.bot, Seat: p.seat, Team: p.team(), Chosen: p.chosen, Away: p.away(),
			})
		}
	}
	k := r.kept
	if k == nil {
		return panel
	}
	for _, m := range slices.Concat(r.queue, r.watchers) {
		if len(panel.People) < maxPanelPeople && !slices.ContainsFunc(panel.People, func(a spec.Attendee) bool { return a.ID == m.who.id }) {
			panel.People = append(panel.People, spec.Attendee{Someone: m.who.person().Someone(), Bot: m.who.bot, Queued: m.ticket.queued != 0})
		}
	}
	panel.Named, panel.Kept, panel.Locked, panel.Permanent = true, r.stored, k.Locked, k.Permanent()
	panel.Owner, panel.Knocking, panel.Score, panel.Rounds = k.Owner, slices.Clone(r.knocking), slices.Clone(k.Score), k.Rounds
	if inCharge := r.inCharge(); inCharge != nil {
		panel.InCharge = inCharge.who.person().Someone()
	}
	for _, bar := range k.Barred {
		panel.KeptOut = append(panel.KeptOut, bar.Name)
	}
	return panel
}

// addToScore counts a round in a named room's running score.
func (r *Room) addToScore(result *round.Result) {
	if r.kept == nil || !result.Finished {
		return
	}
	room.AddToScore(r.kept, result)
	r.keep()
}
