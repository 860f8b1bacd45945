package progress

import (
	"fmt"

	"github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
)

// Days is the latest run of days on each of which a player has played, and the length of their longest.
type Days struct {
	First   round.Day `json:"first,omitzero"`
	Last    round.Day `json:"last,omitzero"`
	Longest int       `json:"longest,omitzero"`
}

func (d Days) length() int {
	if d.Last == 0 {
		return 0
	}
	return int(d.Last-d.First) + 1
}

// join takes its runs in either order, since a result may be stored late.
func (d Days) join(other Days) Days {
	if other.Last > d.Last {
		d, other = other, d
	}
	if other.Last != 0 && other.Last+1 >= d.First {
		d.First = min(d.First, other.First)
	}
	d.Longest = max(d.Longest, other.Longest, d.length())
	return d
}

// A Streak is [Days] as seen on one day.
type Streak struct {
	// Days is 0 once a whole day has passed with no round.
	Days    int `json:"days"`
	Longest int `json:"longest"`
	// Today means that today is one of the Days.
	Today bool `json:"today"`
}

// On returns the streak on a day.
func (d Days) On(today round.Day) Streak {
	if d.Last+1 < today {
		return Streak{Longest: d.Longest}
	}
	return Streak{Days: d.length(), Longest: d.Longest, Today: d.Last >= today}
}

// String says how the streak stands, and how to keep it.
func (s Streak) String() string {
	text := "Streak: " + spec.Count(s.Days, "day")
	if s.Days == 0 {
		text = "No streak"
	}
	if s.Longest > s.Days {
		text += fmt.Sprintf(" (longest %d)", s.Longest)
	}
	switch {
	case s.Days == 0:
		return text + ". Play a round to start one."
	case s.Today:
		return text + ". Play tomorrow to keep it."
	}
	return text + ". Play today to keep it."
}
