package room

import (
	"fmt"
	"slices"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/saved"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/sim"
)

// Restore opens a room that [Hub.Suspend] returned, on a hub that nobody has
// entered. Its seats are kept for two minutes. After an error, the caller has the
// round to store as cut short.
func (h *Hub) Restore(room *saved.Room) error {
	if h.edge != nil {
		return fmt.Errorf("room %s was paused before this server joined a cluster", room.Name)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := h.checkSaved(room); err != nil {
		return fmt.Errorf("room %s: %w", room.Name, err)
	}
	room.ShiftGuests()
	k := h.kept[room.Name]
	if k == nil && room.ID != 0 && room.Tournament == "" {
		k = &spec.Kept{Room: room.Room}
	}
	next := room.Room
	if k != nil {
		next = k.Room
	}
	r, err := h.newRoom(room.Room, k)
	if err != nil {
		return err
	}
	if k != nil {
		r.claimed, k.Room = true, h.fit(next)
	}
	r.tick, r.number, r.reserved, r.phase, r.ticksLeft = room.Tick, room.Number+1, room.Reserved, Waiting, 0
	if paused := room.Round; paused != nil {
		r.phase, r.number, r.arena = Playing, room.Number, paused.Journal.Map
		r.ticksLeft, r.pause = max(0, r.ticks(r.RoundTime)-paused.Journal.Ticks), &pause{Round: paused, phase: Waiting, ticksLeft: r.ticks(returnWithin)}
	}
	r.restorePeople(room)
	h.running.Go(r.run)
	return nil
}

func (h *Hub) checkSaved(room *saved.Room) error {
	game := h.game(room.Game)
	if game == nil {
		return fmt.Errorf("the game %s is gone", room.Game)
	}
	for _, person := range room.People {
		if int(person.Seat) > game.Seats || person.Seat < sim.Nobody {
			return fmt.Errorf("%s no longer has a seat %d", game.Name, person.Seat)
		}
	}
	wanted := room.Options
	wanted.Map = "" // a journal has its own copy
	return options.Check(wanted, game)
}

func (r *room) restorePeople(room *saved.Room) {
	for _, person := range room.People {
		r.arrivals = max(r.arrivals, person.Arrived)
	}
	for _, person := range room.People {
		switch {
		case person.Seat == sim.Nobody:
			r.holdTicket(returnerOf(person.ID, person.Address, person.Via), ticket{person.Arrived, r.nextNumber()}, returnWithin)
		case person.ID != 0:
			p := &player{
				persona: persona{newIdentity(person.ID, person.Name), person.Bot, person.Via}, room: r, seat: person.Seat,
				address: person.Address, mistakable: person.Mistakable, arrived: person.Arrived, chosen: person.Chosen,
				benched: person.Benched && r.pause != nil, awayTicks: r.ticks(seatKept - returnWithin),
			}
			r.players[p.seat], r.hub.people[p.id], p.player = p, p.identity, p
		case r.pause != nil:
			r.seatBot(person.Seat)
		}
	}
	if r.pause == nil {
		return
	}
	for _, person := range r.pause.Entrants {
		who := r.hub.people[person.ID]
		if who == nil {
			who = newIdentity(person.ID, person.Name)
		}
		r.entrants[person.ID] = entrant{persona{who, person.Bot, person.Via}, person.Seat}
	}
}

// returnGuest hands a guest the seat that one had before the restart, who came the
// same way from the same address. It returns nil if there is none.
func (r *room) returnGuest(m *Member, origin spec.Origin) *player {
	r.mu.Lock()
	defer r.mu.Unlock()
	guest := m.who.person()
	if _, played := r.entrants[guest.ID]; !guest.Guest() || played || m.who.player != nil {
		return nil
	}
	var p *player
	for each := range r.everyone {
		if each.away() && each.id < 0 && !each.mistakable && each.address == origin.Address && each.via == guest.Via && (p == nil || each.person().Name == guest.Name) {
			p = each
		}
	}
	if p == nil {
		return nil
	}
	if _, played := r.entrants[p.id]; played {
		// Both IDs stay, since this tick's step may still end the round under the old one.
		r.entrants[p.id], r.entrants[guest.ID] = entrant{m.who, p.seat}, entrant{m.who, p.seat}
		r.returned = append(r.returned, [2]int64{p.id, guest.ID})
	}
	if r.kept != nil && !slices.Contains(r.kept.Admitted, guest.ID) {
		r.kept.Admitted = appendLimited(r.kept.Admitted, guest.ID, maxAdmitted)
	}
	delete(r.hub.people, p.id)
	p.persona, m.who.player = m.who, p
	return p
}

// reassign tells the round of the guests who have come back.
func (r *room) reassign(s *stage) {
	for _, ids := range r.returned {
		s.Reassign(ids[0], ids[1])
		s.recorder.Reassign(ids[0], ids[1])
	}
	r.returned = nil
}
