package arcade_test

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hovershell/hovershell/internal/arcade"
	"github.com/hovershell/hovershell/internal/people/moderation"
	"github.com/hovershell/hovershell/internal/people/stats"
	"github.com/hovershell/hovershell/internal/play/room"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/sim/snakes"
	"github.com/hovershell/hovershell/sim/tanks"
)

func summaryOf(t *testing.T, v *arcade.Visit) arcade.Summary {
	t.Helper()
	summary, err := v.Summary(t.Context())
	site.Must(t, err)
	return summary
}

func texts(lines []stats.Headline) (all string) {
	for _, line := range lines {
		all += line.Text + " | "
	}
	return all
}

func TestTheSuggestionFollowsAPlayerOverTheDays(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s := site.Open(t, arcade.Config{}).RestartWith(tanks.Game(), snakes.Game())
		ada := s.Player("ada")
		expect := func(v *arcade.Visit, text, link string) {
			t.Helper()
			suggestion := summaryOf(t, v).Suggestion
			site.Want(t, "the suggestion", suggestion.Text+" "+suggestion.Action.Link(), text+" "+link)
		}
		expect(s.Arrive(site.Keyless()), "New here? Learn tanks by doing.", "?game=tanks&mode=practice")
		expect(ada, "New here? Learn tanks by doing.", "?game=tanks&mode=practice")

		site.Must(t, ada.Join(room.Request{Options: spec.Options{Seats: 2, RoundTime: 30 * time.Second}}))
		for s.Count("SELECT count(*) FROM matches") < 3 {
			ada.Ready(true)
			time.Sleep(5 * time.Second)
		}
		ada.Leave()
		expect(ada, "Next goal: Destroy a tank.", "?game=tanks&mode=ffa")
		time.Sleep(24 * time.Hour)
		expect(ada, "Keep your streak of 1 day with today's snakes daily.", "?game=snakes&mode=daily")
		time.Sleep(24 * time.Hour)
		expect(ada, "Get on today's board in snakes daily.", "?game=snakes&mode=daily")
	})
}

func TestAReturningPlayerHearsWhatTheyMissedAndEveryoneOfTheRecord(t *testing.T) {
	onATrack(t, func(t *testing.T, s track) {
		ada, bob := s.Player("ada"), s.Player("bob")
		s.run(ada, "", 10)
		ada.Close()
		s.run(bob, "", 1)
		site.Must(t, s.Say(bob, "/msg ada your turn"))
		site.Must(t, s.Say(bob, "/msg ada good luck"))
		time.Sleep(time.Hour)

		ada = s.Player("ada")
		ada.Arrive()
		summary := summaryOf(t, ada)
		site.Want(t, "what ada missed", texts(summary.Missed), "bob overtook you in dash sprint on lane, with 0:02.10. | bob wrote: good luck | ")
		site.Want(t, "the suggestion", fmt.Sprintf("%.31s", summary.Suggestion.Text), "Go for gold in dash sprint on r")
		lately := s.RecentActivity().Lately
		site.Want(t, "lately", texts(lately), "bob set a record in dash sprint on lane: 0:02.10 | ")
		site.Want(t, "its age", lately[0].Age(), "1 hour ago")
		site.Want(t, "its key", lately[0].Action, summary.Missed[0].Action)

		site.Must(t, site.Err(s.Boss().Ban(t.Context(), moderation.Order{Target: "bob"})))
		time.Sleep(3 * time.Second)
		site.Want(t, "lately, after a ban", texts(s.RecentActivity().Lately), "")
	})
}
