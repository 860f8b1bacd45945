package room

import (
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/saved"
)

// Suspend is [Hub.Close] for a server that will start again. Rounds in play are
// not reported: they are in the rooms that it returns, for [Hub.Restore]. In a cluster
// it returns none, since they wait in NATS for the next node.
func (h *Hub) Suspend(farewell string) []*saved.Room {
	if h.edge != nil { // in a cluster, the rooms are in their logs
		h.edge.close(farewell)
		return nil
	}
	var rooms []*saved.Room
	h.mu.Lock()
	for _, r := range h.rooms {
		r.mu.Lock()
		if r.people() > 0 {
			r.saving = r.savePeople()
			rooms = append(rooms, r.saving)
		}
		for m := range r.audience {
			m.end(r.farewellTo(m, farewell))
		}
		r.mu.Unlock()
	}
	h.closeAll(farewell)
	h.mu.Unlock()
	h.running.Wait()
	return rooms
}

func (r *room) farewellTo(m *Member, farewell string) Event {
	event := Event{Code: "shutdown", Text: farewell, Room: new(r.info())}
	if p := m.player; p != nil {
		event.Seat = p.seat
		if r.phase == Playing && !p.benched {
			event.Text += " The round is paused, and your seat is kept for two minutes after the server starts again."
		}
	}
	return event
}

func (r *room) savePeople() *saved.Room {
	room := &saved.Room{Room: r.Room, Tick: r.tick, Number: r.number, Reserved: r.reserved}
	for p := range r.everyone {
		room.People = append(room.People, saved.Person{
			Someone: p.person().someone(), Bot: p.bot, Via: p.via, Address: p.address,
			Seat: p.seat, Chosen: p.chosen, Benched: p.benched, Arrived: p.arrived,
		})
	}
	for _, m := range r.queue {
		room.People = append(room.People, saved.Person{Someone: m.who.person().someone(), Via: m.who.via, Address: m.origin.Address, Arrived: m.ticket.arrived})
	}
	return room
}

// saveRound leaves out a round that only built-in bots have played.
func (r *room) saveRound(s *stage) {
	journal := s.Journal()
	for i, p := range r.saving.People {
		r.saving.People[i].Mistakable = p.ID < 0 && s.Private(p.Seat) && slices.ContainsFunc(r.saving.People, func(other saved.Person) bool {
			return other.ID < 0 && other.ID != p.ID && other.Via == p.Via && other.Address == p.Address
		})
	}
	s.CutShort(r.lastLineup)
	result := s.Result(s.started, time.Now(), r.nameOf)
	if !result.HasPeople() {
		return
	}
	r.flushKills(s)
	r.saving.Round = &saved.Round{Journal: journal, Started: s.started, Kills: s.kills, CutShort: result}
	for id, e := range r.entrants {
		if id == e.id { // a guest who came back is also here under their former ID
			r.saving.Round.Entrants = append(r.saving.Round.Entrants, saved.Person{Someone: e.person().someone(), Bot: e.bot, Via: e.via, Seat: e.seat})
		}
	}
}
