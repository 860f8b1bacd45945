package people

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/schedule"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
)

// scheduleSoon has an organiser make a weekly tournament, lets people enter it and be reminded, and then brings its start forward.
func scheduleSoon(w *world, name string, organiser *fan, entrants ...*fan) {
	t := w.t
	in := func(wait time.Duration) bracket.Plan {
		when, err := schedule.Parse(time.Now().Add(wait).Format(time.RFC3339), "1w", "", time.Now())
		site.Must(t, err)
		return bracket.Plan{Name: name, Schedule: when}
	}
	site.Must(t, request.CreateTournament.Do(t.Context(), organiser.Visit, in(9*time.Minute)))
	for _, e := range entrants {
		site.Must(t, request.EnterTournament.Do(t.Context(), e.Visit, name))
		w.hears(e.Visit, "Stay online to play")
	}
	// A busy machine may take longer to ask than the wait is.
	for wait := 3 * time.Second; ; wait *= 2 {
		if err := request.ChangeTournament.Do(t.Context(), organiser.Visit, in(wait)); err == nil || !strings.Contains(err.Error(), "has passed") {
			site.Must(t, err)
			return
		}
	}
}

func TestScheduledTournamentsStartOnACluster(t *testing.T) {
	w := start(t)
	ann, bob, cat := &fan{Visit: w.east.Player("ann"), strong: true}, &fan{Visit: w.west.Player("bob")}, &fan{Visit: w.east.Player("cat")}
	f := &final{world: w, ann: ann, bob: bob, fans: []*fan{ann, bob, cat}}
	var news atomic.Int32
	w.home.Notices.AddSink(func(n notices.Notice) {
		if !strings.Contains(n.Text, "in a minute") && !strings.Contains(n.Text, "starts now") { // which follows a start that is brought forward
			news.Add(1)
		}
	})
	w.lists(w.home, "ann", "bob", "cat")
	scheduleSoon(w, "cup", ann, bob, ann)
	scheduleSoon(w, "lonely", cat, cat)
	next := w.west.Tournaments.NextEvents(t.Context())[0]
	site.Want(t, "the next event on an edge", next.Name, "cup")

	f.playUntil("the open room", func() bool { return cat.phase() == room.Playing })
	info, _ := cat.Room()
	site.Want(t, "cat's room is the listed one", strings.HasPrefix(info.Name, "lonely-") && info.Listed, true)
	f.playUntil("the winner", func() bool { return strings.Contains(bob.told, "ann has won cup!") })
	f.playUntil("the news", func() bool { return strings.Contains(cat.told, "ann has won the tournament cup.") && news.Load() >= 3 })
	site.Want(t, "news of two starts and a winner", news.Load(), 3)
}
