package room

import "time"

// A Kill is a death, as it should be stored.
type Kill struct {
	// Match and Seq identify the kill.
	Match  int64
	Seq    int
	Time   time.Time
	Game   string
	Listed bool
	// Killer is nil if nobody gets the kill.
	Killer *Person
	Victim Person
}

// A Result is a round that has ended, as it should be stored.
type Result struct {
	Match int64
	Room  Info
	// Finished is false for a round that was cut short, which nobody wins.
	Finished       bool
	Started, Ended time.Time
	Standings      []Standing
}

// A Standing is one player's part in a [Result].
type Standing struct {
	Party
	Points, Kills, Deaths int
	// Place counts from 1. Those who left come last.
	Place     int
	Won, Left bool
}

func (r *room) countKill(killer, victim *player) {
	r.tally.kills++
	kill := Kill{Match: r.tally.id, Seq: r.tally.kills, Time: time.Now(), Game: r.game.Name, Listed: r.listed, Victim: victim.Person}
	event := Event{Kind: Killed, Time: kill.Time, To: victim.party()}
	victim.entry.Deaths++
	if killer != nil && killer != victim {
		killer.entry.Kills++
		event.From = killer.party()
		kill.Killer = &event.From.Person
	}
	r.hub.config.OnKill(kill)
	r.broadcast(event)
}

func (r *room) result(finished bool) Result {
	result := Result{Match: r.tally.id, Room: r.info(), Finished: finished, Started: r.tally.started, Ended: time.Now()}
	for _, e := range r.tally.entries {
		if cameLate := e.ticks < r.tally.ticks; !cameLate || !e.barelyPlayed(r) {
			result.Standings = append(result.Standings, e.Standing)
		}
	}
	return result
}
