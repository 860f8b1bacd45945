package tournament

import (
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
)

// In a cluster the list of rooms lags, a room is missing from it while it changes
// nodes, and a result comes late or twice.
const (
	// missingTime is how long a room may be missing before it is opened anew.
	missingTime = 15 * time.Second
	// listTime is how long after a start the rooms that are in play may be unlisted.
	listTime = 3 * time.Second
	// stallTime is the gap between two steps which means that the home stood still.
	stallTime = 10 * time.Second
)

// blind reports whether the home cannot trust what it knows of rooms and players.
// The time counts against nobody.
func (d *Director) blind() bool {
	if d.Cluster == nil {
		return false
	}
	stalled := time.Since(d.stepped) > stallTime
	d.stepped = time.Now()
	if d.Cluster.Connected() && !stalled {
		return false
	}
	for _, c := range d.cups {
		for _, t := range c.tables {
			t.waiting, t.seen = time.Now(), time.Now()
		}
	}
	return true
}

// stranded reports whether a player may be waiting on an edge that is cut off.
func (d *Director) stranded(id int64) bool {
	return !d.People.IsOnline(id) && d.People.Elsewhere.Stranded(id)
}

// awaits reports whether a match's room has given a result that has yet to come.
func (c *cup) awaits(match int, info room.Info) bool {
	return info.LastResult != 0 && !slices.Contains(c.Matches[match].Heard, info.LastResult)
}

func (c *cup) matchIn(name string) int {
	for match := range c.Matches {
		if c.roomOf(match) == name {
			return match
		}
	}
	return -1
}

// resume sets the table of a match that was called before the home's last start.
func (c *cup) resume(match int) bool {
	if _, cleared := c.cleared[match]; c.tables[match] == nil && !cleared && slices.Contains(c.Due(), match) {
		c.setTable(match)
	}
	return c.tables[match] != nil
}

// sweepRooms takes up each room that has no table, or closes it: the order to may have been lost.
func (d *Director) sweepRooms(rooms map[string]room.Info) {
	for name, info := range rooms {
		switch c := d.kept(info.Tournament); {
		case c != nil && c.tableIn(name) != nil:
		case c == nil || c.matchIn(name) < 0:
			d.Hub.Release(name, "This match is over.")
		case !c.resume(c.matchIn(name)):
			d.Hub.Release(name, c.parting(c.matchIn(name)))
		}
	}
}

// hear notes a round in its match, which is stored with it, and reports whether it is new.
func (c *cup) hear(result played) bool {
	match := c.matchIn(result.Round.Room.Name)
	if match < 0 || result.Round.Room.ID != c.ID {
		return false
	}
	m := &c.Matches[match]
	if slices.Contains(m.Heard, result.Round.ID) {
		return false
	}
	m.Heard = append(m.Heard, result.Round.ID)
	c.resume(match)
	return true
}
