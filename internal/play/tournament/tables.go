package tournament

import (
	"slices"
	"strconv"
	"time"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// resultsTime is how long a room stays open after its last round.
const resultsTime = 6 * time.Second

// A table is a match that has been called, for as long as its lineup stays the same.
type table struct {
	match   int
	room    string
	players []int64
	set     time.Time
	// open says that it has a room, which it gets once a player is online.
	open       bool
	phase      room.Phase
	lastResult int64
	// resting lasts while the results of a round are shown, and ended is when that began.
	resting bool
	ended   time.Time
	// waiting is since when it has waited for its players.
	waiting time.Time
	// called connections are not brought back to this round if they leave.
	called map[*accounts.Presence]bool
	// rounds counts those that have ended at it.
	rounds int
	// missing is set in a cluster while its room is not listed, and seen is when it last was.
	missing bool
	seen    time.Time
}

func (t *table) inPlay() bool { return t.phase == room.Countdown || t.phase == room.Playing }

func (c *cup) roomOf(match int) string { return c.Name + "." + strconv.Itoa(match+1) }

// lineup returns the accounts that play the next round of a match.
func (c *cup) lineup(match int) (ids []int64) {
	for _, seed := range c.Lineup(match) {
		ids = append(ids, c.Entrant(seed).ID)
	}
	return ids
}

func (c *cup) setTable(match int) *table {
	c.tables[match] = &table{
		match: match, room: c.roomOf(match), players: c.lineup(match), phase: room.Waiting,
		set: time.Now(), waiting: time.Now(), called: map[*accounts.Presence]bool{},
	}
	return c.tables[match]
}

// setTables calls each match that is due, once none of its players is engaged.
func (c *cup) setTables(engaged map[int64]bool) {
	if c.Paused || time.Now().Before(c.callsFrom) {
		return
	}
	for _, match := range c.Due() {
		if c.tables[match] == nil && !slices.ContainsFunc(c.lineup(match), func(id int64) bool { return engaged[id] }) {
			for _, id := range c.setTable(match).players {
				engaged[id] = true
			}
		}
	}
}

// clearTables keeps up with the rooms, and closes those that have no more to play.
func (d *Director) clearTables(c *cup, rooms map[string]room.Info) {
	for match, t := range c.tables {
		info, open := rooms[t.room]
		if open {
			t.seen = time.Now()
		}
		t.missing = d.Cluster != nil && t.open && !open && time.Since(t.seen) < missingTime
		if t.missing {
			continue
		}
		t.open, t.phase, t.lastResult = open, info.Phase, info.LastResult
		if info.Paused || d.Cluster != nil && c.awaits(match, info) {
			t.phase = room.Playing
		} else if !open {
			t.phase = room.Waiting
		}
		t.resting = t.resting && (t.phase == room.Playing || t.phase == room.Results)
		lineup := c.lineup(match)
		// A heat goes on when one of its players is dropped.
		goesOn := t.inPlay() && len(lineup) > 0 && !slices.ContainsFunc(lineup, func(id int64) bool { return !slices.Contains(t.players, id) })
		if t.resting && time.Since(t.ended) < resultsTime || goesOn || !c.Paused && slices.Equal(lineup, t.players) {
			continue
		}
		delete(c.tables, match)
		c.cleared[match] = time.Now()
		if t.open {
			d.Hub.Release(t.room, c.parting(match))
		}
	}
}

func (d *Director) openRoom(c *cup, t *table) error {
	options := c.Options
	options.Seats = len(t.players)
	err := d.Hub.Reserve(spec.Room{ID: c.ID, Name: t.room, Options: options, Rated: c.Rated, Tournament: c.Name}, t.players)
	t.open, t.seen = err == nil, time.Now()
	t.missing = t.open && d.Cluster != nil
	return err
}

// adoptRooms sets a table at each round that a restart has paused.
func (d *Director) adoptRooms() {
	for _, info := range d.Hub.Rooms() {
		if info.Tournament != "" && !d.adopt(info) {
			d.Hub.Release(info.Name, "This match is over.")
		}
	}
}

func (d *Director) adopt(info room.Info) bool {
	if c := d.kept(info.Tournament); c != nil {
		for _, match := range c.Due() {
			if c.roomOf(match) == info.Name {
				return d.openRoom(c, c.setTable(match)) == nil
			}
		}
	}
	return false
}
