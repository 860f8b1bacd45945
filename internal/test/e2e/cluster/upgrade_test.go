package cluster

import (
	"fmt"
	"testing"
	"time"

	"github.com/hovershell/hovershell/internal/test/host"
)

// This one is not parallel, because its players take a core.
func TestARollingUpgradeUnder100PlayersEndsNoRoundAndDropsNobody(t *testing.T) {
	const crowd, roomSize = 100, 5
	a := open(t, 3, "edge")
	edges := []*host.Node{a.home, a.add("edge", "edge")}
	var old []*host.Node
	for i := range 3 {
		old = append(old, a.add(fmt.Sprint("old", i), "rooms"))
	}
	var players []*player
	for i := range crowd {
		players = append(players, a.seat(fmt.Sprint("pilot", i), tanks(fmt.Sprint("room", i/roomSize), 3600), edges[i%2]))
	}
	playOn(players...)

	for i, node := range old {
		a.add(fmt.Sprint("new", i), "rooms")
		node.Stop()
		playOn(players...)
	}

	wantUndisturbed(0, players...)
	a.wantNoRoomRanTwice()
	var stood time.Duration
	for _, p := range players {
		seen := p.seen()
		stood = max(stood, seen.stood)
		if seen.results > 0 || seen.state.Round != 1 {
			t.Errorf("%s saw %d results, and is in round %d", p.name, seen.results, seen.state.Round)
		}
	}
	if rounds := a.home.Count("SELECT count(*) FROM match_results"); rounds > 0 {
		t.Errorf("%d results were stored", rounds)
	}
	t.Logf("the longest that a round stood still was %v", stood)
}
