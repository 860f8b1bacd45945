package tournament_test

import (
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/protocol"
)

func (c *club) say(name, line string) {
	c.t.Helper()
	site.Must(c.t, request.Say.Do(c.t.Context(), c.player(name), &protocol.Say{Text: line}))
}

func (c *club) events() string {
	events, err := c.Tournaments.Events(c.t.Context())
	site.Must(c.t, err)
	var names []string
	for _, e := range events {
		names = append(names, e.Name)
	}
	return strings.Join(names, " ")
}

func TestAPlayerCannotTakeOverTheNextEvent(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		create := func(by, name string, wait time.Duration) {
			plan := cupIn(t, wait, "1d")
			plan.Name = name
			site.Must(t, request.CreateTournament.Do(t.Context(), c.player(by), plan))
		}
		next := func(viewer string) string {
			c.pass(6 * time.Second)
			shown, err := request.GetActivity.Ask(t.Context(), c.player(viewer), &protocol.GetActivity{})
			site.Must(t, err)
			return shown.NextEvent.Action.Tournament
		}
		create("pest", "rude", time.Hour)
		create("olga", "cup", 2*time.Hour)
		c.say("ada", "/ignore pest")
		site.Want(t, "for anyone", next("bo"), "rude")
		site.Want(t, "for one who ignores", next("ada"), "cup")
		c.say("boss", "/mute pest")
		site.Want(t, "after a mute", next("bo"), "cup")
		create("boss", "friday", 3*time.Hour)
		site.Want(t, "with an admin's", next("bo"), "friday")
		c.pass(time.Minute)
		site.Want(t, "the calendar", c.events(), "cup friday")
	})
}

func TestAMovingStartRemindsOnceAndNobodyWhoIgnoresItsOrganiser(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.create(cupIn(t, time.Hour, ""), "ada", "bo", "olga")
		c.say("bo", "/ignore olga")
		for i := range 6 {
			site.Must(t, request.ChangeTournament.Do(t.Context(), c.player("olga"), cupIn(t, []time.Duration{5 * time.Minute, time.Hour}[i%2], "")))
			c.pass(time.Second)
		}
		for name, want := range map[string]int{"ada": 1, "olga": 1, "bo": 0} {
			site.Want(t, name+"'s reminders", strings.Count(c.told[c.here[name]], "Stay online"), want)
		}
	})
}

func TestAPausedSeriesPromisesNoStartAndOutlastsBeingIdle(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		plan := cupIn(t, time.Minute, "1w")
		c.start(plan, "ada", "bo")
		site.Must(t, c.order("olga", "pause", 0))
		c.downUntil(time.Now().Add(2 * time.Hour))
		c.pass(time.Second)
		site.Want(t, "events while it is paused", c.events(), "")
		site.Want(t, "what it says", c.cup().When, "The next opens when this one is over.")
		c.downUntil(time.Now().Add(31 * 24 * time.Hour))
		c.pass(time.Second)
		c.downUntil(time.Now().Add(time.Hour))
		c.pass(time.Second)
		c.wantStart(plan.Schedule.At.Add(5 * week))
	})
}
