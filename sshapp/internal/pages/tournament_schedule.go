package pages

import (
	"cmp"
	"slices"
	"time"

	"github.com/hovershell/hovershell/internal/play/schedule"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sshapp/internal/ui"
)

// scheduleRows are the part of a tournament's form that says when it starts.
type scheduleRows struct {
	at, zone *ui.Field
	every    string
	repeats  []string
	// was is the tournament that is being changed, or nil.
	was *protocol.Tournament
}

func newScheduleRows(t *protocol.Tournament) *scheduleRows {
	const longest = 40
	repeats := []string{"", "1d", "1w", "2w", "4w"}
	if !slices.Contains(repeats, t.GetEvery()) {
		repeats = append(repeats, t.Every)
	}
	return &scheduleRows{
		at: ui.NewField(startAs(t, schedule.LocalLayout), longest), zone: ui.NewField(cmp.Or(t.GetZone(), "UTC"), longest),
		every: t.GetEvery(), repeats: repeats, was: t,
	}
}

// startAs writes a tournament's start by the clocks of its zone, or is empty.
func startAs(t *protocol.Tournament, layout string) string {
	start, err := time.Parse(time.RFC3339, t.GetStartsAt())
	return ui.If(err == nil, start.Format(layout), "")
}

// nowOf is a tournament's state, for a list.
func nowOf(t *protocol.Tournament) string {
	if t.State == "open" && t.StartsAt != "" {
		return startAs(t, "2 Jan 15:04 -07:00")
	}
	return t.Progress
}

// rows has the zone and the repeat only once there is a time.
func (s *scheduleRows) rows() []ui.Row {
	starts := ui.Row{Label: "Starts", Field: s.at, Note: s.preview}
	if s.at.Value() == "" {
		return []ui.Row{starts}
	}
	return []ui.Row{
		starts,
		{Label: "Time zone", Field: s.zone, Note: func() string { return "(Region/City)" }},
		pick("Repeats", &s.every, func(every string) string { return ui.If(every == "", "no", "every "+every) }, "", s.repeats...),
	}
}

func (s *scheduleRows) preview() string {
	if when, err := s.read(); err == nil && when.IsSet() && when.At.After(time.Now()) {
		return "(" + when.Until(time.Now()) + ")"
	}
	return "(such as fri 17:00)"
}

func (s *scheduleRows) read() (schedule.Schedule, error) {
	at := s.at.Value()
	if at == "" {
		return schedule.Schedule{}, nil
	}
	if at == startAs(s.was, schedule.LocalLayout) && s.zone.Value() == s.was.GetZone() {
		at = s.was.StartsAt // with its seconds
	}
	return schedule.Parse(at, s.every, s.zone.Value(), time.Now())
}
