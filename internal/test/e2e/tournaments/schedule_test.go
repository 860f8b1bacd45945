package tournaments

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	ics "github.com/arran4/golang-ical"

	"github.com/hovershell/hovershell/internal/test/browser"
	"github.com/hovershell/hovershell/internal/test/host"
	"github.com/hovershell/hovershell/internal/test/terminal"
)

func fetch(t *testing.T, h *host.Host, path string) (status int, contentType, text string) {
	t.Helper()
	response, err := http.Get(h.URL(path))
	check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(t, err)
	return response.StatusCode, response.Header.Get("Content-Type"), string(body)
}

// calendarOf checks the feed's lines against RFC 5545, and returns it unfolded and parsed.
func calendarOf(t *testing.T, h *host.Host) (string, *ics.Calendar) {
	t.Helper()
	_, kind, text := fetch(t, h, "/events.ics")
	if kind != "text/calendar; charset=utf-8" || !strings.HasSuffix(text, "END:VCALENDAR\r\n") {
		t.Fatalf("the feed is %s:\n%s", kind, text)
	}
	for line := range strings.SplitSeq(text, "\r\n") {
		if len(line) > 75 || strings.ContainsAny(line, "\r\n") || !utf8.ValidString(line) {
			t.Errorf("the feed has the line %q", line)
		}
	}
	calendar, err := ics.ParseCalendar(strings.NewReader(text))
	check(t, err)
	if len(calendar.Components) == 0 {
		t.Error("the feed has no component")
	}
	return strings.ReplaceAll(text, "\r\n ", ""), calendar
}

func TestTheCalendarHasEachListedStart(t *testing.T) {
	t.Parallel()
	h := serve(t, "--name", `Zoë's; a,b\c ääääääääääää`)
	calendarOf(t, h)
	olga := person(t, h, "olga")
	// Eight starts that are eight weeks apart take in both changes of the clocks.
	run(t, olga, "tournament create cup --at fri 17:00 --every 8w --zone Europe/Berlin", "17:00 CE", "every 8 weeks", "/events.ics")
	run(t, olga, "tournament create --at=sat 9:00 hidden --unlisted", "Sat", "09:00 UTC")
	run(t, olga, "tournament create whenever")
	run(t, olga, "tournament set cup --zone America/New_York", "17:00 E", "every 8 weeks")
	run(t, olga, "tournament list", "Starts Fri")

	text, calendar := calendarOf(t, h)
	zone, err := time.LoadLocation("America/New_York")
	check(t, err)
	ids, offsets := map[string]bool{}, map[string]bool{}
	for _, event := range calendar.Events() {
		start, err := event.GetStartAt()
		check(t, err)
		ids[event.Id()], offsets[start.In(zone).Format("MST")] = true, true
		if got := start.In(zone).Format("Mon 15:04"); got != "Fri 17:00" || !event.HasProperty(ics.ComponentPropertyDtstamp) {
			t.Errorf("an event is at %s:\n%s", got, text)
		}
	}
	if len(ids) != 8 || len(offsets) != 2 || !strings.Contains(text, `SUMMARY:cup on Zoë's\; a\,b\\c ää`) || !strings.Contains(text, "URL:"+h.URL("/?tournament=cup")) {
		t.Errorf("the feed is:\n%s", text)
	}
	for _, secret := range []string{"hidden", "whenever", "olga"} {
		if strings.Contains(text, secret) {
			t.Errorf("the feed has %q", secret)
		}
	}

	run(t, olga, "tournament set cup --at off", "Its organiser starts it")
	if _, calendar := calendarOf(t, h); len(calendar.Events()) > 0 {
		t.Error("the feed has a tournament with no time")
	}
}

func TestAPrivateServerHasNoCalendar(t *testing.T) {
	t.Parallel()
	h, boss := serveWithAdmin(t, "--private")
	printed := run(t, boss, "tournament create cup --at tomorrow 17:00", "Starts")
	if status, _, text := fetch(t, h, "/events.ics"); status != http.StatusForbidden || strings.Contains(text, "cup") || strings.Contains(printed, ".ics") {
		t.Errorf("a stranger gets %d %s, and the organiser:\n%s", status, text, printed)
	}
}

func TestAPhoneSchedulesACupThatTooFewComeTo(t *testing.T) {
	t.Parallel()
	h, admin := serveWithAdmin(t)
	olga := organise(t, h, browser.Options{Phone: true})
	olga.WaitText("#calendar-url", h.URL("/events.ics"))
	day := time.Now().AddDate(0, 0, 3).Format(time.DateOnly)
	olga.Choose("#organise-at", day+"T17:00")
	olga.Fill("#organise-zone", "Asia/Tokyo")
	olga.Choose("#organise-every", "1w")
	olga.Click("#organise-open")
	olga.WaitText("#tournament-when", "17:00 JST", "every week", "By your clock")
	olga.Click("#order-enter")
	olga.WaitText("#tournament-note", "Be online at the start")
	olga.Click("#order-set")
	olga.Choose("#change-best-of", "3")
	olga.Click("#change-use")
	olga.WaitText("#tournament-summary", "best of 3")
	if cup := shown(t, h); cup.StartsAt != day+"T17:00:00+09:00" || cup.Every != "1w" || cup.Zone != "Asia/Tokyo" {
		t.Errorf("another option changed the schedule: %v", cup)
	}

	ada := person(t, h, "ada")
	run(t, ada, "tournament enter cup", "You have entered", "tournament play cup")
	olga.WaitText("#chart", "ada")
	startSoon(t, admin)
	olga.WaitText("#scores", "olga")
	late := ada.Open(t, "tournament watch cup")
	late.WaitFor("Too few came", "Play in the open room", "every week")
	late.Type("\r")
	olga.WaitText("#scores", "ada")
}

// startSoon moves the start to a few seconds from now, or more if a busy machine takes that long to ask.
func startSoon(t *testing.T, admin terminal.SSH) {
	for wait := 2 * time.Second; ; wait *= 2 {
		result := admin.Run(t, "tournament set cup --at "+time.Now().Add(wait).Format(time.RFC3339))
		if result.Code == 0 {
			return
		}
		if !strings.Contains(result.Stderr, "has passed") {
			t.Fatalf("%+v", result)
		}
	}
}
