package tanks

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/sim"
)

func TestFairReturnForAParkedTank(t *testing.T) {
	need.FullRun(t, need.Rounds)
	t.Parallel()
	for _, bots := range []int{1, 3} {
		var parked, theirs int
		for seed := range *rounds {
			r := newRound(seeded(ffa, seed), append(slices.Repeat([]player{bot(sim.Normal)}, bots), parkedTank(seed))...).play(roundTicks)
			parked += r.tanks[bots+1].points
			theirs += r.awarded - r.tanks[bots+1].points
		}
		t.Logf("parked among %d normal bots: %d kills to their %d each", bots, parked, theirs/bots)
		if 3*parked > theirs/bots {
			t.Error("want at most a third of a bot's kills")
		}
	}
}

func TestFairPriceForTheAssist(t *testing.T) {
	need.FullRun(t, need.Rounds)
	t.Parallel()
	for _, e := range []entrant{{"mouse with the assist", assistedMouse(fullTurn)}, {"mouse posing as keys", assistedMouse(8)}} {
		if _, kills := duelFor(t, 2**rounds, e, mouse); kills > 52 {
			t.Errorf("%s has %d%% of the kills, want about half", e.name, kills)
		}
	}
}

// armedDuel plays until the first death, and reports whether seat 1 or 2 won. A
// weapon that is used up is handed over again, and there is nothing to pick up.
func armedDuel(seed int, e entrant, w *weapon) (won, lost bool) {
	r, armed := newRound(seeded(ffa, seed), e.make(seed), e.make(seed+5000)), 1+seed/len(Game().Maps)%2
	for r.pickups = nil; len(r.kills) == 0 && r.tick < roundTicks; r.play(1) {
		if t := &r.tanks[armed]; t.weapon != w {
			t.arm(w)
		}
	}
	return r.deaths[3-armed] > r.deaths[armed], r.deaths[armed] > r.deaths[3-armed]
}

func TestFairWeapons(t *testing.T) {
	need.FullRun(t, need.Rounds)
	t.Parallel()
	for _, w := range arsenal {
		for _, e := range []entrant{terminal, mouse, normal, insane} {
			var wins, losses int
			for seed := range 25 * *rounds {
				if won, lost := armedDuel(seed, e, w); won {
					wins++
				} else if lost {
					losses++
				}
			}
			share := 100 * wins / (wins + losses)
			t.Logf("%s, %s against the plain gun: %d to %d, %d%%", e.name, w.variant, wins, losses, share)
			if share < 40 || 100*wins > 65*(wins+losses) {
				t.Error("want 40% to 65% of the duels that someone wins")
			}
		}
	}
}

// lagging has the server told of a lag, whether or not there is one.
func lagging(e entrant, told int) entrant {
	return entrant{fmt.Sprintf("%s with lag %d", e.name, told), func(seed int) player {
		play := e.make(seed)
		return func(m *match, seat sim.Seat) sim.Input {
			input := play(m, seat)
			input.Lag = uint8(told)
			return input
		}
	}}
}

// farAway has rounds take turns at four and five ticks, since 150 ms is four and a half.
func farAway(name string, distant func(seed, late int) player) entrant {
	return entrant{name + " 150 ms away", func(seed int) player { return distant(seed+3000, 4+seed/(2*len(Game().Maps))%2) }}
}

func TestFairToADistantPlayer(t *testing.T) {
	need.FullRun(t, need.Rounds)
	t.Parallel()
	far := farAway("mouse", distantMouse)
	_, before := duelFor(t, 2**rounds, far, mouse)
	if _, after := duelFor(t, 2**rounds, lagging(far, mostLag), mouse); 2*(50-after) > 50-before || after > 52 {
		t.Errorf("%d%% of the kills became %d%%, want at least half of the way to even", before, after)
	}
	// The assist aims at the present, so a terminal's gap is too small to halve in a few rounds.
	far = farAway("terminal", distantTerminal)
	_, before = duelFor(t, 2**rounds, far, terminal)
	if _, after := duelFor(t, 2**rounds, lagging(far, mostLag), terminal); after < 47 {
		t.Errorf("a distant terminal's %d%% of the kills became %d%%", before, after)
	}
}

func TestFairWithAFalseLag(t *testing.T) {
	need.FullRun(t, need.Rounds)
	t.Parallel()
	near := entrant{"mouse", func(seed int) player { return mousePlayer(seed + 3000) }}
	// No tick can raise the lag. This takes a client that holds back its answers to pings.
	for _, pair := range [][2]entrant{{near, mouse}, {lagging(near, 2), mouse}, {lagging(near, 255), mouse}, {lagging(insane, 2), insane}} {
		if _, kills := duelFor(t, 2**rounds, pair[0], pair[1]); kills > 52 {
			t.Errorf("a false lag gives %d%% of the kills", kills)
		}
	}
}

func TestFairFlags(t *testing.T) {
	need.FullRun(t, need.Rounds)
	t.Parallel()
	for _, size := range []int{2, 4} {
		var captures, wins [2]int
		byMap := map[string]int{}
		for seed := range *rounds {
			settings := seeded(ctf, seed)
			teamBases := &newRound(settings, slices.Repeat([]player{bot(sim.Normal)}, 2*size)...).play(roundTicks).rules.(*capture).teams
			for i := range teamBases {
				captures[i] += teamBases[i].captures
				byMap[settings.Map.Name] += teamBases[i].captures
				if teamBases[i].captures > teamBases[1-i].captures {
					wins[i]++
				}
			}
		}
		t.Logf("ctf, %d a side: blue and red win %v, and capture %v; by map %v", size, wins, captures, byMap)
		// The difference of two even counts has the square root of their sum for its standard deviation.
		if gap := captures[0] - captures[1]; gap*gap > 9*(captures[0]+captures[1]) {
			t.Error("one side captures more")
		}
		for name, n := range byMap {
			if n*len(byMap) < *rounds {
				t.Errorf("%s: want a capture a round at least", name)
			}
		}
	}
}

func TestFairWaves(t *testing.T) {
	need.FullRun(t, need.Rounds)
	t.Parallel()
	reach := func(e entrant, players int) (total int) {
		var ticks int
		for seed := range *rounds {
			r := newRound(seeded(waves, seed))
			for i := range players {
				r.players = append(r.players, e.make(seed+100*i))
				r.Join(sim.Seat(i + 1))
			}
			for !r.Over() && r.tick < 600*second {
				r.play(1)
			}
			total, ticks = total+r.rules.(*survival).wave, ticks+r.tick
		}
		t.Logf("survival, %d %s: wave %.1f after %d s", players, e.name, float64(total)/float64(*rounds), ticks / *rounds / second)
		return total
	}
	parked, novice, practised, best := reach(entrant{"parked", parkedTank}, 1), reach(entrant{"newcomer", newcomer}, 1), reach(terminal, 1), reach(insane, 1)
	if parked >= novice || novice >= practised || practised >= best {
		t.Error("better play should reach later waves")
	}
	if reach(terminal, 4) < practised {
		t.Error("company should be no handicap")
	}
}
