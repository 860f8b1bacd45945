package room

import (
	"slices"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// Reserve opens a tournament's room, or takes up the one that a restart brought
// back. Only the players may sit in it, and others watch. It stays open until
// [Hub.Release], and plays a round only after [Hub.StartRound].
func (h *Hub) Reserve(s spec.Room, players []int64) error {
	game, err := options.Game(h.Games(), s.Game)
	if err != nil {
		return err
	}
	s.Options = s.Complete(game)
	if s.Tournament == "" {
		return refuse("bad_room", "Room %s belongs to no tournament.", s.Name)
	}
	if h.edge != nil {
		_, err := h.edge.node.ask(commandTime, call{Room: s.Name, Reserve: &reserving{s, players}})
		return err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	r := h.rooms[s.Name]
	switch {
	case h.farewell != "":
		return refuse("shutdown", "The server is shutting down.")
	case r == nil:
		if r, err = h.open(h.fit(s), nil); err != nil {
			return err
		}
	case r.Tournament != s.Tournament:
		return refuse("bad_room", "Room %s is in use.", s.Name)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.reserved, r.staysOpen = slices.Clone(players), true
	return nil
}

// inReserved calls do under the hub's lock, if a tournament has a room of that name.
func (h *Hub) inReserved(name string, do func(*room)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if r := h.rooms[name]; r != nil && r.Tournament != "" {
		do(r)
	}
}

// tellRoom makes a call in a cluster. Its caller can see in [Hub.Rooms] whether it was heard.
func (h *Hub) tellRoom(c call) {
	if h.edge != nil && c.Room != "" {
		_, _ = h.edge.node.ask(commandTime, c)
	}
}

// StartRound begins one round in a reserved room, as soon as any results have been
// shown and someone is seated. During a round or its countdown it does nothing, nor
// does it once the room's [Info.LastResult] is another: the order came a round late.
func (h *Hub) StartRound(name string, lastResult int64) {
	h.tellRoom(call{Room: name, Start: &lastResult})
	h.inReserved(name, func(r *room) {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.lastResult == lastResult {
			r.starting = r.phase == Waiting || r.phase == Results
		}
	})
}

// Seated returns who has a seat and a connection in a reserved room.
func (h *Hub) Seated(name string) (players []int64) {
	if h.edge != nil {
		return h.edge.seated(name)
	}
	h.inReserved(name, func(r *room) {
		r.mu.Lock()
		defer r.mu.Unlock()
		for p := range r.everyone {
			if isPresent(p) {
				players = append(players, p.id)
			}
		}
	})
	return players
}

// Release closes a reserved room, and cuts any round short. Whoever is in it gets
// a [Left] event with the code "released" and the reason.
func (h *Hub) Release(name, reason string) {
	h.tellRoom(call{Room: name, Release: &reason})
	h.inReserved(name, func(r *room) {
		r.close("released", reason)
		h.checkDrained()
	})
}

func (r *room) maySit(who persona) bool {
	return (r.Tournament == "" || slices.Contains(r.reserved, who.id)) && (who.bot || !r.Ladder)
}
