package schedule_test

import (
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/schedule"
)

// now is a Wednesday, and already Thursday in Auckland.
var now = time.Date(2027, 3, 17, 12, 0, 0, 0, time.UTC)

func parse(t *testing.T, at, every, zone string) schedule.Schedule {
	t.Helper()
	s, err := schedule.Parse(at, every, zone, now)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestATimeIsReadByTheClocksOfItsZone(t *testing.T) {
	for _, c := range [][3]string{
		{"fri 17:00", "", "2027-03-19T17:00:00Z"},
		{`"Friday  9:05"`, "Europe/Berlin", "2027-03-19T09:05:00+01:00"},
		{"wed 12:00", "utc", "2027-03-24T12:00:00Z"},
		{"wed 12:01", "", "2027-03-17T12:01:00Z"},
		{"wed 23:00", "Pacific/Auckland", "2027-03-24T23:00:00+13:00"},
		{"8:00", "", "2027-03-18T08:00:00Z"},
		{"tomorrow 17:00", "Pacific/Auckland", "2027-03-19T17:00:00+13:00"},
		{"today 17:00", "America/Argentina/Buenos_Aires", "2027-03-17T17:00:00-03:00"},
		{"2027-07-01 17:00", "Europe/Berlin", "2027-07-01T17:00:00+02:00"},
		{"2027-07-01T17:00", "Asia/Kolkata", "2027-07-01T17:00:00+05:30"},
		{"2027-07-01t17:00:30.5z", "Europe/Berlin", "2027-07-01T19:00:30+02:00"},
		{"2027-07-01 17:00:00-04:00", "", "2027-07-01T21:00:00Z"},
	} {
		if got := parse(t, c[0], "", c[1]).InZone().Format(time.RFC3339); got != c[2] {
			t.Errorf("%s in %q is %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestARepeatKeepsItsHourAcrossDaylightSaving(t *testing.T) {
	for _, c := range []struct{ at, every, zone, want string }{
		{"fri 17:00", "1w", "Europe/Berlin", "03-19 17:00+01 03-26 17:00+01 04-02 17:00+02"},
		{"2027-03-27 02:30", "1d", "Europe/Berlin", "03-27 02:30+01 03-28 03:30+02 03-29 02:30+02"},
		{"2027-03-28 02:30", "7d", "Europe/Berlin", "03-28 03:30+02 04-04 02:30+02 04-11 02:30+02"},
		{"2027-10-30 02:30", "24h", "Europe/Berlin", "10-30 02:30+02 10-31 02:30+02 11-01 02:30+01"},
		{"2027-11-06 01:30", "1d", "America/New_York", "11-06 01:30-04 11-07 01:30-04 11-08 01:30-05"},
		{"2028-03-11 02:30", "1d", "America/New_York", "03-11 02:30-05 03-12 03:30-04 03-13 02:30-04"},
		{"2027-09-04 00:00", "1d", "America/Santiago", "09-04 00:00-04 09-05 01:00-03 09-06 00:00-03"},
		{"2027-03-26T16:00:00Z", "2w", "Europe/Berlin", "03-26 17:00+01 04-09 17:00+02 04-23 17:00+02"},
	} {
		var got []string
		for s := parse(t, c.at, c.every, c.zone); len(got) < 3; s = s.Next(s.At) {
			got = append(got, s.InZone().Format("01-02 15:04-07"))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s every %s in %s: %s, want %s", c.at, c.every, c.zone, got, c.want)
		}
	}
	if got := parse(t, "fri 17:00", "1w", "Europe/Berlin").Next(now.AddDate(0, 0, 100)).Start(); got != "Fri 25 Jun 17:00 CEST" {
		t.Errorf("after 100 days the next is %s", got)
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	for _, c := range [][4]string{
		{"soon", "", "", `"soon" is not a time`},
		{"fri", "", "", "is not a time"},
		{"fri 25:00", "", "", "is not a time"},
		{"t 17:00", "", "", "is not a time"},
		{"2027-02-30 17:00", "", "", "is not a time"},
		{"today 11:00", "", "", "has passed: it is now 2027-03-17 12:00 UTC"},
		{"0001-01-01T00:00:00Z", "1w", "", "has passed"},
		{"2029-01-01 17:00", "", "", "a year ahead"},
		{"17:00", "36h", "", "whole days or weeks"},
		{"17:00", "-1w", "", "whole days or weeks"},
		{"17:00", "9w", "", "from 1d to 8w"},
		{"", "1w", "", "only if it has a time"},
		{"17:00", "", "Mars/Olympus", `no time zone "Mars/Olympus"`},
		{"17:00", "", "Local", "no time zone"},
		{"17:00", "", "EST", "no time zone"},
		{"17:00", "", "../UTC", "no time zone"},
	} {
		s, err := schedule.Parse(c[0], c[1], c[2], now)
		if err == nil {
			err = s.CheckAhead(now)
		}
		if err == nil || !strings.Contains(err.Error(), c[3]) {
			t.Errorf("%q: %v, want %q", c[:3], err, c[3])
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("fri 17:00", "1w", "Europe/Berlin")
	f.Add("2027-03-28T02:30:00+01:00", "3d", "")
	f.Fuzz(func(t *testing.T, at, every, zone string) {
		s, err := schedule.Parse(at, every, zone, now)
		if err != nil || !s.IsSet() || s.CheckAhead(now) != nil {
			return
		}
		again := parse(t, s.InZone().Format(time.RFC3339), s.Every(), s.Zone)
		if !again.At.Equal(s.At) || again.Days != s.Days {
			t.Errorf("%+v is read back as %+v", s, again)
		}
		if gap := s.Next(s.At).At.Sub(s.At) - time.Duration(s.Days)*24*time.Hour; s.Days != 0 && gap.Abs() > 2*time.Hour {
			t.Errorf("the next after %+v is %v off", s, gap)
		}
	})
}
