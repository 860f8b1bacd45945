package cluster

import (
	"errors"
	"syscall"
	"testing"

	"github.com/hovershell/hovershell/client"
	"github.com/hovershell/hovershell/internal/test/host"
)

const shortSeconds = 8

func wantCode(t *testing.T, err error, code string) {
	t.Helper()
	if refusal, ok := errors.AsType[*client.Error](err); !ok || refusal.Code != code {
		t.Errorf("got %v, and want the code %s", err, code)
	}
}

func TestWhileTheHomeIsAwayPlayGoesOnAndResultsWait(t *testing.T) {
	t.Parallel()
	a := open(t, 1, "edge")
	east, west := a.add("east", "all"), a.add("west", "edge")
	ada, bob := a.seat("ada", tanks("den", shortSeconds), east), a.seat("bob", tanks("den", shortSeconds), west)
	playOn(ada, bob)

	a.home.Kill()
	_, err := a.newPlayer("cyd").connect(t.Context(), west, tanks("den", shortSeconds))
	wantCode(t, err, "unavailable")
	bob.awaitResult()
	playOn(ada, bob)

	a.home.Restart()
	awaitHealthy(t, a.Nodes...)
	cyd := a.seat("cyd", tanks("den", shortSeconds), west)
	cyd.awaitResult()
	wantUndisturbed(0, ada, bob, cyd)
	a.settle()
}

func TestWhileNATSIsAwayRoundsOnOneNodeGoOnAndTheRestWait(t *testing.T) {
	t.Parallel()
	a := open(t, 1, "edge")
	east, west := a.add("east", "all"), a.add("west", "edge")
	local := a.seat("ada", tanks("local", shortSeconds), east)
	near, far := a.seat("bob", tanks("shared", 15), east), a.seat("cyd", tanks("shared", 15), west)
	playOn(local, near, far)

	a.Brokers[0].Kill()
	local.awaitResult()
	playOn(local)
	_, err := a.newPlayer("dan").connect(t.Context(), west, tanks("local", shortSeconds))
	wantCode(t, err, "unavailable")
	far.await("a word on why nothing moves", sight.toldOfOutage)
	if seen := near.seen(); seen.results > 0 {
		t.Errorf("the shared round was played to its end without %s", far.name)
	}

	a.Brokers[0].Restart()
	awaitHealthy(t, a.Nodes...)
	playOn(local, near, far, a.seat("dan", tanks("local", shortSeconds), west))
	far.await("a result", func(s sight) bool { return s.results > 0 })
	wantUndisturbed(0, local)
	wantUndisturbed(mostTicksPlayedAgain, near, far)
	a.settle()
}

func TestAStoppingEdgeTakesNoNewcomersAndLetsItsPlayersFinish(t *testing.T) {
	t.Parallel()
	a := open(t, 1, "all")
	edge := a.add("edge", "edge", "--drain", "1m")
	staying, leaving := a.seat("ada", tanks("den", shortSeconds), a.home), a.seat("bob", tanks("den", shortSeconds), edge)
	playOn(staying, leaving)

	edge.Signal(syscall.SIGTERM)
	host.Eventually(t, "/healthz to fail", func() bool { return !host.Healthy(edge.URL("/healthz")) })
	if _, err := a.newPlayer("cyd").connect(t.Context(), edge, tanks("den", shortSeconds)); err == nil {
		t.Error("the stopping edge took a newcomer")
	}
	seen := leaving.await("the end", func(s sight) bool { return len(s.ends) > 0 })
	wantCode(t, seen.ends[0], "shutdown")
	if seen.results != 1 {
		t.Errorf("%s saw %d results before the edge stopped", leaving.name, seen.results)
	}
	edge.Wait()

	playOn(staying)
	wantUndisturbed(0, staying)
	a.settle()
}
