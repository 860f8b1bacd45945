// Package schedule says when something starts and how often it repeats, by the clocks of a
// named time zone. It has no clock of its own, and knows nothing of what is scheduled.
package schedule

import (
	"fmt"
	"sync"
	"time"
	_ "time/tzdata" // the container and Windows have no zone files
)

const day = 24 * time.Hour

// A Schedule is the next start of something. Its zero value is none. It is stored as JSON.
type Schedule struct {
	At time.Time `json:"at,omitzero"`
	// Local is the date and time that were asked for, written as if the zone were UTC. Where
	// the clocks skip that time, At is later, and the next start is at this time again.
	Local time.Time `json:"local,omitzero"`
	Zone  string    `json:"zone,omitzero"`
	// Days is the time between two starts, or zero if there is only one.
	Days int `json:"days,omitzero"`
}

// IsSet reports whether there is a start.
func (s Schedule) IsSet() bool { return s.Zone != "" }

// Next returns the first later start that is after a time, or none.
func (s Schedule) Next(after time.Time) Schedule {
	if s.Days == 0 {
		return Schedule{}
	}
	for {
		s.Local = s.Local.AddDate(0, 0, s.Days)
		s.At = instant(s.Local, s.location())
		if s.At.After(after) {
			return s
		}
	}
}

// instant returns when a zone's clocks show a time. As in RFC 5545, a time that they show twice
// is the first, and one that they skip has the offset from before. [time.Date] promises neither.
func instant(local time.Time, zone *time.Location) time.Time {
	withOffsetAt := func(t time.Time) time.Time {
		_, offset := t.In(zone).Zone()
		return local.Add(-time.Duration(offset) * time.Second)
	}
	before, after := withOffsetAt(local.Add(-day)), withOffsetAt(local.Add(day))
	if !localOf(before, zone).Equal(local) && localOf(after, zone).Equal(local) {
		return after
	}
	return before
}

// localOf returns what a zone's clocks show, as a time in UTC.
func localOf(t time.Time, zone *time.Location) time.Time {
	_, offset := t.In(zone).Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

// zones has those that were read, by name.
var zones sync.Map

func (s Schedule) location() *time.Location {
	if zone, found := zones.Load(s.Zone); found {
		return zone.(*time.Location)
	}
	zone, err := time.LoadLocation(s.Zone)
	if err != nil {
		zone = time.UTC // only a host's newer zone files had it
	}
	zones.Store(s.Zone, zone)
	return zone
}

// InZone returns the start with the offset of its zone.
func (s Schedule) InZone() time.Time { return s.At.In(s.location()) }

// Start is such as "Fri 8 Jan 17:00 CET".
func (s Schedule) Start() string { return s.InZone().Format("Mon 2 Jan 15:04 MST") }

// Every is the time between starts as it is typed, such as "1w", or empty.
func (s Schedule) Every() string {
	switch {
	case s.Days == 0:
		return ""
	case s.Days%7 == 0:
		return fmt.Sprint(s.Days/7, "w")
	}
	return fmt.Sprint(s.Days, "d")
}

// Repeats is such as "every week", or empty.
func (s Schedule) Repeats() string {
	count, unit := s.Days, "day"
	if count%7 == 0 {
		count, unit = count/7, "week"
	}
	switch count {
	case 0:
		return ""
	case 1:
		return "every " + unit
	}
	return fmt.Sprintf("every %d %ss", count, unit)
}

// Until is such as "in 3 hours", to the nearest whole unit, or "now".
func (s Schedule) Until(now time.Time) string {
	switch left := s.At.Sub(now); {
	case left <= 0:
		return "now"
	case left < 90*time.Second:
		return "in a minute"
	case left < 2*time.Hour:
		return fmt.Sprintf("in %d minutes", left.Round(time.Minute)/time.Minute)
	case left < 2*day:
		return fmt.Sprintf("in %d hours", left.Round(time.Hour)/time.Hour)
	default:
		return fmt.Sprintf("in %d days", left.Round(day)/day)
	}
}
