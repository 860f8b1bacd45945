package stats

import (
	"maps"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
)

// PublicRooms returns the rooms that anyone may see, fullest first.
func (r Reporter) PublicRooms() []room.Info {
	return slices.DeleteFunc(r.Hub.Rooms(), func(info room.Info) bool { return !info.Listed })
}

// A Room is a public room, as JSON shows it.
type Room struct {
	Name        string `json:"name"`
	Game        string `json:"game"`
	Mode        string `json:"mode"`
	Map         string `json:"map"`
	Bots        string `json:"bots"`
	Seats       int    `json:"seats"`
	Players     int    `json:"players"`
	Watchers    int    `json:"watchers"`
	Phase       string `json:"phase"`
	SecondsLeft int    `json:"seconds_left"`
	Rated       bool   `json:"rated"`
	Permanent   bool   `json:"standing"`
	Ladder      bool   `json:"ladder"`
	// Options are the game's own that are not at their defaults.
	Options map[string]string `json:"options,omitempty"`
	// Node and Region are only in a cluster.
	Node   string `json:"node,omitempty"`
	Region string `json:"region,omitempty"`
}

// Rooms is [Reporter.PublicRooms] for JSON. It is never nil.
func (r Reporter) Rooms() []Room {
	reports := []Room{}
	for _, info := range r.PublicRooms() {
		reports = append(reports, Room{
			Name: info.Name, Game: info.Game.Name, Mode: info.Mode.Name, Map: info.Map, Bots: string(info.Options.Bots),
			Seats: info.Options.Seats, Players: info.Players, Watchers: info.Watchers, Rated: info.Rated, Permanent: info.Permanent, Ladder: info.Ladder,
			Options: maps.Collect(info.Options.Extra.All()), Node: info.Node, Region: info.Region,
			Phase: string(info.Phase), SecondsLeft: int(info.TimeLeft.Round(time.Second).Seconds()),
		})
	}
	return reports
}
