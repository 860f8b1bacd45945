package tournament

import (
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// resultsTime is how long a room stays open after its last round.
const resultsTime = 6 * time.Second

func (t *managed) activate(match int) *ActiveMatch {
	t.Active[match] = &ActiveMatch{
		Match: match, Room: t.roomOf(match), Players: t.lineup(match), Phase: room.Waiting,
		CalledAt: time.Now(), watch: roomWatch{waitingSince: time.Now()},
	}
	return t.Active[match]
}

// callMatches activates each match that is due, once none of its players is engaged.
func (t *managed) callMatches(engaged map[int64]bool) {
	if t.Paused || time.Now().Before(t.callsFrom) {
		return
	}
	for _, match := range t.Due() {
		if t.Active[match] == nil && !slices.ContainsFunc(t.lineup(match), func(id int64) bool { return engaged[id] }) {
			for _, id := range t.activate(match).Players {
				engaged[id] = true
			}
		}
	}
}

// resume returns the active match, which may have been called before the director's start, or nil.
func (t *managed) resume(match int) *ActiveMatch {
	if _, closed := t.closedAt[match]; t.Active[match] == nil && !closed && slices.Contains(t.Due(), match) {
		t.activate(match)
	}
	return t.Active[match]
}

// closeMatches keeps up with the rooms, and closes those that have no more to play.
func (d *Director) closeMatches(t *managed, rooms map[string]room.Info) {
	for match, active := range t.Active {
		d.observeRoom(t, active, rooms)
		lineup := t.lineup(match)
		switch {
		case active.watch.missing:
		case active.ShowsResults && time.Since(active.Ended) < resultsTime:
		case active.inPlay() && active.has(lineup): // a heat goes on when one of its players is dropped
		case !t.Paused && slices.Equal(lineup, active.Players):
		default:
			delete(t.Active, match)
			if active.Open {
				d.Hub.Release(active.Room, t.closingReason(match))
			}
			t.closedAt[match] = time.Now()
		}
	}
}

func (d *Director) observeRoom(t *managed, active *ActiveMatch, rooms map[string]room.Info) {
	info, listed := rooms[active.Room]
	if listed {
		active.watch.listedAt = time.Now()
	}
	active.watch.missing = active.Open && !listed && time.Since(active.watch.listedAt) < d.lag.Missing
	if active.watch.missing {
		return
	}
	active.Open, active.Phase, active.watch.lastResult = listed, info.Phase, info.LastResult
	resultIsLate := d.lag.Results && info.LastResult != 0 && !slices.Contains(t.Matches[active.Match].Heard, info.LastResult)
	if info.Paused || resultIsLate {
		active.Phase = room.Playing
	} else if !listed {
		active.Phase = room.Waiting
	}
	active.ShowsResults = active.ShowsResults && (active.Phase == room.Playing || active.Phase == room.Results)
}

func (d *Director) openRoom(t *managed, active *ActiveMatch) error {
	options := t.Options
	options.Seats = len(active.Players)
	err := d.Hub.Reserve(spec.Room{ID: t.ID, Name: active.Room, Options: options, Rated: t.Rated, Tournament: t.Name}, active.Players)
	active.Open, active.watch.listedAt = err == nil, time.Now()
	active.watch.missing = active.Open && d.lag.Missing > 0
	return err
}

// sweepRooms takes up each room that is from before the director's start, and closes each that has no match.
func (d *Director) sweepRooms(rooms map[string]room.Info) {
	for name, info := range rooms {
		t, match := d.kept(info.Tournament), -1
		if t != nil {
			match = t.matchIn(name)
		}
		switch {
		case match < 0:
			d.Hub.Release(name, "This match is over.")
		case t.Active[match] != nil:
		case t.resume(match) == nil:
			d.Hub.Release(name, t.closingReason(match))
		default:
			_ = d.openRoom(t, t.Active[match]) // it is open already, and is only told who may sit
		}
	}
}
