package tournament_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/play/bracket"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/protocol"
)

// Package bracket tries every number of entrants. This does it for a few, with real rooms and a real database.
func TestAnyEveningWithCrashesEndsWithOneWinnerAndNobodyInTwoMatches(t *testing.T) {
	for seed, entrants := range []int{2, 3, 4, 5, 6, 7, 9, 13, 22} {
		t.Run(fmt.Sprint(entrants), func(t *testing.T) {
			t.Parallel()
			inClub(t, func(_ *testing.T, c *club) { playEvening(c, entrants, rand.New(rand.NewPCG(uint64(seed), 1))) })
		})
	}
}

func playEvening(c *club, entrants int, random *rand.Rand) {
	plan := bracket.Plan{Name: "cup", BestOf: 1 + random.IntN(3), Options: spec.Options{Seats: 2 + entrants%3*2}}
	if entrants == 3 || entrants == 4 {
		plan.Format, plan.Seats = bracket.League, 2
	}
	var names []string
	for i := range entrants {
		names = append(names, fmt.Sprint("player", i))
	}
	c.start(plan, names...)
	decided, crashes := map[uint32]string{}, 0
	c.until("the end", func() bool {
		if random.IntN(25) == 0 && crashes < 3 {
			crashes++
			c.crash()
			c.open()
		}
		for i, name := range names {
			c.strong[name] = random.IntN(2) == 0
			switch roll, online := random.IntN(100), c.here[name] != nil; {
			case online && roll < 2:
				c.disconnect(name)
			case online && roll < 3:
				c.here[name].Leave()
			case !online && (roll < 2 || roll < 30 && i%3 != 0): // every third is often a no-show
				c.player(name)
			}
		}
		c.pass(time.Second)
		shown := c.cup()
		checkMatches(c.t, shown, decided)
		return shown.State == "done"
	})
	var firsts []string
	for _, e := range c.cup().Entrants {
		if e.Place == 1 {
			firsts = append(firsts, e.Name)
		}
	}
	if len(firsts) != 1 || firsts[0] != c.cup().Winner {
		c.t.Errorf("the winner is %q, and the first are %q", c.cup().Winner, firsts)
	}
}

func checkMatches(t *testing.T, shown *protocol.Tournament, decided map[uint32]string) {
	playing := map[string]uint32{}
	for _, m := range shown.Matches {
		if before, ok := decided[m.Number]; ok && before != m.Progress {
			t.Fatalf("match %d was %q, and is now %q", m.Number, before, m.Progress)
		}
		if m.State == "done" {
			decided[m.Number] = m.Progress
		}
		for _, p := range m.Players {
			if m.State != "due" && m.State != "playing" {
				break
			}
			if other := playing[p.Name]; other != 0 {
				t.Fatalf("%s is in matches %d and %d", p.Name, other, m.Number)
			}
			playing[p.Name] = m.Number
		}
	}
}
