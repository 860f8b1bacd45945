package schedule

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"github.com/hovershell/hovershell/internal/text/duration"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

const (
	// Off is typed for no start, or no repeat.
	Off = "off"
	// LocalLayout writes [Schedule.Local] as [Parse] reads it.
	LocalLayout = "2006-01-02 15:04"

	maxAhead = 366 * day
	maxDays  = 8 * 7
)

// zoneName leaves out names such as EST, which ignore daylight saving, and a host's own files.
var zoneName = regexp.MustCompile(`^(UTC|[A-Z][A-Za-z]{1,15}(/[A-Z][A-Za-z0-9_+-]{1,20}){1,2})$`)

// Parse reads a start, the time between starts and a zone, as people type them. Any may be
// empty, and the zone is then UTC. A start that names no date is the first after now.
func Parse(at, every, zone string, now time.Time) (Schedule, error) {
	at, every = strings.Join(strings.Fields(strings.Trim(at, `"' `)), " "), strings.TrimSpace(every)
	s := Schedule{Zone: cmp.Or(strings.TrimSpace(zone), "UTC")}
	if every != "" && every != Off {
		length, err := duration.Parse(every)
		if err != nil || length < day || length > maxDays*day || length%day != 0 {
			return Schedule{}, refusal.New("bad_option", "It can repeat after whole days or weeks, from 1d to %dw, not %.32q.", maxDays/7, every)
		}
		s.Days = int(length / day)
	}
	if at == "" || at == Off {
		if s.Days != 0 {
			return Schedule{}, refusal.New("bad_option", "It can repeat only if it has a time to start at, such as fri 17:00.")
		}
		return Schedule{}, nil
	}
	if strings.EqualFold(s.Zone, "UTC") {
		s.Zone = "UTC"
	}
	location, err := time.LoadLocation(s.Zone)
	if err != nil || !zoneName.MatchString(s.Zone) {
		return Schedule{}, refusal.New("bad_option", "There is no time zone %.40q. Give a region and a city, such as Europe/Berlin or America/New_York, or UTC.", s.Zone)
	}
	if exact, err := time.Parse(time.RFC3339, strings.ToUpper(strings.Replace(at, " ", "T", 1))); err == nil {
		s.At = exact.UTC().Truncate(time.Second)
		s.Local = localOf(s.At, location)
		return s, nil
	}
	local, ok := parseLocal(strings.ToLower(at), now, location)
	if !ok {
		return Schedule{}, refusal.New("bad_option", "%.40q is not a time such as fri 17:00, tomorrow 9:30, 2030-01-31 17:00 or 2030-01-31T17:00:00Z.", at)
	}
	s.At, s.Local = instant(local, location), local
	return s, nil
}

func parseLocal(text string, now time.Time, zone *time.Location) (_ time.Time, ok bool) {
	for _, layout := range []string{LocalLayout, "2006-01-02 15:04:05", "2006-01-02t15:04", "2006-01-02t15:04:05"} {
		if local, err := time.Parse(layout, text); err == nil {
			return local.Truncate(time.Second), true
		}
	}
	name, hour, named := strings.Cut(text, " ")
	if !named {
		name, hour = "", text
	}
	clock, err := time.Parse("15:04", hour)
	if err != nil {
		return time.Time{}, false
	}
	today := localOf(now, zone).Truncate(day).Add(time.Duration(clock.Hour())*time.Hour + time.Duration(clock.Minute())*time.Minute)
	switch name {
	case "today":
		return today, true
	case "tomorrow":
		return today.Add(day), true
	}
	for ahead := range 8 {
		local := today.AddDate(0, 0, ahead)
		onDay := !named || len(name) >= 3 && strings.HasPrefix(strings.ToLower(local.Weekday().String()), name)
		if onDay && instant(local, zone).After(now) {
			return local, true
		}
	}
	return time.Time{}, false
}

// CheckAhead refuses a start that has passed, or is too far off.
func (s Schedule) CheckAhead(now time.Time) error {
	switch {
	case !s.IsSet():
	case !s.At.After(now):
		return refusal.New("bad_option", "That time has passed: it is now %s.", now.In(s.location()).Format(LocalLayout+" MST"))
	case s.At.Sub(now) > maxAhead:
		return refusal.New("bad_option", "A start can be at most a year ahead.")
	}
	return nil
}
