package tournament

import (
	"maps"
	"time"

	"golang.org/x/time/rate"

	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/room"
)

// An organiser's tournaments make so many announcements at once, and then one in each interval.
const announcedBurst, announcedEvery = 6, 30 * time.Minute

func (t *Live) opening() notices.Action { return notices.Action{Label: "open", Tournament: t.Name} }

// startsSoon also gives the hour, since a notice may be read late.
func (t *Live) startsSoon() string {
	return t.Name + " starts " + t.Schedule.Until(time.Now()) + ", at " + t.Schedule.InZone().Format("15:04 MST")
}

// remindEntrants tells each one that the start is near, also if they enter or connect late.
// However the organiser moves the start, that is at most once in [announcedEvery].
func (d *Director) remindEntrants(t *managed) {
	maps.DeleteFunc(t.reminded, func(_ int64, at time.Time) bool { return time.Since(at) >= announcedEvery })
	if left := time.Until(t.Schedule.At); t.State != bracket.Open || left <= 0 || left > remindTime || t.isSilenced() {
		return
	}
	if t.reminded == nil {
		t.reminded = map[int64]time.Time{}
	}
	present, _ := d.attendance(t)
	for _, id := range present {
		if _, told := t.reminded[id]; told {
			continue
		}
		t.reminded[id] = time.Now()
		n := notices.Notice{Kind: notices.Reminder, To: notices.AudienceOf(id), Text: t.startsSoon() + ". Stay online to play.", Action: t.opening()}
		if id != t.Organiser.ID { // nobody is shown a notice from themselves
			n.From = personOf(t.Organiser)
		}
		d.Notices.Post(n)
	}
}

// announceStart tells the webhook, and those online who have not entered.
func (d *Director) announceStart(t *managed) {
	if !d.mayAnnounce(t) {
		return
	}
	n := notices.Notice{
		Kind: notices.Upcoming, From: personOf(t.Organiser), Action: t.opening(), Link: "?tournament=" + t.Name, Official: t.Rated,
		Text: "The tournament " + t.startsSoon() + ": " + t.Game + " " + t.Mode + ".",
	}
	d.Notices.Post(n)
	n.To, n.To.Except = notices.Everyone, []string{t.Organiser.Name} // never empty, or it would be news again
	for _, e := range t.Entrants {
		n.To.Except = append(n.To.Except, e.Name)
	}
	d.Notices.Post(n)
}

func (d *Director) announceWinner(t *managed) {
	winner := t.Entrant(t.Winner())
	if winner.ID == 0 || winner.Dropped || !d.mayAnnounce(t) {
		return
	}
	d.Notices.Post(notices.Notice{
		Kind: notices.Winner, To: notices.Everyone, From: personOf(winner.Account), Action: t.opening(), Link: "?bracket=" + t.Name, Official: t.Rated,
		Text: winner.Name + " has won the tournament " + t.Name + ".",
	})
}

// mayAnnounce spends from the organiser's budget, since a tournament's name is their own text. A rated one is an admin's.
func (d *Director) mayAnnounce(t *managed) bool {
	if !t.mayPublicise() {
		return false
	}
	maps.DeleteFunc(d.announced, func(_ int64, budget *rate.Limiter) bool { return budget.Tokens() >= announcedBurst })
	if d.announced[t.Organiser.ID] == nil {
		d.announced[t.Organiser.ID] = rate.NewLimiter(rate.Every(announcedEvery), announcedBurst)
	}
	return t.Rated || d.announced[t.Organiser.ID].Allow()
}

func (t *managed) mayPublicise() bool { return !t.Unlisted && !t.isSilenced() }

// isSilenced reports whether the organiser is muted or banned.
func (t *managed) isSilenced() bool {
	organiser := t.organiserNow()
	return organiser.Muted || organiser.Banned
}

func personOf(a bracket.Account) room.Person { return room.Person{ID: a.ID, Name: a.Name, Bot: a.Bot} }
