package room

import (
	"github.com/hovershell/hovershell/internal/cluster"
	"github.com/hovershell/hovershell/internal/play/rating"
)

const newsTopic = "hub"

// news is something that every node must hear of. One of its fields is set.
type news struct {
	// Arrived asks for the lists of rooms.
	Arrived bool `json:",omitempty"`
	// Line is lobby chat, or a direct message.
	Line      *Event       `json:",omitempty"`
	Renamed   *Person      `json:",omitempty"`
	Forgotten *Person      `json:",omitempty"`
	Dismissed *dismissal   `json:",omitempty"`
	Replaced  *replacement `json:",omitempty"`
	// Disowned is a guest who has gone.
	Disowned int64       `json:",omitempty"`
	Rated    *ratedRound `json:",omitempty"`
}

type dismissal struct {
	ID           int64
	Code, Reason string
}

type replacement struct {
	ID   int64
	With Person
}

type ratedRound struct {
	Match  int64
	Stakes []rating.Stake
}

// spread passes on what this hub has just done. It never blocks, and outside a
// cluster it does nothing.
func (h *Hub) spread(what news) {
	if h.edge == nil {
		return
	}
	n := h.edge.node
	cluster.Broadcast(n.Node, newsTopic, what)
	if n.host != nil && what.Line == nil {
		n.host.news.add(what) // the caller may hold a lock that comes after the host's
	}
}

func (n *node) hear(_ string, what news) {
	front := n.edge.hub
	switch {
	case what.Line != nil && what.Line.Channel == LobbyChat:
		front.lobby.say(nil, *what.Line)
	case what.Line != nil:
		front.tell(*what.Line)
	default:
		front.apply(what)
		if n.host != nil {
			n.host.news.add(what)
		}
	}
}

// apply does what another hub has done. That one has changed the named rooms that are closed.
func (h *Hub) apply(what news) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.following = true
	defer func() { h.following = false }()
	switch {
	case what.Renamed != nil:
		h.rename(what.Renamed.ID, what.Renamed.Name)
	case what.Forgotten != nil:
		h.forgetPerson(*what.Forgotten)
	case what.Dismissed != nil:
		h.dismissPerson(*what.Dismissed)
	case what.Replaced != nil:
		h.replace(what.Replaced.ID, what.Replaced.With)
	case what.Disowned != 0:
		h.disown(what.Disowned)
	case what.Rated != nil:
		for _, r := range h.rooms {
			r.showRatings(*what.Rated)
		}
	}
}

func (r *room) showRatings(rated ratedRound) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.shownResult == rated.Match && r.showStakes != nil {
		r.showStakes(rated.Stakes)
	}
}
