package tournament_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/test/site"
	"github.com/hovershell/hovershell/internal/text/refusal"
)

// finishByRulings has ada win a knockout of four.
func (c *club) finishByRulings() {
	c.start(bracket.Plan{Name: "cup"}, "ada", "bob", "cyd", "dee")
	for i, winner := range []string{"ada", "bob", "ada"} {
		site.Must(c.t, c.order("olga", "award", uint32(i+1), winner))
	}
	c.finish()
	c.pass(time.Minute)
}

func TestACorrectionThatReopensATournamentNeedsAPlace(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.finishByRulings()
		for i := range 3 {
			c.create(bracket.Plan{Name: fmt.Sprint("other", i)})
		}
		before := c.results()
		site.Want(t, "reopening", refusal.Code(c.order("olga", "award", 1, "dee")), "too_many_tournaments")
		site.Want(t, "the bracket", c.results(), before)
		site.Must(t, c.order("olga", "award", 3, "bob"))
		site.Want(t, "after a ruling of the final", c.cup().State, "done")
	})
}

func TestAnEarlierTournamentDoesNotComeBackUnderItsName(t *testing.T) {
	inClub(t, func(t *testing.T, c *club) {
		c.finishByRulings()
		for _, name := range []string{"ada", "bob", "cyd", "dee"} {
			c.disconnect(name)
		}
		c.create(bracket.Plan{Name: "cup"})
		site.Must(t, c.order("olga", "cancel", 0))
		c.disconnect("olga")
		c.pass(time.Minute)
		site.Want(t, "its matches", len(c.cup().Matches), 0)
	})
}
