package tanks

import (
	"flag"
	"slices"
	"testing"

	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/sim"
)

var rounds = flag.Int("rounds", 12, "seeded rounds for each measure of fairness")

type entrant struct {
	name string
	make func(seed int) player
}

func botEntrant(level sim.Level) entrant {
	return entrant{string(level) + " bot", func(int) player { return bot(level) }}
}

var (
	easy, normal, insane = botEntrant(sim.Easy), botEntrant(sim.Normal), botEntrant(sim.Insane)
	terminal, mouse      = entrant{"terminal", terminalPlayer}, entrant{"mouse", mousePlayer}
)

// duel plays whole rounds, swapping seats, and returns the first entrant's
// percentage of the wins and of the kills. A draw is no win.
func duel(t *testing.T, a, b entrant) (wins, kills int) { return duelFor(t, *rounds, a, b) }

func duelFor(t *testing.T, rounds int, a, b entrant) (wins, kills int) {
	var losses, deaths int
	for seed := range rounds {
		players, mine, theirs := []player{a.make(seed), b.make(seed)}, 1, 2
		if seed/len(Game().Maps)%2 == 1 {
			slices.Reverse(players)
			mine, theirs = theirs, mine
		}
		r := newRound(seeded(ffa, seed), players...).play(roundTicks)
		kills, deaths = kills+r.deaths[theirs], deaths+r.deaths[mine]
		if r.deaths[theirs] > r.deaths[mine] {
			wins++
		} else if r.deaths[theirs] < r.deaths[mine] {
			losses++
		}
	}
	t.Logf("%s against %s: wins %d and loses %d of %d, kills %d to %d", a.name, b.name, wins, losses, rounds, kills, deaths)
	return 100 * wins / rounds, 100 * kills / (kills + deaths)
}

func TestFairLadder(t *testing.T) {
	need.FullRun(t, need.Rounds)
	t.Parallel()
	for _, pair := range [][2]entrant{{normal, easy}, {insane, normal}, {terminal, easy}, {terminal, normal}, {insane, terminal}} {
		if wins, _ := duel(t, pair[0], pair[1]); wins < 75 {
			t.Errorf("%s must beat %s 3 times in 4", pair[0].name, pair[1].name)
		}
	}
}

func TestFairBetweenTerminalAndMouse(t *testing.T) {
	need.FullRun(t, need.Rounds)
	t.Parallel()
	if _, kills := duel(t, terminal, mouse); kills < 44 || kills > 56 {
		t.Errorf("the terminal has %d%% of the kills, want about half", kills)
	}
}

func TestFairToANewcomer(t *testing.T) {
	need.FullRun(t, need.Rounds)
	t.Parallel()
	var kills, deaths, scored int
	for seed := range *rounds {
		r := newRound(seeded(ffa, seed), newcomer(seed), bot(sim.Normal), bot(sim.Normal), bot(sim.Normal))
		scored += min(1, r.play(60 * second).tanks[1].points)
		r.play(roundTicks - r.tick)
		kills, deaths = kills+r.tanks[1].points, deaths+r.deaths[1]
	}
	t.Logf("newcomer among three normal bots: %d kills, %d deaths in %d rounds; a kill in the first minute of %d", kills, deaths, *rounds, scored)
	if 10*scored < 9**rounds {
		t.Error("want a kill within a minute, in 9 rounds of 10")
	}
	if 2*kills < deaths {
		t.Error("want at least a kill for every 2 deaths")
	}
}

// Insane bots show no mercy, which would hide an edge.
func TestFairToEverySeat(t *testing.T) {
	need.FullRun(t, need.Rounds)
	t.Parallel()
	for _, mode := range []sim.Mode{ffa, teams} {
		var kills sim.BySeat[int]
		total := 0
		for seed := range *rounds {
			r := newRound(seeded(mode, seed), slices.Repeat([]player{bot(sim.Insane)}, sim.MaxSeats)...).play(roundTicks)
			for seat, tank := range r.tanks {
				kills[seat] += tank.points
				total += tank.points
			}
		}
		t.Logf("%s: kills by seat %v", mode.Name, kills[1:])
		// Three standard deviations of a count are three times its square root.
		mean := total / sim.MaxSeats
		for seat, n := range kills[1:] {
			if (n-mean)*(n-mean) > 9*mean {
				t.Errorf("%s: seat %d has %d kills against a mean of %d", mode.Name, seat+1, n, mean)
			}
		}
	}
}

func TestFairWarningToAMotionlessTank(t *testing.T) {
	need.FullRun(t, need.Rounds)
	t.Parallel()
	for _, bots := range []int{1, 3, 7} {
		slowest := 0
		for seed := range *rounds * len(Game().Maps) {
			arrival := seed % 3 * 10 * second
			r := newRound(seeded(ffa, seed), slices.Repeat([]player{bot(sim.Normal)}, bots)...).play(arrival)
			r.Join(sim.MaxSeats)
			for r.deaths[sim.MaxSeats] == 0 && r.tick-arrival <= 20*second {
				r.play(1)
			}
			slowest = max(slowest, r.tick-arrival)
			if r.deaths[sim.MaxSeats] == 0 {
				t.Errorf("%d bots, seed %d, map %s: still alive after 20 s", bots, seed, seeded(ffa, seed).Map.Name)
			}
		}
		t.Logf("%d normal bots kill a motionless tank in at most %.1f s", bots, float64(slowest)/second)
	}
}
