package accounts

import "cmp"

// Whereabouts are what anyone may know of where a person is. The zero value is the lobby.
type Whereabouts struct {
	Game string `json:"game,omitempty"`
	Mode string `json:"mode,omitempty"`
	// Room is empty for a private one.
	Room     string `json:"room,omitempty"`
	Watching bool   `json:"watching,omitempty"`
}

// Whereabouts returns the connection's.
func (p *Presence) Whereabouts() Whereabouts {
	info, seated, inRoom := p.Shown()
	if !inRoom || info.Game == nil {
		return Whereabouts{}
	}
	w := Whereabouts{Game: info.Game.Name, Mode: info.Mode.Name, Watching: !seated}
	if info.Listed {
		w.Room = info.Name
	}
	return w
}

// Or chooses between two connections of one person: playing counts ahead of watching, and that ahead of the lobby.
func (w Whereabouts) Or(other Whereabouts) Whereabouts {
	if w.Watching && other.Game != "" && !other.Watching {
		return other
	}
	return cmp.Or(w, other)
}

// Doing says such as "playing tanks ffa", and nothing in the lobby.
func (w Whereabouts) Doing() string {
	switch {
	case w.Game == "":
		return ""
	case w.Watching:
		return "watching " + w.Game + " " + w.Mode
	default:
		return "playing " + w.Game + " " + w.Mode
	}
}
