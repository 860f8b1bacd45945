package arcade

import (
	"github.com/hovershell/hovershell/room"
	"github.com/hovershell/hovershell/store"
)

// A Recorder passes what rooms report to the store's queue.
type Recorder struct{ Store *store.Store }

// Kill is for [room.Config.OnKill].
func (r Recorder) Kill(kill room.Kill) {
	record := store.Kill{Match: kill.Match, Seq: kill.Seq, Time: kill.Time, Game: kill.Game, Public: kill.Listed, Victim: party(kill.Victim)}
	if kill.Killer != nil {
		record.Killer = new(party(*kill.Killer))
	}
	r.Store.RecordKill(record)
}

// Result is for [room.Config.OnResult].
func (r Recorder) Result(result room.Result) {
	info := result.Room
	match := store.Match{
		ID: result.Match, Game: info.Game.Name, Mode: info.Mode.Name, Map: info.Map, Public: info.Listed,
		Finished: result.Finished, Started: result.Started, Ended: result.Ended,
	}
	for _, s := range result.Standings {
		match.Players = append(match.Players, store.Entry{
			Party: party(s.Person), Team: int(s.Team), Points: s.Points, Kills: s.Kills, Deaths: s.Deaths,
			Place: s.Place, Won: s.Won, Left: s.Left,
		})
	}
	r.Store.RecordMatch(match)
}

func party(person room.Person) store.Party {
	return store.Party{ID: max(person.ID, 0), Bot: person.Bot}
}
