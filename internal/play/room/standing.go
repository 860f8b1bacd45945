package room

import (
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/play/spec"
)

const maxStanding = 50

// Stand makes a named room public and keeps it for good, with the options of
// the request unless it has none. Only admins give orders there.
func (h *Hub) Stand(request Request) (spec.Options, error) {
	game, err := h.gameFor(request)
	if err != nil {
		return spec.Options{}, err
	}
	name := strings.ToLower(request.Room)
	if h.edge != nil {
		answer, err := h.edge.node.ask(findTime, call{Room: name, Stand: &request})
		return answer.Options, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	r, k := h.rooms[name], h.kept[name]
	if name == "" || h.publicGame(name) != nil || r != nil && r.kept == nil {
		return spec.Options{}, refuse("bad_room", "The name %q is one that the server gives out. Choose another.", name)
	}
	if r != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		k = r.kept
	} else if k == nil {
		k = &spec.Kept{Room: spec.Room{Name: name, ID: h.reporter.newID(), Options: spec.Defaults(game)}}
	}
	if err := h.list(k, true); err != nil {
		return spec.Options{}, err
	}
	if request.Options != (spec.Options{}) {
		k.Options = request.Options.Complete(game)
	}
	k.Room = h.fit(k.Room)
	if r != nil {
		r.claimed, r.stored, r.panelStale = true, true, true
	}
	h.config.OnKeep(k.Clone())
	return k.Options, nil
}

// Unstand makes a standing room an ordinary named one.
func (h *Hub) Unstand(name string) error {
	if name = strings.ToLower(name); h.edge != nil && roomName.MatchString(name) {
		_, err := h.edge.node.ask(findTime, call{Room: name, Unstand: true})
		return err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	k := h.standing[name]
	if k == nil {
		return refuse("not_found", "There is no standing room %.32q.", name)
	}
	if r := h.rooms[name]; r != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.panelStale = true
	}
	err := h.list(k, false)
	h.config.OnKeep(k.Clone())
	return err
}

func (r *room) setStanding(standing bool) (string, error) {
	if err := r.hub.list(r.kept, standing); err != nil {
		return "", err
	}
	r.stored = true
	if standing {
		return "listed the room in the lobby for good", nil
	}
	return "took the room off the lobby's list", nil
}

func (h *Hub) list(k *spec.Kept, standing bool) error {
	if standing && h.standing[k.Name] == nil && len(h.standing) >= maxStanding {
		return refuse("too_many_rooms", "This server has its limit of %d standing rooms.", maxStanding)
	}
	k.Listed, k.Used = standing, time.Now()
	k.Room, h.kept[k.Name] = h.fit(k.Room), k
	delete(h.standing, k.Name)
	if standing {
		h.standing[k.Name], k.Locked = k, false
	}
	return nil
}

// describeClosed is [room.describe] for a standing room that nobody is in.
func (h *Hub) describeClosed(k *spec.Kept) Info {
	s := h.fit(k.Room)
	game := h.game(s.Game)
	return Info{
		Name: s.Name, Game: game, Listed: true, Rated: s.Rated, Standing: true, Mode: s.ModeOf(game), Map: s.Map,
		Options: s.Options, Phase: Waiting,
	}
}
