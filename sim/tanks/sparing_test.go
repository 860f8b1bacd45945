package tanks

import (
	"reflect"
	"testing"

	"github.com/hovershell/hovershell/internal/play/grace"
	served "github.com/hovershell/hovershell/internal/play/round"
	"github.com/hovershell/hovershell/internal/play/spec"
	"github.com/hovershell/hovershell/internal/test/need"
	"github.com/hovershell/hovershell/sim"
)

const sparedTicks = 20 * second

// A visit is a round as a server plays it: people in the first seats, and normal bots in the rest of four.
type visit struct {
	*served.Round
	match  *match
	lineup served.Lineup
	people []player
	scene  sim.Scene
	ticks  int
	kills  []sim.Kill
}

// newVisit makes the first person a newcomer.
func newVisit(mode sim.Mode, seed int, people ...player) *visit {
	v, game, settings := &visit{people: people}, Game(), seeded(mode, seed)
	game.New = func(s sim.Settings) sim.Match {
		v.match = newMatch(s)
		return v.match
	}
	v.Round = served.New(&game, served.Setup{Room: spec.Room{Options: spec.Options{Mode: mode.Name}.Complete(&game)}, Map: settings.Map, Seed: settings.Seed})
	for seat := 1; seat <= 4; seat++ {
		v.lineup[seat].Player = served.BuiltIn
		if seat <= len(people) {
			v.lineup[seat] = served.Occupant{Player: served.Player{ID: int64(seat)}, Newcomer: seat == 1}
		}
	}
	v.Paint(v.lineup, &v.scene)
	return v
}

func (v *visit) play(ticks int) *visit {
	for end := v.ticks + ticks; v.ticks < end && !v.Over(); v.ticks++ {
		var inputs sim.BySeat[sim.Input]
		for i, choose := range v.people {
			inputs[i+1] = choose(v.match, sim.Seat(i+1))
		}
		v.scene.Clear()
		v.kills = append(v.kills, v.Step(v.lineup, &inputs, &v.scene)...)
	}
	return v
}

func idle(*match, sim.Seat) sim.Input { return sim.Input{} }

// after is idle for a while, and then plays.
func after(ticks int, then player) player {
	return func(m *match, seat sim.Seat) sim.Input {
		if m.tick < ticks {
			return sim.Input{}
		}
		return then(m, seat)
	}
}

func TestBotsLeaveANewcomerAloneButPeopleNeedNot(t *testing.T) {
	for seed := range len(Game().Maps) {
		for _, mode := range []sim.Mode{ffa, teams, ctf} {
			v := newVisit(mode, seed, idle).play(sparedTicks)
			if score := v.scene.Scores[1]; score.Health != maxHealth || v.Standing(1).Deaths > 0 || score.Status != sparedStatus {
				t.Errorf("%s, seed %d: after 20 s the newcomer has %+v", mode.Name, seed, score)
			}
			game := Game()
			if _, err := served.Rebuild(&game, v.Journal()); err != nil {
				t.Errorf("%s, seed %d: %v", mode.Name, seed, err)
			}
		}
		if newVisit(ffa, seed, idle).play(2*sparedTicks).Standing(1).Deaths == 0 {
			t.Errorf("seed %d: the bots spared a newcomer for 40 s", seed)
		}
	}
	deaths := 0
	for seed := range len(Game().Maps) {
		for _, kill := range newVisit(ffa, seed, idle, bot(sim.Normal)).play(sparedTicks).kills {
			if kill.Victim == 1 && kill.Killer != 2 {
				t.Errorf("seed %d: a bot killed the newcomer: %+v", seed, kill)
			} else if kill.Victim == 1 {
				deaths++
			}
		}
	}
	if deaths == 0 {
		t.Error("another person never killed a newcomer")
	}
}

func TestFairToIdleWhileSpared(t *testing.T) {
	need.FullRun(t, need.Rounds)
	t.Parallel()
	var points, wins, last int
	for seed := range *rounds {
		own := newVisit(ffa, seed, idle).play(roundTicks).Standing(1)
		points += own.Points
		switch own.Place {
		case 1:
			wins++
		case 4:
			last++
		}
	}
	t.Logf("idle and spared, among three normal bots: %d kills, %d wins, and last in %d of %d rounds", points, wins, last, *rounds)
	if points > 0 || last != *rounds {
		t.Error("want no kills, and the last place")
	}

	// The wait is a ninth of a round, so only the first minute shows it through the noise.
	for _, mode := range []sim.Mode{ffa, teams} {
		var own, rival [2]int
		for seed := range 3 * *rounds {
			for waits, first := range []player{terminalPlayer(seed), after(sparedTicks, terminalPlayer(seed))} {
				v := newVisit(mode, seed, first, terminalPlayer(seed+1000)).play(60 * second)
				mine, theirs := v.Standing(1).Points, v.Standing(2).Points
				if mode.Teams {
					mine, theirs = v.TeamPoints()[sim.Blue], v.TeamPoints()[sim.Red]
				}
				own[waits], rival[waits] = own[waits]+mine, rival[waits]+theirs
			}
		}
		t.Logf("%s, first minute, against a person and with two bots: %d kills to %d by playing at once, and %d to %d by waiting 20 s", mode.Name, own[0], rival[0], own[1], rival[1])
		if own[1] >= rival[1] || own[1]-rival[1] >= own[0]-rival[0] {
			t.Errorf("%s: waiting must cost more than it gains", mode.Name)
		}
	}
}

func TestFairToIdleWhilePaused(t *testing.T) {
	need.FullRun(t, need.Rounds)
	t.Parallel()
	for seed := range *rounds {
		steady, paused := newVisit(ffa, seed, idle).play(roundTicks), newVisit(ffa, seed, idle)
		var pause grace.Pause
		for tick := 0; !paused.Over(); tick++ {
			pause.Advance(grace.Situation{Asked: tick/(10*second)%2 == 1, Alone: true, TickRate: second, Countdown: Game().Countdown})
			if pause.Holds() {
				paused.scene.Clear()
				paused.Paint(paused.lineup, &paused.scene)
			} else {
				paused.play(1)
			}
		}
		if pause.Used < 60*second || !reflect.DeepEqual(steady.kills, paused.kills) || !reflect.DeepEqual(steady.Journal(), paused.Journal()) {
			t.Errorf("seed %d: pauses of %d ticks changed the round", seed, pause.Used)
		}
	}
	t.Logf("idle, and paused for 10 s of every 20: the same kills and journal in all %d rounds", *rounds)
}
