package tournament_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/people/notices"
	"github.com/hovershell/hovershell/internal/request"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/protocol"
)

// A hook keeps the news of a club, over its restarts.
type hook struct {
	mu    sync.Mutex
	lines []string
}

func (h *hook) listen(c *club) {
	c.Notices.AddSink(func(n notices.Notice) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.lines = append(h.lines, fmt.Sprint(n.Kind, ": ", n.Text, " ", n.Page()))
	})
}

func (h *hook) heard() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.lines)
}

func TestEntrantsAreRemindedAndTheHookHearsOfTheStartAndTheWinnerOnce(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		var h hook
		h.listen(c)
		c.create(cupIn(t, 11*time.Minute, ""), "ada", "bo")
		c.disconnect("bo")
		c.player("cy")
		c.pass(59 * time.Second)
		site.Want(t, "news before its time", len(h.heard()), 0)
		c.pass(4 * time.Minute)
		site.Want(t, "what ada was told", c.told[c.here["ada"]], "cup starts in 10 minutes, at 01:11 CET. Stay online to play.\n")
		site.Want(t, "what cy was told", c.told[c.here["cy"]], "The tournament cup starts in 10 minutes, at 01:11 CET: push solo.\n")
		c.player("bo")
		c.pass(time.Second)
		c.wantTold("bo", "cup starts in 6 minutes")

		c.downUntil(time.Now())
		h.listen(c)
		c.player("ada")
		c.player("bo")
		c.strong["ada"] = true
		c.finish()
		c.downUntil(time.Now())
		h.listen(c)
		site.Must(t, c.order("olga", "award", 1, "ada"))
		c.pass(time.Second)
		site.Want(t, "the news", strings.Join(h.heard(), "\n"),
			"event: The tournament cup starts in 10 minutes, at 01:11 CET: push solo. ?tournament=cup\nwinner: ada has won the tournament cup. ?bracket=cup")
	})
}

func TestAnOrganiserCannotPesterByAnnouncements(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		var h hook
		h.listen(c)
		unlisted := cupIn(t, 5*time.Minute, "")
		unlisted.Unlisted = true
		c.create(unlisted, "ada", "bo")
		c.pass(time.Second)
		site.Must(t, c.order("olga", "start", 0))
		site.Must(t, c.order("olga", "award", 1, "ada"))
		c.pass(10 * time.Second)
		c.wantTold("ada", "cup starts in 5 minutes")
		site.Want(t, "news of an unlisted one", len(h.heard()), 0)

		c.create(cup)
		move := func() {
			site.Must(t, request.ChangeTournament.Do(t.Context(), c.player("olga"), cupIn(t, 5*time.Minute, "")))
			c.pass(time.Second)
		}
		for range 10 {
			move()
		}
		site.Want(t, "news of a start that keeps moving", len(h.heard()), 6)

		site.Must(t, request.ChangeTournament.Do(t.Context(), c.player("olga"), cup))
		c.pass(time.Hour)
		site.Must(t, request.Say.Do(t.Context(), c.player("boss"), &protocol.Say{Text: "/mute olga"}))
		move()
		site.Want(t, "news from a muted organiser", len(h.heard()), 6)
	})
}
