package wsbridge

import (
	"cmp"
	"io"
	"net/http"
	"time"

	ics "github.com/arran4/golang-ical"

	"github.com/hovershell/hovershell/internal/people/accounts"
	"github.com/hovershell/hovershell/internal/play/tournament"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/text/plaintext"
)

const (
	// startsInCalendar is how many starts of a repeating tournament the feed has. Each is an
	// event of its own in UTC, so that no calendar needs the rules of a time zone.
	startsInCalendar = 8
	// eventLength is a guess, since a tournament ends with its last match.
	eventLength = time.Hour
)

func (b *Bridge) serveCalendar(w http.ResponseWriter, r *http.Request) {
	text, err := b.calendarFor(r)
	if err != nil {
		writeRefusal(w, err)
		return
	}
	w.Header().Set("Content-Type", "text/calendar; charset=utf-8")
	w.Header().Set("Cache-Control", "private, no-cache")
	_, _ = io.WriteString(w, text)
}

func (b *Bridge) calendarFor(r *http.Request) (string, error) {
	payer := b.arcade.Addresses.Guest(b.address(r), nil)
	if err := payer.Spend(request.Report); err != nil {
		return "", err
	}
	if b.arcade.Private {
		if _, err := b.identify(r); err != nil {
			return "", err
		}
	}
	return b.large(r, payer, func() (string, error) {
		events, err := b.arcade.Tournaments.Events(r.Context())
		return b.calendar(events, b.arrival(r)), err
	})
}

// calendar names no player, since a deletion could not reach a subscriber's copy.
func (b *Bridge) calendar(events []tournament.Event, from accounts.Arrival) string {
	server := cmp.Or(plaintext.Clean(b.arcade.Name), "Hovershell")
	calendar := ics.NewCalendarFor("Hovershell")
	calendar.SetName(server)
	calendar.SetXPublishedTTL("PT1H")
	for _, e := range events {
		command, link := b.arcade.Address.TournamentInvite(from, e.Name)
		for start, n := e.Schedule, 0; start.IsSet() && n < startsInCalendar; start, n = start.Next(start.At), n+1 {
			event := calendar.AddEvent(e.Name + "-" + start.Local.Format("20060102") + "@" + from.Host)
			event.SetDtStampTime(e.Changed)
			event.SetStartAt(start.At)
			event.SetEndAt(start.At.Add(eventLength))
			event.SetSummary(e.Name + " on " + server)
			event.SetDescription("A tournament: " + e.Summary + ".\nEnter with either of these:\n" + link + "\n" + command)
			event.SetURL(link)
		}
	}
	if len(events) == 0 { // a calendar must have a component
		utc := calendar.AddTimezone("UTC").AddStandard()
		utc.SetProperty(ics.ComponentPropertyDtStart, "19700101T000000")
		utc.SetProperty(ics.ComponentProperty(ics.PropertyTzoffsetfrom), "+0000")
		utc.SetProperty(ics.ComponentProperty(ics.PropertyTzoffsetto), "+0000")
	}
	return calendar.Serialize(ics.WithNewLineWindows)
}
