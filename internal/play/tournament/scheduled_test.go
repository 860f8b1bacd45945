package tournament_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/schedule"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
)

// cupIn is a plan that starts after a while.
func cupIn(t *testing.T, wait time.Duration, every string) bracket.Plan {
	t.Helper()
	when, err := schedule.Parse(time.Now().Add(wait).Format(time.RFC3339), every, "Europe/Berlin", time.Now())
	site.Must(t, err)
	return bracket.Plan{Name: "cup", Schedule: when}
}

// downUntil crashes the server, and starts it again at a time.
func (c *club) downUntil(back time.Time) {
	c.crash()
	<-time.After(time.Until(back))
	c.open()
}

func (c *club) entrants() (names []string) {
	for _, e := range c.cup().Entrants {
		names = append(names, e.Name)
	}
	slices.Sort(names)
	return names
}

func (c *club) wantStart(want time.Time) {
	c.t.Helper()
	shown := c.cup()
	if got, _ := time.Parse(time.RFC3339, shown.StartsAt); shown.State != "open" || !got.Equal(want) || len(shown.Entrants) > 0 {
		c.t.Fatalf("want it open and empty for %v, but it is %v", want, shown)
	}
}

func (c *club) listed(name string) bool {
	return slices.ContainsFunc(c.Hub.Rooms(), func(info room.Info) bool { return info.Name == name && info.Listed })
}

const week = 7 * 24 * time.Hour

func TestAScheduledCupStartsByItselfWithThoseWhoCameAndIsRepeated(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		plan := cupIn(t, time.Minute, "1w")
		c.create(plan, "ada", "bo", "cy")
		c.disconnect("cy")
		c.disconnect("olga")
		c.strong["ada"] = true
		c.pass(59 * time.Second)
		if next := c.Tournaments.NextEvents(t.Context())[0]; c.cup().State != "open" || next.Line() != "cup starts in a minute, Sat 1 Jan 01:01 CET" {
			t.Fatalf("a second early it is %s, and the next event is %q", c.cup().State, next.Line())
		}
		c.pass(2 * time.Second)
		if got := c.entrants(); c.cup().State != "running" || !slices.Equal(got, []string{"ada", "bo"}) {
			t.Fatalf("at its time it is %s, with %v", c.cup().State, got)
		}
		c.finish()
		if c.results() != "ada wins" || !strings.HasPrefix(c.cup().When, "The next starts Sat 8 Jan 01:01 CET") {
			t.Errorf("it ended with %q, and says %q", c.results(), c.cup().When)
		}
		if err := request.CreateTournament.Do(t.Context(), c.player("olga"), cup); err == nil {
			t.Error("its name was free before the next had opened")
		}
		c.downUntil(time.Now().Add(time.Hour))
		site.Must(t, c.Store.Prune(t.Context(), time.Minute))
		c.downUntil(time.Now())
		c.pass(time.Second)
		c.wantStart(plan.Schedule.At.Add(week))

		site.Must(t, c.order("olga", "cancel", 0))
		c.downUntil(time.Now().Add(time.Hour))
		c.pass(time.Second)
		if events, _ := c.Tournaments.Events(t.Context()); len(events) > 0 || !c.cup().Cancelled {
			t.Errorf("after it was cancelled there is %v", events)
		}
	})
}

func TestTooFewEntrantsGetAnOpenRoom(t *testing.T) {
	for _, every := range []string{"", "1w"} {
		inClub(t, func(t *testing.T, c *club) {
			plan := cupIn(t, 10*time.Second, every)
			site.Must(t, c.player("dee").Join(room.Request{Room: "cup"}))
			c.create(plan, "ada", "bo")
			c.disconnect("bo")
			c.pass(11 * time.Second)
			name := c.cup().OpenRoom
			if info, _ := c.player("ada").Room(); name == "" || info.Name != name || !c.listed(name) || info.Options.Bots == room.NoBots || c.listed("cup") {
				t.Fatalf("the open room is %q, and ada is in %+v", name, info)
			}
			c.wantTold("ada", "Too few came for cup, so it is an open room")
			if every != "" {
				c.wantStart(plan.Schedule.At.Add(week))
			} else {
				site.Must(t, request.EnterTournament.Do(t.Context(), c.player("bo"), "cup"))
				if info, _ := c.player("bo").Room(); info.Name != name {
					t.Errorf("its invitation led bo to %q", info.Name)
				}
			}
			for _, player := range []string{"ada", "dee"} {
				c.disconnect(player)
			}
			c.pass(31 * time.Minute)
			if c.listed(name) || c.cup().OpenRoom != "" {
				t.Error("the room is still listed")
			}
		})
	}
}

func TestAnUnlistedCupIsNoEventAndItsRoomIsNotListed(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		plan := cupIn(t, 5*time.Second, "1w")
		plan.Unlisted = true
		c.create(plan, "ada")
		c.pass(6 * time.Second)
		info, _ := c.player("ada").Room()
		if found := len(c.Tournaments.NextEvents(t.Context())) > 0; found || info.Name != c.cup().OpenRoom || info.Name == "" || info.Listed {
			t.Errorf("event: %v; ada is in %+v", found, info)
		}
	})
}

func TestAServerThatWasDownAtTheHourWaitsForItsEntrants(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		plan := cupIn(t, 40*24*time.Hour, "") // longer than an unscheduled one may stay idle
		c.create(plan, "ada", "bo", "cy")
		c.downUntil(plan.Schedule.At.Add(29 * time.Minute))
		c.player("ada")
		c.pass(100 * time.Second)
		c.player("bo")
		c.pass(10 * time.Second)
		if c.cup().State != "open" {
			t.Fatalf("it is %s before cy has had time to come back", c.cup().Progress)
		}
		c.pass(15 * time.Second)
		if got := c.entrants(); c.cup().State != "running" || !slices.Equal(got, []string{"ada", "bo"}) {
			t.Errorf("it is %s, with %v", c.cup().Progress, got)
		}
	})
}

func TestAStartThatWasMissedByFarIsSkipped(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		plan := cupIn(t, time.Hour, "1w")
		c.create(plan, "ada", "bo")
		c.downUntil(plan.Schedule.At.Add(2*week + time.Hour))
		c.player("ada")
		c.player("bo")
		c.pass(time.Second)
		c.wantStart(plan.Schedule.At.Add(3 * week))
		if len(c.Hub.Rooms()) > 0 {
			t.Error("a room was opened for it")
		}
	})
}

func TestACupThatNobodyComesToStopsRepeating(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		plan := cupIn(t, time.Hour, "1d")
		c.create(plan)
		for day := range 8 {
			c.wantStart(plan.Schedule.At.AddDate(0, 0, day))
			c.downUntil(plan.Schedule.At.AddDate(0, 0, day))
			c.pass(121 * time.Second)
		}
		if shown := c.cup(); shown.State != "done" || shown.When != "" {
			t.Errorf("it is %v", shown)
		}
	})
}

func TestAnEarlyStartLeavesOutThoseWhoHaveNotCome(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.create(cupIn(t, time.Hour, ""), "ada", "bo", "cy")
		c.disconnect("bo")
		c.disconnect("cy")
		if err := c.order("olga", "start", 0); err == nil || !strings.Contains(err.Error(), "who are online") {
			t.Errorf("with one online: %v", err)
		}
		c.player("cy")
		site.Must(t, c.order("olga", "start", 0))
		if got := c.entrants(); !slices.Equal(got, []string{"ada", "cy"}) {
			t.Errorf("it started with %v", got)
		}
	})
}
