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
	r.Store.RecordResult(result.Round, result.ShowRatings)
}

func party(person room.Person) store.Party {
	return store.Party{ID: max(person.ID, 0), Bot: person.Bot}
}
