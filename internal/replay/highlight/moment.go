// Package highlight finds the best moment of a recording of any game, and draws it. It does not
// know where recordings come from, or who may see them.
package highlight

import (
	"fmt"
	"time"

	"github.com/hovershell/hovershell/internal/preview/picture"
	"github.com/hovershell/hovershell/internal/replay/recording"
)

const (
	// Length is that of a moment, unless the round is shorter.
	Length = 5 * time.Second
	// A moment's kills lie within killSpan, and it goes on for aftermath after the last.
	killSpan  = 3 * time.Second
	aftermath = time.Second
	// mostCounted bounds the kills that are weighed together.
	mostCounted = 16
)

// A Moment is some frames of a recording.
type Moment struct {
	// It runs from the frame From to just before Until. Peak is the one frame that shows it best.
	From, Peak, Until int
	// Kills are all by one player. A moment with none is the end of the round.
	Kills []recording.Kill
}

// Best returns the few seconds in which one player's kills are worth most. Of equals it takes
// the latest, which is nearest to deciding the round.
func Best(r *recording.Recording) Moment {
	frames := func(d time.Duration) int { return int(d * time.Duration(r.TickRate) / time.Second) }
	players := make([]recording.Player, len(r.Players)+1)
	for _, p := range r.Players {
		players[p.Number] = p
	}
	best, bestWorth := Moment{Peak: r.Frames - 1, Until: r.Frames}, 0
	for i, last := range r.Kills {
		var kills []recording.Kill
		total := 0
		for _, k := range r.Kills[max(i+1-mostCounted, 0) : i+1] {
			if k.Killer == last.Killer && k.Killer != 0 && k.Killer != k.Victim && last.Frame-k.Frame <= frames(killSpan) {
				kills, total = append(kills, k), total+worth(k, players[k.Killer], players[k.Victim])
			}
		}
		if total >= max(bestWorth, 1) && kills[len(kills)-1] == last {
			best, bestWorth = Moment{Peak: min(last.Frame+frames(time.Second/8), r.Frames-1), Until: min(last.Frame+frames(aftermath), r.Frames), Kills: kills}, total
		}
	}
	best.From = max(best.Until-frames(Length), 0)
	best.Until = min(best.From+frames(Length), r.Frames)
	return best
}

// worth puts any kill by a person ahead of a built-in bot's double: people share their own play.
func worth(k recording.Kill, killer, victim recording.Player) int {
	points := 4
	if k.Bounced {
		points += 2
	}
	if killer.Won {
		points++
	}
	if !victim.BuiltIn {
		points++
	}
	if !killer.BuiltIn {
		points *= 5
	}
	return points
}

// Name is what a player is called in a picture, whose font lacks some scripts.
func Name(p *recording.Player) string { return picture.Legible(p.Name, fmt.Sprint("player ", p.Seat)) }

// caption says in a few words what happens.
func (m Moment) caption(r *recording.Recording) string {
	if len(m.Kills) == 0 {
		if len(r.Players) > 0 && r.Players[0].Won && !r.Mode.Teams {
			return Name(&r.Players[0]) + " wins"
		}
		return "The finish"
	}
	kill := m.Kills[0]
	killer, victim := Name(r.Player(kill.Killer)), Name(r.Player(kill.Victim))
	switch {
	case len(m.Kills) > 1:
		return fmt.Sprintf("%s gets %d in a row", killer, len(m.Kills))
	case kill.Bounced:
		return killer + " gets " + victim + " off the wall"
	}
	return killer + " gets " + victim
}
