package cluster

import (
	"encoding/json"
	"fmt"
	"net/http"
	"syscall"
	"testing"

	"github.com/hovershell/hovershell/internal/test/host"
)

// A duel is two players at two edges, in mid-round in a room of the node first. Another node stands by.
type duel struct {
	*arcade
	first    *host.Node
	ada, bob *player
	round    uint32
}

func startDuel(t testing.TB, seconds uint32, nextProgram string) *duel {
	t.Helper()
	return startDuelIn(open(t, 1, "edge"), seconds, nextProgram)
}

func startDuelIn(a *arcade, seconds uint32, nextProgram string) *duel {
	a.t.Helper()
	d := &duel{arcade: a}
	edge := d.add("edge", "edge")
	d.first = d.add("first", "rooms")
	// A quick match, so that /api/rooms lists it.
	d.ada, d.bob = d.seat("ada", tanks("", seconds), edge), d.seat("bob", tanks("tanks-1", seconds), d.home)
	d.Program = nextProgram
	d.add("next", "rooms")
	d.awaitRoomOn("first")
	d.ada.awaitKill()
	d.round = d.ada.seen().state.Round
	return d
}

func (a *arcade) awaitRoomOn(node string) {
	a.t.Helper()
	host.Eventually(a.t, "the one room to be on "+node, func() bool {
		response, err := http.Get(a.home.URL("/api/rooms"))
		check(a.t, err)
		defer response.Body.Close()
		var rooms []struct{ Node string }
		check(a.t, json.NewDecoder(response.Body).Decode(&rooms))
		return len(rooms) == 1 && rooms[0].Node == node
	})
}

// wantRoundGoesOn checks that the other node has the same round, which went back by some ticks at most.
func (d *duel) wantRoundGoesOn(ticks int) {
	d.t.Helper()
	d.awaitRoomOn("next")
	playOn(d.ada, d.bob)
	if now := d.ada.seen().playing.Round; now != d.round {
		d.t.Errorf("round %d became round %d", d.round, now)
	}
	wantUndisturbed(ticks, d.ada, d.bob)
}

const duelSeconds = 25

func TestAStoppingNodeHandsItsRoomOverInMidRound(t *testing.T) {
	t.Parallel()
	d := startDuel(t, duelSeconds, programs(t).Hovershell())
	d.first.Stop()
	d.wantRoundGoesOn(0)
	d.settle()
}

func TestAnotherNodeGoesOnWithTheRoundAfterKill9(t *testing.T) {
	t.Parallel()
	d := startDuel(t, duelSeconds, programs(t).Hovershell())
	d.first.Kill()
	d.wantRoundGoesOn(tickRate)
	d.settle()
}

func TestANodeThatComesBackDoesNotRunItsRoomAgain(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]fault{"frozen": freeze, "cut off": cutOff} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := startDuel(t, duelSeconds, programs(t).Hovershell())
			mend := fault(d.first)
			d.wantRoundGoesOn(tickRate)
			mend()
			awaitHealthy(t, d.first)
			d.ada.awaitResult()
			d.awaitRoomOn("next")
			wantUndisturbed(tickRate, d.ada, d.bob)
			d.settle()
		})
	}
}

func TestUnderOtherRulesTheRoundFinishesAndThenTheRoomMoves(t *testing.T) {
	t.Parallel()
	programs(t)
	d := startDuel(t, 15, host.BuildRetuned(t, map[string]string{"maxHealth": "5"}))
	health := func(s sight) string {
		return fmt.Sprint("round ", s.playing.Round, " with ", s.playing.Scores[0].MaxHealth)
	}
	d.first.Signal(syscall.SIGTERM)
	ended := d.ada.await("the result", func(s sight) bool { return s.state.Phase == "results" })
	if got, want := health(ended), fmt.Sprint("round ", d.round, " with 3"); got != want || ended.playing.TicksLeft > tickRate {
		t.Errorf("%s ended with %d ticks left, and want all of %s", got, ended.playing.TicksLeft, want)
	}
	d.first.Wait()
	d.awaitRoomOn("next")
	playOn(d.ada, d.bob)
	if got, want := health(d.ada.seen()), fmt.Sprint("round ", d.round+1, " with 5"); got != want {
		t.Errorf("then came %s, and want %s", got, want)
	}
	wantUndisturbed(0, d.ada, d.bob)
	d.settle()
}

// BenchmarkTakeover reports what players see of each way to lose a room's node.
func BenchmarkTakeover(b *testing.B) {
	stop := func(p process) func() { p.Signal(syscall.SIGTERM); return func() {} }
	for name, fault := range map[string]fault{"nothing": nil, "SIGTERM": stop, "kill": kill, "freeze": freeze, "cut": cutOff} {
		b.Run(name, func(b *testing.B) {
			d := startDuel(b, 600, programs(b).Hovershell())
			if fault != nil {
				defer fault(d.first)()
				d.awaitRoomOn("next")
			}
			playOn(d.ada, d.bob)
			seen := d.ada.seen()
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(seen.stood.Milliseconds()), "ms-still")
			b.ReportMetric(float64(seen.rewound), "ticks-back")
		})
	}
}

// BenchmarkMachineDies kills a room's node together with each of three NATS servers in turn.
func BenchmarkMachineDies(b *testing.B) {
	for broker := range 3 {
		b.Run(fmt.Sprint("nats", broker), func(b *testing.B) {
			d := startDuelIn(open(b, 3, "edge"), 600, programs(b).Hovershell())
			d.Brokers[broker].Kill()
			d.first.Kill()
			d.awaitRoomOn("next")
			playOn(d.ada, d.bob)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(d.ada.seen().stood.Milliseconds()), "ms-still")
		})
	}
}
